"""Metrics: for the operator's key on the API's port, and for anyone who can reach a port of their own."""

from litestar import Litestar, Response, get
from litestar.datastructures import State

from service.adapters.metrics import MEDIA_TYPE
from service.doors.health import liveness
from service.doors.requests import HttpRequest, read_visit, runtime_of
from service.runtime import Runtime
from tenants.errors import Forbidden


@get("/metrics")
async def metrics_for_the_operator(request: HttpRequest) -> Response[bytes]:
    if not (await runtime_of(request).dispatcher.gate.identify(read_visit(request, "rest").presented)).is_operator:
        raise Forbidden("insufficient_scope", "This needs the `operator` key.")
    return await _render(request)


async def _render(request: HttpRequest) -> Response[bytes]:
    return Response(await runtime_of(request).services.observer.metrics.render(), media_type=MEDIA_TYPE)


def monitoring_app(runtime: Runtime) -> Litestar:
    return Litestar(
        [get("/metrics")(_render), liveness],
        state=State({"runtime": runtime}),
        openapi_config=None,
        logging_config=None,
    )
