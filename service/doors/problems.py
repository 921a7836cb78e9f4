"""Errors as RFC 9457 problem documents."""

import logging
from http import HTTPStatus

import msgspec
from litestar import Response
from litestar.exceptions import HTTPException

from service.doors.requests import HttpRequest
from service.operations.dispatch import internal_error
from tenants.errors import Problem

log = logging.getLogger(__name__)

PROBLEM_JSON = "application/problem+json"
_ROUTING = {
    404: ("not_found", "There is no such route. /openapi.yaml lists them."),
    405: (
        "method_not_allowed",
        "This route does not take that method. The `Allow` header lists those it takes.",
    ),
}


class ProblemDocument(msgspec.Struct):
    type: str
    title: str
    status: int
    code: str
    detail: str


def problem_body(problem: Problem) -> bytes:
    title = HTTPStatus(problem.status).phrase
    return msgspec.json.encode(ProblemDocument("about:blank", title, problem.status, problem.code, problem.detail))


def problem_response(problem: Problem) -> Response[bytes]:
    headers = dict(problem.headers)
    if problem.code == "insufficient_scope":
        headers["WWW-Authenticate"] = 'Bearer error="insufficient_scope"'
    return Response(problem_body(problem), status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def handle_error(request: HttpRequest, error: Exception) -> Response[bytes]:
    if isinstance(error, Problem):
        return problem_response(error)
    if isinstance(error, HTTPException) and error.status_code < 500:
        code, detail = _ROUTING.get(error.status_code, ("invalid_request", error.detail))
        return problem_response(Problem(error.status_code, code, detail, error.headers))
    request_id = request.scope["state"]["request_id"]
    log.error("A request failed", exc_info=error, extra={"fields": {"request_id": request_id}})
    return problem_response(internal_error(request_id))
