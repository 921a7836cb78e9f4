"""A lean keep-alive client, so that a timing is the server's and not an HTTP library's."""

import http.client
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

import click
import msgspec

Json = dict[str, Any]

MESSAGES_A_CALL = 500
_UNLIMITED_RATE = 100_000_000
# The server closes a connection that has been idle for a little over a minute.
_STALE_SECONDS = 30
_POLL_SECONDS = 0.1
_STALLED_SECONDS = 120


class Client:
    def __init__(self, url: str, key: str) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise click.ClickException(f"{url} is not a URL such as http://127.0.0.1:8420.")
        self.url, self.key = url.rstrip("/"), key
        self._base = parts.path.rstrip("/")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        self._connection = connect(parts.netloc, timeout=_STALLED_SECONDS)
        self._last_used = time.monotonic()

    def call(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Json:
        if time.monotonic() - self._last_used > _STALE_SECONDS:
            self.close()
        content = None if body is None else msgspec.json.encode(body)
        try:
            self._connection.request(method, self._base + path, content, self._headers)
            response = self._connection.getresponse()
            reply = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise click.ClickException(f"{self.url} did not answer ({error}). Is `memhold serve` running?") from error
        self._last_used = time.monotonic()
        if response.status >= 300:
            raise click.ClickException(f"{method} {self.url}{path} gave {response.status}: {reply.decode()}")
        return msgspec.json.decode(reply, type=Json)

    def close(self) -> None:
        self._connection.close()


class Tenant(Client):
    """Its key is bound to no user, so each call names one."""

    def add(self, user: str, conversation: str, messages: Sequence[Json]) -> bool:
        """Whether they are searchable already."""
        indexed = True
        for start in range(0, len(messages), MESSAGES_A_CALL):
            batch = messages[start : start + MESSAGES_A_CALL]
            reply = self.call(
                "POST", "/messages", {"user_id": user, "conversation_id": conversation, "messages": batch}
            )
            if reply["skipped"]:
                raise click.ClickException(f"The server skipped {reply['skipped']} messages of {conversation}.")
            indexed &= reply["indexed"]
        return indexed

    def search(self, user: str, query: str) -> list[Json]:
        return hits_of(self.call("POST", "/search", {"user_id": user, "query": query}))

    def wait_until_searchable(self) -> None:
        fewest, progressed = float("inf"), time.monotonic()
        while (status := self.call("GET", "/status"))["pending"] or status["failed"]:
            if status["pending"] < fewest:
                fewest, progressed = status["pending"], time.monotonic()
            if status["failed"] or time.monotonic() - progressed > _STALLED_SECONDS:
                raise click.ClickException(f"Indexing has stopped: {status}")
            time.sleep(_POLL_SECONDS)


def hits_of(reply: Json) -> list[Json]:
    if reply["degraded"]:
        raise click.ClickException(f"A search was degraded, so the figures would be wrong: {reply['warnings']}")
    hits: list[Json] = reply["hits"]
    return hits


def create_tenant(operator: Client) -> Tenant:
    tenant_id = f"benchmark-{secrets.token_hex(6)}"
    operator.call("POST", "/v1/tenants", {"id": tenant_id, "limits": {"requests_per_minute": _UNLIMITED_RATE}})
    path = f"/v1/tenants/{tenant_id}"
    made = operator.call("POST", f"{path}/keys", {"name": "benchmark", "scopes": ["read", "write", "admin"]})
    return Tenant(operator.url + path, made["key"])
