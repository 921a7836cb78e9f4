"""Every route of the console."""

from litestar import Response, get

from service.doors.console import sign_in
from service.doors.console.cookies import ROOT
from service.doors.console.outcomes import GoTo, Outcome
from service.doors.console.pages import (
    activity,
    adding,
    apps,
    browsing,
    correcting,
    graph,
    keys,
    memory,
    review,
    search,
    settings,
    spaces,
    tenants,
    users,
    webhooks,
)
from service.doors.console.rendering import HEADERS, render, static_files, version_of
from service.doors.console.routing import page
from service.doors.console.viewer import Viewer
from service.doors.requests import HttpRequest
from tenants.errors import NotFound

_STARTS = {"operator": "/tenants", "read": "/conversations", "admin": "/keys"}
_NO_SUCH_PAGE = "The console has no page at this address."


async def home(viewer: Viewer) -> Outcome:
    return GoTo(viewer.url(next((path for need, path in _STARTS.items() if viewer.may(need)), "/connect")))


async def no_such_page(viewer: Viewer) -> Outcome:
    raise NotFound(_NO_SUCH_PAGE)


@get(f"{ROOT}/static/{{name:str}}")
async def static_file(request: HttpRequest) -> Response[bytes] | Response[str]:
    name = request.path_params["name"]
    if name not in static_files():
        return render("error", problem=NotFound(_NO_SUCH_PAGE))
    content, media_type = static_files()[name]
    # During an upgrade, a replica may be asked for another release's file, and must not have its own kept as that.
    current = request.query_params.get("v") == version_of(name)
    caching = {"Cache-Control": "max-age=31536000, immutable"} if current else {}
    return Response(content, media_type=media_type, headers=HEADERS | caching)


_OF_MEMORY = (users, browsing, adding, memory, correcting, search, review, graph)
_OF_TENANTS = (keys, apps, spaces, webhooks, activity, settings, tenants)
SIGNED_IN = [page("", home), *(route for part in (*_OF_MEMORY, *_OF_TENANTS) for route in part.ROUTES)]
CONSOLE = [*sign_in.ROUTES, *SIGNED_IN, static_file, page("/{unknown:str}", no_such_page)]
