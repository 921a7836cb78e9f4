"""Reading what every door needs from an HTTP request."""

import asyncio
import codecs
import json
import re
from collections.abc import AsyncIterator
from typing import Any

import msgspec
from litestar import Request

from auth.access import Presented
from service.doors.intake import Intake
from service.doors.intake import too_large as too_large
from service.doors.long_texts import lift_texts
from service.language.parsing.raw_json import has_more_values
from service.operations.dispatch import Visit
from service.operations.offloading import offload
from service.runtime import Runtime
from tenants.errors import Invalid, Problem

HttpRequest = Request[Any, Any, Any]

_HEADERS = (b"authorization", b"x-memhold-user", b"x-memhold-scope", b"idempotency-key")
_OPENS_JSON = re.compile(rb"\s*+[\[{]")
# A body of the default size holds fewer than this even as a manifest, the densest that a call has a use for.
_MOST_VALUES = 500_000
_BYTES_A_VALUE = 17
_TRANSCODED_AT_ONCE = 256 * 1024


def runtime_of(request: HttpRequest) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


def read_visit(request: HttpRequest, door: str, scheme: str = "bearer") -> Visit:
    found: dict[bytes, str] = {}
    for name, value in request.scope["headers"]:
        if name in _HEADERS:
            # A proxy that adds the user's header must not be outvoted by one that the client sent.
            if name in found:
                raise Invalid(f"The header `{name.decode()}` was sent twice. Send it once.")
            found[name] = _header_text(value)
    authorization, user, scope, idempotency_key = (found.get(name) for name in _HEADERS)
    given_scheme, _, secret = (authorization or "").partition(" ")
    presented = Presented(
        secret.strip() if given_scheme.lower() == scheme else None, request.path_params.get("tenant"), user
    )
    return begin_visit(request, door, presented, scope, idempotency_key)


def begin_visit(
    request: HttpRequest, door: str, presented: Presented, scope: str | None = None, idempotency_key: str | None = None
) -> Visit:
    state = request.scope["state"]
    visit = state["visit"] = Visit(door, state["request_id"], presented, scope, idempotency_key)
    return visit


def _header_text(value: bytes) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")


def stream_body(request: HttpRequest) -> AsyncIterator[bytes]:
    """Nothing is read, and the tenant need not be known, until the first part is asked for."""

    async def parts() -> AsyncIterator[bytes]:
        async for part in _intake(request).parts(_sender(request), runtime_of(request).settings.client_timeout_seconds):
            yield part

    return parts()


async def read_body(request: HttpRequest, limit: int) -> bytes:
    """JSON comes back as UTF-8, and is safe to decode by any means."""
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    settings = runtime_of(request).settings
    body = await _intake(request).whole(_sender(request), settings.client_timeout_seconds, limit)
    is_upload = len(body) > settings.max_body_bytes
    if (encoding := json.detect_encoding(body)) != "utf-8":
        body = await offload(lambda: _as_utf8(body, encoding), len(body) // 100)
    if _OPENS_JSON.match(body):
        most = max(_MOST_VALUES, settings.max_body_bytes // _BYTES_A_VALUE)
        await offload(lambda: _check_values(body, most, "The body"), len(body) // 100)
        if is_upload:
            body, request.scope["state"]["visit"].texts = await asyncio.to_thread(lift_texts, body, settings)
    return body


def _intake(request: HttpRequest) -> Intake:
    intake: Intake = request.scope["state"]["intake"]
    return intake


def _sender(request: HttpRequest) -> str:
    visit: Visit | None = request.scope["state"].get("visit")
    return visit.caller.tenant.id if visit and visit.caller and visit.caller.tenant else ""


def _as_utf8(body: bytes, encoding: str) -> bytes:
    """From what Windows sends: a BOM, or UTF-16."""
    parts = (body[start : start + _TRANSCODED_AT_ONCE] for start in range(0, len(body), _TRANSCODED_AT_ONCE))
    try:
        texts = codecs.iterdecode(parts, encoding, "surrogatepass")
        return b"".join(text.encode(errors="surrogatepass") for text in texts)
    except UnicodeDecodeError:
        raise Invalid("The body is not UTF-8. Encode it as UTF-8.") from None


def _check_values(data: bytes, most: int, what: str) -> None:
    if has_more_values(data, most):
        detail = f"{what} is over the limit of {most} JSON keys and values. Send less in one call."
        raise Problem(413, "body_too_large", detail)


def decode_json(body: bytes | str, what: str = "The body") -> Any:
    """Bytes must come from `read_body`, which has bounded them."""
    if isinstance(body, str):
        _check_values(body.encode(errors="replace"), _MOST_VALUES, what)
    try:
        return msgspec.json.decode(body)
    except (ValueError, RecursionError):
        pass
    # Slower, but it takes what JavaScript sends: half a surrogate pair.
    try:
        return json.loads(body if isinstance(body, str) else body.decode(errors="surrogatepass"))
    except UnicodeDecodeError:
        raise Invalid(f"{what} is not UTF-8. Encode it as UTF-8.") from None
    except ValueError as error:
        raise Invalid(f"{what} is not valid JSON: {error}.") from None
    except RecursionError:
        raise Invalid(f"{what} is nested too deeply.") from None


def decode_object(body: bytes) -> dict[str, Any]:
    decoded = decode_json(body) if body.strip() else {}
    if not isinstance(decoded, dict):
        raise Invalid("The body must be a JSON object of arguments.")
    return decoded
