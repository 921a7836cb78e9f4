"""Serving a table of another protocol's routes, each a translation onto our operations."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import msgspec
from litestar import Response
from litestar.handlers import HTTPRouteHandler

from auth.caller import Caller, Unauthorized
from service.catalog import OPERATIONS
from service.doors.compatible.fields import Fields, unsupported
from service.doors.query_string import query_values
from service.doors.requests import HttpRequest, decode_object, read_body, read_visit, runtime_of
from service.operations.dispatch import Visit, internal_error
from service.operations.validation import mend
from tenants.errors import Forbidden, Invalid, Problem
from tenants.tenant import Tenant

log = logging.getLogger(__name__)

Json = dict[str, Any]

# The user of memories that name only an agent, an app or a run.
NO_USER = "(no user)"
# An argument that is to be null, and not left out.
NULL = object()


@dataclass
class Exchange:
    """One request of a caller who has signed in. `call` is its only way to memory."""

    request: HttpRequest
    visit: Visit
    caller: Caller
    tenant: Tenant
    path: dict[str, str]
    warnings: list[str] = field(default_factory=list)

    async def call(self, name: str, /, **arguments: Any) -> Json:
        """A None is left out."""

        async def given() -> Mapping[str, Any]:
            return {key: None if value is NULL else value for key, value in arguments.items() if value is not None}

        reply = await runtime_of(self.request).dispatcher.invoke(OPERATIONS[name], self.visit, given)
        assert isinstance(reply, dict)
        self.warnings += [warning for warning in reply.get("warnings", ()) if warning not in self.warnings]
        return reply

    async def listing(self, name: str, /, **arguments: Any) -> Json:
        """Our lists shorten a long memory and say so. These protocols cannot say so, and get it whole."""
        found = await self.call(name, **arguments)
        whose = arguments.get("user_id")
        found["memories"] = [
            await self.call("get_memory", id=memory["id"], user_id=whose) if memory["truncated"] else memory
            for memory in found["memories"]
        ]
        return found

    async def body(self, *, files: bool = False) -> bytes:
        settings = runtime_of(self.request).settings
        return await read_body(self.request, settings.max_upload_bytes if files else settings.max_body_bytes)

    async def fields(self, *, files: bool = False) -> Fields:
        """Of the JSON body and the query together."""
        return self.with_query(decode_object(await self.body(files=files)))

    def with_query(self, values: Json) -> Fields:
        for name, texts in query_values(self.request.scope["query_string"]).items():
            if len(texts) > 1 or values.get(name) is not None:
                raise Invalid(f"`{name[:100]}` was given more than once. Give it once.")
            values[name] = texts[0]
        return Fields(values)

    def user(self, named: str | None) -> str:
        """Whose memory a call is about. The gate refuses a `named` user that the key may not reach."""
        if named is not None:
            return named
        return NO_USER if self.caller.user is None else self.caller.user.id


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    # The operation whose scope the route needs at least. None is for a route that any of a tenant's keys may call.
    operation: str | None
    translate: Callable[[Exchange], Awaitable[Any]]

    def match(self, method: str, path: str) -> dict[str, str] | None:
        found = re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", self.path.rstrip("/")), path.removesuffix("/"))
        if found is None or method != self.method:
            return None
        return {name: unquote(value) for name, value in found.groupdict().items()}


@dataclass(frozen=True)
class Door:
    """Served under `/{name}`. The tenant is the key's own."""

    name: str
    routes: Sequence[Route]
    word_result: Callable[[Any, list[str]], Any]
    word_problem: Callable[[Problem], Json]

    def route(self) -> HTTPRouteHandler:
        async def handle(request: HttpRequest) -> Response[bytes]:
            return await self._respond(request)

        # A path that we lack must be refused in the protocol's own form. Litestar's router cannot do that beside
        # routes of its own: once a path begins like one of them, it answers 404 and never tries the catch-all.
        methods: Any = ["GET", "POST", "PUT", "PATCH", "DELETE"]
        return HTTPRouteHandler([f"/{self.name}", f"/{self.name}/{{rest:path}}"], http_method=methods)(handle)

    async def _respond(self, request: HttpRequest) -> Response[bytes]:
        visit, status, headers = None, 200, {"Cache-Control": "no-store"}
        try:
            visit = read_visit(request, self.name, scheme="token")
            body = await self._answer(request, visit)
        except Exception as error:
            problem = _as_problem(error, request.scope["state"]["request_id"])
            status, body = problem.status, self.word_problem(problem)
            headers |= problem.headers
        if visit is not None and visit.caller is not None and visit.caller.rate is not None:
            headers |= visit.caller.rate.headers()
        return Response(msgspec.json.encode(body), status_code=status, media_type="application/json", headers=headers)

    async def _answer(self, request: HttpRequest, visit: Visit) -> Any:
        caller = await runtime_of(request).dispatcher.identify(visit)
        if caller.tenant is None:
            raise Forbidden("insufficient_scope", "The operator key has no tenant. Use one of a tenant's keys.")
        route, in_path = self._find(request)
        exchange = Exchange(request, visit, caller, caller.tenant, in_path)
        if route.operation is not None and OPERATIONS[route.operation].need not in caller.scopes:
            # The gate words the refusal and logs it, and the body stays unread.
            await exchange.call(route.operation)
        return self.word_result(await route.translate(exchange), exchange.warnings)

    def _find(self, request: HttpRequest) -> tuple[Route, dict[str, str]]:
        path = request.scope["raw_path"].partition(b"?")[0].decode().removeprefix(f"/{self.name}")
        for route in self.routes:
            if (in_path := route.match(request.method, path)) is not None:
                return route, in_path
        raise unsupported(f"{request.method} {path[:200]}", "docs/switching.md lists what works.")


def _as_problem(error: Exception, request_id: str) -> Problem:
    if isinstance(error, Unauthorized):
        detail = "Send a valid Memhold key in the header `Authorization: Token <key>`."
        return Problem(401, error.code, detail, {"WWW-Authenticate": "Token"})
    if isinstance(error, Problem):
        return Problem(error.status, error.code, mend(error.detail), error.headers)
    log.error("A request failed", exc_info=error, extra={"fields": {"request_id": request_id}})
    return internal_error(request_id)
