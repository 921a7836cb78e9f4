"""Trading a key for a session, and ending it."""

import secrets

from litestar import Response, get, post

from auth.sessions import end_session
from service.doors.console.cookies import NOTICE, ROOT, SESSION, SIGN_IN
from service.doors.console.forms import read_form
from service.doors.console.rendering import redirect, render
from service.doors.console.routing import SIGN_IN_URL, is_signed_out, read_session, sign_in_address
from service.doors.console.viewer import ours, visit_with
from service.doors.requests import HttpRequest, runtime_of
from tenants.database.transaction import NO_TENANT
from tenants.errors import Invalid, Problem

_LARGEST_FORM = 32 * 1024
# Sealed, a longer one would pass the 4,096 bytes at which browsers drop a cookie without a word.
_LONGEST_KEY = 2800


@get(SIGN_IN_URL)
async def sign_in_page(request: HttpRequest) -> Response[str]:
    return _form(request)


@post(SIGN_IN_URL, status_code=200)
async def sign_in(request: HttpRequest) -> Response[str]:
    try:
        key = (await read_form(request, SIGN_IN.read(request), _LARGEST_FORM)).text("key").strip()
        if len(key) > _LONGEST_KEY:
            raise Invalid("That is too long to keep in a browser's cookie. Sign in with an API key.")
        await runtime_of(request).dispatcher.identify(visit_with(request, key))
    except Problem as problem:
        unknown = Problem(401, problem.code, "That key is not valid. It may be mistyped, expired or revoked.")
        return _form(request, unknown if problem.status == 401 else problem)
    response = redirect(_wanted(request) or ROOT)
    response.set_cookie(SESSION.holding(request, f"{secrets.token_urlsafe()} {key}"))
    response.set_cookie(SIGN_IN.removed(request))
    return response


@post(f"{ROOT}/sign-out", status_code=200)
async def sign_out(request: HttpRequest) -> Response[str]:
    """It asks nothing of the key, so that a suspended tenant's can sign out too."""
    response, (token, _) = redirect(SIGN_IN_URL), read_session(request)
    if token is not None:
        try:
            await read_form(request, token, _LARGEST_FORM)
            await _end(request, token)
        except Problem as problem:
            return render("error", csrf=token, problem=problem)
        response.set_cookie(SESSION.removed(request))
        response.set_cookie(NOTICE.holding(request, "You are signed out."))
    return response


async def _end(request: HttpRequest, token: str) -> None:
    """For every copy of the cookie, on every replica."""
    if not await is_signed_out(request, token):
        runtime = runtime_of(request)
        now = runtime.clock()
        await runtime.database.write(NO_TENANT, lambda tx: end_session(tx, token, now, now + SESSION.lifetime))


def _wanted(request: HttpRequest) -> str | None:
    return ours(request.query_params.get("back", ""))


def _form(request: HttpRequest, problem: Problem | None = None) -> Response[str]:
    # Kept if there is one, so that the form in another tab still works.
    token = SIGN_IN.read(request) or secrets.token_urlsafe()
    response = render(
        "sign_in", csrf=token, problem=problem, notice=NOTICE.read(request), address=sign_in_address(_wanted(request))
    )
    response.set_cookie(SIGN_IN.holding(request, token))
    if NOTICE.name in request.cookies:
        response.set_cookie(NOTICE.removed(request))
    return response


ROUTES = [sign_in_page, sign_in, sign_out]
