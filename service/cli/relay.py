"""Relays JSON-RPC between stdio and a tenant's gateway.

The gateway is stateless and answers in JSON, so each line is one POST and its reply one line. Messages pass as they
are: the client and the gateway agree on the protocol's version between themselves.
"""

import asyncio
import base64
import json
import re
import sys
import threading
from typing import Any

import click
import httpx

# Indexing a batch of files can take minutes. The client has its own patience, and cancels.
_TIMEOUT = httpx.Timeout(900, connect=10)
# The MCP library has these too, but importing any of it loads a whole web server.
_PARSE_ERROR, _INVALID_REQUEST, _INTERNAL_ERROR = -32700, -32600, -32603
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}
_FITS_A_HEADER = re.compile(r"(?! |=\?base64\?.*\?=$)[ -~]*(?<! )")

Json = dict[str, Any]


async def relay_stdio(url: httpx.URL, headers: dict[bytes, bytes]) -> None:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # A reader of its own: one that is blocked on sys.stdin's lock would abort the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stdin:
            for line in stdin:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    # Leaving the group waits for the calls in flight, so a write that was sent just before the end is not lost.
    async with (
        httpx.AsyncClient(headers=headers, timeout=_TIMEOUT) as http,
        asyncio.TaskGroup() as tasks,
    ):
        relay = _Relay(http, url, tasks)
        while line := await lines.get():
            if line.strip():
                relay.take(line)


class _Relay:
    def __init__(self, http: httpx.AsyncClient, url: httpx.URL, tasks: asyncio.TaskGroup) -> None:
        self._http, self._url, self._tasks = http, url, tasks
        self._agreed_version: str | None = None
        self._in_flight: dict[str, asyncio.Task[None]] = {}

    def take(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            _write(_error(None, _PARSE_ERROR, "This line is not JSON."))
            return
        if not isinstance(message, dict):
            _write(_error(None, _INVALID_REQUEST, "Send one JSON-RPC message a line, and no batches."))
        elif message.get("method") == "notifications/cancelled":
            if task := self._in_flight.get(repr(_object(message, "params").get("requestId"))):
                task.cancel()
        # A stateless gateway has no use for other notifications, and asks nothing that could be answered.
        elif "id" in message and "method" in message:
            name = repr(message["id"])
            self._in_flight[name] = task = self._tasks.create_task(self._answer(message, line))
            task.add_done_callback(lambda _: self._in_flight.pop(name, None))

    async def _answer(self, message: Json, line: bytes) -> None:
        try:
            response = await self._http.post(self._url, content=line, headers=self._routing_headers(message))
        except httpx.HTTPError as error:
            return _fail(
                message,
                f"Cannot reach Memhold at {self._url}: {str(error) or type(error).__name__}. Check --url and that the "
                "server is running (`memhold serve`), then try again.",
            )
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict) or "jsonrpc" not in reply:
            return _fail(message, self._explain(response.status_code, reply))
        if message["method"] == "initialize":
            self._agreed_version = _object(reply, "result").get("protocolVersion")
        # A refusal from before the message was parsed has no id, and the client would wait for ever.
        return _write(reply | {"id": message["id"]})

    def _routing_headers(self, message: Json) -> dict[str, str]:
        """What HTTP repeats of a message, and stdio does not."""
        method, params = str(message["method"]), _object(message, "params")
        agreed = None if method == "initialize" else self._agreed_version
        values = {
            "MCP-Protocol-Version": _object(params, "_meta").get(_VERSION_KEY, agreed),
            "Mcp-Method": method,
            "Mcp-Name": params.get(_NAMED_BY.get(method, "")),
        }
        return {name: header_value(value) for name, value in values.items() if isinstance(value, str)}

    def _explain(self, status: int, reply: Any) -> str:
        if status == 401:
            return (
                f"Memhold at {self._url} refused the key. Set MEMHOLD_API_KEY or --key to a current key of the tenant "
                "in that URL (`memhold key create TENANT` makes one), and restart this MCP server."
            )
        if isinstance(reply, dict) and "detail" in reply:
            return f"Memhold refused the call with HTTP {status}: {reply['detail']}"
        return f"{self._url} answered with HTTP {status}, and not as Memhold does. Check --url, and any proxy."


def header_value(text: str) -> str:
    """MCP's form for text that a header cannot hold as it is."""
    if _FITS_A_HEADER.fullmatch(text):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


def _object(parent: Json, name: str) -> Json:
    value = parent.get(name)
    return value if isinstance(value, dict) else {}


def _error(request_id: Any, code: int, text: str) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": text}}


def _fail(message: Json, text: str) -> None:
    # Many clients show only a server's stderr when it fails to start.
    click.echo(text, err=True)
    _write(_error(message["id"], _INTERNAL_ERROR, text))


def _write(message: Json) -> None:
    sys.stdout.buffer.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
    sys.stdout.buffer.flush()
