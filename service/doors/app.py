from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State
from litestar.types import ASGIApp

from service.catalog import OPERATIONS
from service.doors import health
from service.doors.console.routes import CONSOLE
from service.doors.entrance import entrance
from service.doors.mcp import Gateway
from service.doors.mem0.routes import MEM0
from service.doors.memos.routes import MEMOS
from service.doors.monitoring import metrics_for_the_operator
from service.doors.oauth.routes import oauth_routes
from service.doors.origins import cors
from service.doors.problems import handle_error
from service.doors.resource_metadata import resource_metadata
from service.doors.rest import rest_route
from service.runtime import Runtime


@asynccontextmanager
async def open_app(runtime: Runtime) -> AsyncIterator[ASGIApp]:
    """The whole HTTP service. It needs no ASGI lifespan events."""
    gateway = Gateway(runtime.settings)
    app = Litestar(
        [
            *map(rest_route, OPERATIONS.values()),
            gateway.route(),
            MEM0.route(),
            MEMOS.route(),
            resource_metadata,
            *oauth_routes(runtime),
            metrics_for_the_operator,
            *health.ROUTES,
            *CONSOLE,
        ],
        state=State({"runtime": runtime}),
        exception_handlers={Exception: handle_error},
        cors_config=cors(runtime.settings),
        openapi_config=None,
        logging_config=None,
    )
    async with gateway.manager.run():
        yield entrance(app)
