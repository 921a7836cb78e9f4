"""Searching. It is a POST, since it counts as a use of its hits, and so that no query lands in a URL."""

from service.doors.console.drawing.signals import draw_signals
from service.doors.console.outcomes import Outcome, Show
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer


@about_someone
async def search_page(viewer: Viewer) -> Outcome:
    viewer.caller.require_scope("read")
    return Show("search", hits=None)


@about_someone
async def search(viewer: Viewer) -> Outcome:
    form = viewer.form
    found = await viewer.call(
        "search_memory",
        query=form.text("query"),
        forms=[only] if (only := form.optional("form")) else None,
        include_archived=form.flag("include_archived"),
        visibility=viewer.visibility,
        limit=viewer.at_most(10),
        explain=True,
    )
    hits = [hit | {"signals": draw_signals(hit["explain"])} for hit in found["hits"]]
    return Show("search", hits=hits, entered=form, address=viewer.url("/search"))


ROUTES = [page("/search", search_page), action("/search", search, ("/search", search_page))]
