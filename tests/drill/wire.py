"""One caller's connections. Plain http.client, which costs little and can hang up in the middle of a request."""

import http.client
import json
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from service.catalog import OPERATIONS

_TIMEOUT_SECONDS = 60
NO_ANSWER = "no answer"
TIMED_OUT = "timed out"


@dataclass
class Reply:
    # "ok", a refusal's code, NO_ANSWER or TIMED_OUT.
    code: str
    text: str = ""
    result: dict | None = None


class Wire:
    def __init__(self, urls):
        self._hosts = [urlsplit(url).netloc for url in urls]
        self._connections = [http.client.HTTPConnection(host, timeout=_TIMEOUT_SECONDS) for host in self._hosts]

    def close(self):
        for connection in self._connections:
            connection.close()

    def ask(self, replica, door, user, name, arguments):
        connection = self._connections[replica]
        try:
            connection.request(*_request(door, user, name, arguments))
            response = connection.getresponse()
            text = response.read().decode()
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            return Reply(TIMED_OUT if isinstance(error, TimeoutError) else NO_ANSWER)
        try:
            return _reply(door, response.status, text)
        except (ValueError, KeyError):
            return Reply(f"unreadable HTTP {response.status}", text)

    def abandon(self, replica, door, user, name, arguments, *, whole):
        """Send the request, or all but half of its body, and hang up."""
        method, path, body, headers = _request(door, user, name, arguments)
        connection = http.client.HTTPConnection(self._hosts[replica], timeout=_TIMEOUT_SECONDS)
        with closing(connection), suppress(OSError):
            sent = body if whole else body[: len(body) // 2]
            connection.request(method, path, sent, headers | {"Content-Length": str(len(body))})


def _request(door, user, name, arguments):
    arguments = dict(arguments) if user.bound else arguments | {"user_id": user.id}
    headers = {"Authorization": f"Bearer {user.key}", "Content-Type": "application/json"}
    if door == "mcp":
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        headers |= {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-06-18"}
        return "POST", f"/v1/tenants/{user.tenant}/mcp", json.dumps(call).encode(), headers
    operation = OPERATIONS[name]
    path = operation.path.format(tenant=user.tenant, **{one: arguments.pop(one) for one in operation.path_arguments})
    if operation.method == "GET":
        return "GET", f"{path}?{urlencode(arguments)}", b"", headers
    return operation.method, path, json.dumps(arguments).encode(), headers


def _reply(door, status, text):
    body = json.loads(text)
    if status != 200:
        return Reply(body["code"], text)
    if door == "rest":
        return Reply("ok", text, body)
    if body["result"].get("isError"):
        return Reply(json.loads(body["result"]["content"][0]["text"])["code"], text)
    return Reply("ok", text, body["result"]["structuredContent"])
