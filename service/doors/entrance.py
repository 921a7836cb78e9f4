"""What happens to every request before it is routed."""

import re
import secrets
from contextlib import AsyncExitStack
from typing import cast
from urllib.parse import unquote_to_bytes

from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from service.doors.intake import Intake, PlacesByTenant
from service.doors.origins import exempt_open_routes
from service.doors.problems import PROBLEM_JSON, problem_body
from tenants.errors import Invalid

# The router would drop or merge the slash, and the path could then name something else.
_SLASH_OR_CONTROL = re.compile(rb"%2f|%[01][0-9a-f]|%7f|//", re.IGNORECASE)
_FIT_FOR_LOGS = re.compile(rb"[\w.:-]{1,64}")


def entrance(app: ASGIApp) -> ASGIApp:
    places = PlacesByTenant()

    async def enter(scope: Scope, receive: Receive, send: Send) -> None:
        if cast(str, scope["type"]) != "http":
            return await app(scope, receive, send)
        exempt_open_routes(scope)
        request_id = _request_id(cast(HTTPScope, scope))
        scope.setdefault("state", {})["request_id"] = request_id.decode()

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", request_id)]
            await send(message)

        if _is_exact(scope["raw_path"].partition(b"?")[0]):
            async with AsyncExitStack() as held:
                scope["state"]["intake"] = Intake(receive, places, held)
                # A connection keeps its last request's scope, and with it whatever that holds of a large body.
                held.callback(scope["state"].clear)
                return await app(scope, receive, send_with_id)
        refusal = Invalid("An id in the path is empty, is not UTF-8, or holds `/` or a control character. No id does.")
        reply = ASGIResponse(body=problem_body(refusal), status_code=refusal.status, media_type=PROBLEM_JSON)
        return await reply(scope, receive, send_with_id)

    return enter


def _request_id(scope: HTTPScope) -> bytes:
    given = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
    return given if _FIT_FOR_LOGS.fullmatch(given) else secrets.token_hex(8).encode()


def _is_exact(raw_path: bytes) -> bool:
    try:
        unquote_to_bytes(raw_path).decode()
    except UnicodeDecodeError:
        return False
    return not _SLASH_OR_CONTROL.search(raw_path)
