"""What happens around every page and action: the session, the CSRF check, and turning errors into pages."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from litestar import HttpMethod, Response
from litestar.handlers import HTTPRouteHandler

from auth.caller import Unauthorized
from auth.sessions import has_ended
from service.doors.console.cookies import NOTICE, ROOT, SESSION
from service.doors.console.forms import Fields, read_form
from service.doors.console.outcomes import GoTo, Outcome, Show
from service.doors.console.rendering import HEADERS, redirect, render
from service.doors.console.viewer import Viewer, address_of, ours, visit_with
from service.doors.downloads import stream_download
from service.doors.query_string import query_values
from service.doors.requests import HttpRequest, runtime_of
from service.operations.declaration import Download
from service.operations.dispatch import internal_error
from tenants.database.transaction import NO_TENANT
from tenants.errors import Problem

log = logging.getLogger(__name__)

Handler = Callable[[Viewer], Awaitable[Outcome]]
SIGN_IN_URL = f"{ROOT}/sign-in"
# The person can mend these in the form, so it is shown again with what they entered.
_MENDABLE = ("invalid_request", "limit_exceeded", "quota_exceeded", "rate_limited", "unavailable")
# Sealed, it must stay within a cookie's 4,096 bytes.
_LONGEST_NOTICE = 2500


def page(path: str, handler: Handler) -> HTTPRouteHandler:
    return _route(path, HttpMethod.GET, handler)


def action(
    path: str, handler: Handler, form_page: tuple[str, Handler] | None = None, *, takes_files: bool = False
) -> HTTPRouteHandler:
    """`form_page` is the path and the handler of the page that holds the action's form."""

    async def act(viewer: Viewer) -> Outcome:
        try:
            return await handler(viewer)
        except Problem as problem:
            if form_page is None or not (problem.code in _MENDABLE or problem.status == 409):
                raise
            shown = await form_page[1](replace(viewer, form=Fields()))
            if not isinstance(shown, Show):
                raise
            address = ROOT + form_page[0] + viewer.here.removeprefix(ROOT + path)
            return Show(
                shown.template, **shown.values | {"problem": problem, "entered": viewer.form, "address": address}
            )

    return _route(path, HttpMethod.POST, act, takes_files=takes_files)


def about_someone(handler: Handler) -> Handler:
    """For a page of one user's memory: a key that reaches many must choose first."""

    async def chosen(viewer: Viewer) -> Outcome:
        if viewer.may("read") and viewer.user_id is None and not viewer.looking_at:
            return GoTo(viewer.url("/users"))
        return await handler(viewer)

    return chosen


def sign_in_address(wanted: str | None) -> str:
    return SIGN_IN_URL + (f"?{urlencode({'back': wanted})}" if wanted else "")


def read_session(request: HttpRequest) -> tuple[str | None, str]:
    """The CSRF token and the key."""
    token, _, key = (SESSION.read(request) or "").partition(" ")
    return token or None, key


async def is_signed_out(request: HttpRequest, token: str) -> bool:
    return await runtime_of(request).database.read(NO_TENANT, lambda tx: has_ended(tx, token), quick=True)


def _route(path: str, method: HttpMethod, handler: Handler, *, takes_files: bool = False) -> HTTPRouteHandler:
    async def handle(request: HttpRequest) -> Response[Any]:
        runtime, (token, key), viewer = runtime_of(request), read_session(request), None
        if token is None:
            return _to_sign_in(request)
        try:
            if await is_signed_out(request, token):
                raise Unauthorized
            viewer = Viewer(request, await runtime.dispatcher.identify(visit_with(request, key)), key)
            viewer.query = Fields(query_values(request.scope["query_string"]))
            if viewer.query.flag("tenant"):
                viewer.named_tenant()
            if method == HttpMethod.POST:
                large = takes_files and viewer.may("write")
                limit = runtime.settings.max_upload_bytes if large else runtime.settings.max_body_bytes
                viewer.form = await read_form(request, token, limit)
                # The form may have been long in coming.
                if await is_signed_out(request, token):
                    raise Unauthorized
            return _respond(viewer, token, await handler(viewer))
        except Problem as refusal:
            if refusal.status == 401:
                return _to_sign_in(request)
            problem = refusal
        except Exception:
            request_id = request.scope["state"]["request_id"]
            log.exception("A console page failed", extra={"fields": {"request_id": request_id}})
            problem = internal_error(request_id)
        return render("error", viewer=viewer, csrf=token, problem=problem)

    return HTTPRouteHandler(ROOT + path, http_method=method, status_code=200)(handle)


def _respond(viewer: Viewer, token: str, outcome: Outcome) -> Response[Any]:
    request = viewer.request
    if isinstance(outcome, Download):
        stream = stream_download(request, outcome)
        stream.headers.update(HEADERS)
        return stream
    if isinstance(outcome, GoTo):
        response = redirect(outcome.url)
        if outcome.notice:
            lines = "\n".join([outcome.notice, *dict.fromkeys(viewer.warnings)])
            response.set_cookie(NOTICE.holding(request, lines.encode()[:_LONGEST_NOTICE].decode(errors="ignore")))
        return response
    notice, *warnings = (NOTICE.read(request) or "").split("\n")
    viewer.warnings += warnings
    response = render(outcome.template, viewer=viewer, csrf=token, notice=notice, **outcome.values)
    if NOTICE.name in request.cookies:
        response.set_cookie(NOTICE.removed(request))
    return response


def _to_sign_in(request: HttpRequest) -> Response[str]:
    wanted = ours(address_of(request)) if request.method == "GET" else None
    response = redirect(sign_in_address(wanted))
    # A link from another site arrives without the cookie, and must not end the session.
    if SESSION.name in request.cookies:
        response.set_cookie(SESSION.removed(request))
        response.set_cookie(NOTICE.holding(request, "Your session has ended, or its key no longer works."))
    return response
