"""Calling a running server's REST API, for commands that may be far from its data."""

import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import click
import httpx

from tenants.errors import Problem

_ATTEMPTS = 5
_JSON = {"Content-Type": "application/json"}
_LONGEST_PAUSE_SECONDS = 60
_WORTH_A_RETRY = {429, 502, 503, 504}
# A call is answered once every file in it has been read.
_TIMEOUT = httpx.Timeout(900, connect=10)


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds what a `Client` needs."""
    url = click.option(
        "--url", envvar="MEMHOLD_URL", default="http://127.0.0.1:8420", show_default=True, show_envvar=True
    )
    tenant = click.option("--tenant", envvar="MEMHOLD_TENANT", required=True, show_envvar=True)
    key = click.option(
        "--key", envvar="MEMHOLD_API_KEY", required=True, show_envvar=True, help="An API key or a token."
    )
    return url(tenant(key(command)))


class Client:
    """Only for calls that are safe to repeat. A refusal is raised as the server's `Problem`."""

    def __init__(self, url: str, tenant: str, key: str, *, patience: float | None = None) -> None:
        """With `patience`, a call is tried once, and waits that many seconds."""
        if not url.startswith(("http://", "https://")):
            raise click.UsageError("--url must start with http:// or https://.")
        if not (key.isascii() and key.strip().isprintable() and key.strip()):
            raise click.UsageError("--key is not an API key. Copy it again.")
        self._url = url.rstrip("/")
        self._base = f"{self._url}/v1/tenants/{quote(tenant, safe='')}"
        self._http = httpx.Client(headers={"Authorization": f"Bearer {key.strip()}"}, timeout=patience or _TIMEOUT)
        self._attempts = 1 if patience else _ATTEMPTS

    def close(self) -> None:
        self._http.close()

    def post(self, path: str, arguments: dict[str, Any]) -> dict[str, Any]:
        # As ASCII, since UTF-8 cannot carry half a surrogate pair.
        body = json.dumps(arguments)
        for attempt in range(1, self._attempts + 1):
            try:
                response = self._http.post(self._base + path, content=body, headers=_JSON)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise click.ClickException(
                    f"The call to {self._url} failed: {str(error) or type(error).__name__}. Check --url and that the "
                    "server is running, then run this again."
                ) from None
            if response.status_code not in _WORTH_A_RETRY or attempt == self._attempts:
                break
            asked = response.headers.get("retry-after", "")
            time.sleep(min(int(asked) if asked.isdecimal() else attempt, _LONGEST_PAUSE_SECONDS))
        return self._result(response)

    def _result(self, response: httpx.Response) -> dict[str, Any]:
        status = response.status_code
        try:
            body: dict[str, Any] = response.json()
            if response.is_success:
                return body
            problem = Problem(status, body["code"], body["detail"])
        except (ValueError, KeyError, TypeError):
            detail = f"{self._url} answered with HTTP {status}, and not as Memhold does. Check --url, and any proxy."
            problem = Problem(status, "unexpected_reply", detail)
        raise problem
