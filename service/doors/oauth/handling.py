"""What the endpoints have in common: reading parameters, being watched, and answering programs."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from litestar import HttpMethod, Response
from litestar.handlers import HTTPRouteHandler

from auth.access import Presented
from auth.oauth.errors import OAuthError
from service.doors.query_string import query_values
from service.doors.requests import HttpRequest, begin_visit, runtime_of
from service.operations.dispatch import Visit
from service.operations.observing import Ended
from service.store.audit import Act
from tenants.errors import Problem

DOOR = "oauth"
LARGEST_BODY = 16 * 1024
# Any web page may call: these take no cookie, and give nothing to one who lacks a code or a token.
OPEN_HEADERS = {"Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
_PREFLIGHT = {"Access-Control-Allow-Headers": "Authorization, *", "Access-Control-Max-Age": "7200"}
_TIMES_A_MINUTE = 30


class Parameters:
    """Of a query or a form. An empty one counts as left out, and an unknown one is ignored, as OAuth requires."""

    def __init__(self, encoded: bytes) -> None:
        values = query_values(encoded)
        self.resources = list(filter(None, values.pop("resource", [])))
        if any(len(texts) > 1 for texts in values.values()):
            raise OAuthError("invalid_request", "A parameter was given more than once. Give each once.")
        self.given = {name: text for name, (text,) in values.items() if text}


@contextmanager
def watched(request: HttpRequest, action: str) -> Iterator[Visit]:
    """Gives the request its log line and metrics, and a refusal its place in the audit log."""
    runtime, started, problem = runtime_of(request), time.perf_counter(), None
    visit = begin_visit(request, DOOR, Presented(None, request.path_params["tenant"]))
    try:
        yield visit
    except BaseException as error:
        problem = error if isinstance(error, Problem) else Problem(500, "internal_error", "")
        raise
    finally:
        ended = Ended(
            act=Act(visit.actor, action, runtime.clock()),
            need=None,
            caller=visit.caller,
            named_tenant=visit.presented.tenant_id,
            sent={},
            problem=problem,
            seconds=time.perf_counter() - started,
        )
        asyncio.get_running_loop().call_soon(runtime.services.observer.observe, ended)


async def pace(request: HttpRequest, credential_id: str) -> None:
    """Only what has proved itself is counted, and apart from all else, so that nobody can use up another's turns."""
    bucket = {f"oauth of {credential_id}": _TIMES_A_MINUTE}
    verdict = await runtime_of(request).services.limiter.take(request.path_params["tenant"], bucket)
    if wait := verdict.wait_seconds:
        detail = f"This may be done {_TIMES_A_MINUTE} times a minute. Retry in {wait} s."
        raise Problem(429, "rate_limited", detail, {"Retry-After": str(wait)})


def open_route(
    path: str, method: HttpMethod, handler: Callable[[HttpRequest], Awaitable[Response[Any]]]
) -> HTTPRouteHandler:
    async def handle(request: HttpRequest) -> Response[Any]:
        if request.method == HttpMethod.OPTIONS:
            return Response(b"", status_code=204, headers=OPEN_HEADERS | _PREFLIGHT)
        response = await handler(request)
        response.headers.update(OPEN_HEADERS)
        return response

    return HTTPRouteHandler(path, http_method=[method, HttpMethod.OPTIONS], status_code=200)(handle)


def error_response(problem: Problem) -> Response[Any]:
    """In OAuth's form, since its clients read no other."""
    code = "temporarily_unavailable" if problem.status in (429, 503) else "invalid_request"
    body = {"error": problem.code if isinstance(problem, OAuthError) else code, "error_description": problem.detail}
    return Response(body, status_code=problem.status, headers=problem.headers)
