"""A route for each operation."""

from typing import Any

import msgspec
from litestar import HttpMethod, Response
from litestar.handlers import HTTPRouteHandler

from service.doors.downloads import stream_download
from service.doors.multipart import form_arguments, is_form
from service.doors.problems import problem_response
from service.doors.query_string import query_values, typed_arguments
from service.doors.requests import HttpRequest, decode_object, read_body, read_visit, runtime_of, stream_body
from service.operations.declaration import Download, Operation
from service.operations.offloading import offload
from tenants.errors import Invalid, Problem


def rest_route(operation: Operation) -> HTTPRouteHandler:
    async def handle(request: HttpRequest) -> Response[Any]:
        visit = read_visit(request, "rest")
        if operation.body == "lines":
            visit.body = stream_body(request)
        try:
            reply = await runtime_of(request).dispatcher.invoke(
                operation, visit, lambda: _read_arguments(request, operation)
            )
        except Problem as problem:
            response: Response[Any] = problem_response(problem)
        else:
            response = _respond(request, reply)
        if visit.caller is not None and visit.caller.rate is not None:
            response.headers.update(visit.caller.rate.headers())
        response.headers["Cache-Control"] = "no-store"
        return response

    path = operation.path.replace("}", ":str}")
    return HTTPRouteHandler(path, http_method=HttpMethod(operation.method), status_code=200)(handle)


def _respond(request: HttpRequest, reply: dict[str, Any] | Download) -> Response[Any]:
    if isinstance(reply, Download):
        return stream_download(request, reply)
    return Response(msgspec.json.encode(reply), media_type="application/json")


async def _read_arguments(request: HttpRequest, operation: Operation) -> dict[str, Any]:
    """The body, the query and the path make up one flat object."""
    settings = runtime_of(request).settings
    arguments: dict[str, Any] = {}
    if operation.body != "lines":
        limit = settings.max_upload_bytes if operation.body == "files" else settings.max_body_bytes
        body, content_type = await read_body(request, limit), request.headers.get("content-type", "")
        if operation.body == "files" and is_form(content_type):
            arguments = await offload(lambda: form_arguments(body, content_type, operation.input), len(body))
        else:
            arguments = decode_object(body)
    query_string = request.scope["query_string"]
    from_query = typed_arguments(query_values(query_string), operation.input) if query_string else {}
    from_path = {name: request.path_params[name] for name in operation.path_arguments}
    for name, value in (*from_query.items(), *from_path.items()):
        if arguments.setdefault(name, value) != value:
            raise Invalid(f"`{name}` was given twice, with different values. Give it once.")
    return arguments
