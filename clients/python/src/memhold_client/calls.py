"""One call, apart from its input and output: the request, when to try again, and the result."""

import os
import random
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import quote

import httpx

from memhold_client.encoding import load, to_json
from memhold_client.errors import InvalidRequestError, MemholdError, refusal, unreachable

T = TypeVar("T")

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 8.0


class Route(NamedTuple):
    method: str
    path: str
    # Where the arguments go. "lines" is the query, with JSON Lines as the body.
    sends: Literal["json", "query", "lines"]
    # Whether the call may be sent twice. "keyed" may, with an idempotency key.
    repeat: Literal["keyed", "safe", "unsafe"]


@dataclass(frozen=True)
class Options:
    url: str
    tenant: str
    api_key: str = field(repr=False)
    timeout: float
    max_retries: int

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[^\s?#@]+", self.url) or "/v1/tenants" in self.url:
            raise ValueError("`url` must be the server's own, such as http://127.0.0.1:8420, with no tenant in it.")
        if not re.fullmatch(r"[!-~]+", self.api_key):
            raise ValueError("Pass a key or a token as `api_key`, or set MEMHOLD_API_KEY.")


def options_from(url: str | None, tenant: str | None, api_key: str | None, timeout: float, retries: int) -> Options:
    # An empty argument is a mistake, and must not fall back on the environment's key or tenant.
    def setting(given: str | None, name: str, default: str) -> str:
        return (os.environ.get(name) or default if given is None else given).strip()

    return Options(
        setting(url, "MEMHOLD_URL", "http://127.0.0.1:8420").rstrip("/"),
        setting(tenant, "MEMHOLD_TENANT", "default"),
        setting(api_key, "MEMHOLD_API_KEY", ""),
        timeout,
        retries,
    )


class Call:
    def __init__(self, options: Options, route: Route, arguments: Mapping[str, Any], lines: Any = None) -> None:
        self._options, self._route, self._retries = options, route, 0
        # A stream is used up by the first try.
        self._streamed = lines is not None and not isinstance(lines, bytes | str)
        rest = dict(arguments)

        def fill(place: re.Match[str]) -> str:
            return _segment(place[1], options.tenant if place[1] == "tenant" else rest.pop(place[1], None))

        url = options.url + re.sub(r"{(\w+)}", fill, route.path)
        headers = {"Authorization": f"Bearer {options.api_key}"}
        if route.repeat == "keyed" and rest.get("idempotency_key") is None:
            headers["Idempotency-Key"] = str(uuid.uuid4())
        if route.sends != "query":
            headers["Content-Type"] = "application/json" if route.sends == "json" else "application/x-ndjson"
        sent = {"content": to_json(rest)} if route.sends == "json" else {"content": lines, "params": _query(rest)}
        self.request: dict[str, Any] = {
            "method": route.method,
            "url": url,
            "headers": headers,
            "timeout": options.timeout,
            **sent,
        }

    def pause_after(self, failure: httpx.Response | httpx.RequestError) -> float:
        """The seconds to wait before the next try. Raises if there is to be none."""
        error: MemholdError
        if isinstance(failure, httpx.Response):
            error, cause = refusal(failure), None
            undone, passing = error.status == 429, error.status in (502, 503, 504)
        else:
            error, cause = unreachable(self._options.url, failure), failure
            undone, passing = isinstance(failure, _NEVER_SENT), True
        worth_it = (undone or (passing and self._route.repeat != "unsafe")) and not self._streamed
        too_long = (error.retry_after or 0) > self._options.timeout
        if not worth_it or too_long or self._retries >= self._options.max_retries:
            raise error from cause
        backoff: float = min(_FIRST_PAUSE_SECONDS * 2**self._retries, _LONGEST_PAUSE_SECONDS)
        self._retries += 1
        return backoff * random.uniform(0.5, 1) if error.retry_after is None else error.retry_after


def result_of(response: httpx.Response, kind: type[T]) -> T:
    try:
        result = load(kind, response.json())
    except (ValueError, TypeError):
        result = None
    if not isinstance(result, kind):
        raise refusal(response)
    return result


def next_arguments(arguments: Mapping[str, Any], page: object, position: str) -> dict[str, Any] | None:
    following = getattr(page, f"next_{position}")
    return None if following in (None, arguments.get(position)) else {**arguments, position: following}


def _segment(name: str, value: object) -> str:
    text = "" if value is None else str(value)
    # These would name another route: deleting the user ".." would delete the tenant.
    if text in ("", ".", "..") or "/" in text:
        raise InvalidRequestError("invalid_request", f"`{name}` is needed, and cannot be `.` or `..`, or hold `/`.")
    return quote(text, safe="")


def _query(arguments: Mapping[str, Any]) -> list[tuple[str, str]]:
    pairs = []
    for name, value in arguments.items():
        values = value if isinstance(value, list | tuple) else [] if value is None else [value]
        # A URL cannot hold an empty list, and to leave a filter out would widen the call.
        if value is not None and not values:
            raise InvalidRequestError("invalid_request", f"`{name}` is empty. Give it a value, or leave it out.")
        pairs += [(name, _text(one)) for one in values]
    return pairs


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, str | uuid.UUID) else to_json(value)
