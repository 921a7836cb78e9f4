"""Reading what every door needs from an HTTP request."""

import json
from collections.abc import AsyncIterator
from typing import Any

import msgspec
from litestar import Request

from auth.access import Presented
from service.operations.dispatch import Visit
from service.runtime import Runtime
from tenants.errors import Invalid, Problem

HttpRequest = Request[Any, Any, Any]

_HEADERS = (b"authorization", b"x-memhold-user", b"x-memhold-scope", b"idempotency-key")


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
    return Visit(door, request.scope["state"]["request_id"], presented, scope, idempotency_key)


def _header_text(value: bytes) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")


def too_large(limit: int) -> Problem:
    return Problem(413, "body_too_large", f"The body is over the limit of {limit} bytes. Send less in one call.")


async def stream_body(request: HttpRequest) -> AsyncIterator[bytes]:
    while True:
        message = await request.receive()
        if message["type"] != "http.request":
            raise Invalid("The connection closed before the body was complete.")
        yield message.get("body", b"")
        if not message.get("more_body"):
            return


async def read_body(request: HttpRequest, limit: int) -> bytes:
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    body = bytearray()
    async for part in stream_body(request):
        body += part
        if len(body) > limit:
            raise too_large(limit)
    return bytes(body)


def decode_json(body: bytes | str, what: str = "The body") -> Any:
    try:
        return msgspec.json.decode(body)
    except (ValueError, RecursionError):
        pass
    # Slower, but it takes what Windows and JavaScript send: a BOM, UTF-16, half a surrogate pair.
    try:
        return json.loads(body)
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
