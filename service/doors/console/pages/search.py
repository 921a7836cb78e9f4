"""Searching, and trying `recall`, as an agent would."""

from service.doors.console.drawing.signals import draw_signals
from service.doors.console.outcomes import Outcome, Show
from service.doors.console.questions import address_of_answer, question
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer

_USUAL_BUDGET = 2000


@about_someone
async def search(viewer: Viewer) -> Outcome:
    viewer.caller.require_scope("read")
    asked = question(viewer)
    if not asked.values:
        return Show("search", hits=None)
    found = await viewer.call(
        "search_memory",
        query=asked.text("query"),
        forms=[only] if (only := asked.optional("form")) else None,
        include_archived=asked.flag("include_archived"),
        limit=viewer.at_most(10),
        explain=True,
        **viewer.looking_at,
    )
    hits = [hit | {"signals": draw_signals(hit["explain"])} for hit in found["hits"]]
    return Show("search", hits=hits, entered=asked, address=address_of_answer(viewer, "/search"))


@about_someone
async def recall(viewer: Viewer) -> Outcome:
    viewer.caller.require_scope("read")
    asked = question(viewer)
    if not asked.values:
        return Show("recall", recalled=None, budget=_USUAL_BUDGET)
    budget = asked.number("token_budget") or _USUAL_BUDGET
    recalled = await viewer.call("recall", query=asked.text("query"), token_budget=budget, **viewer.looking_at)
    return Show("recall", recalled=recalled, budget=budget, entered=asked, address=address_of_answer(viewer, "/recall"))


ROUTES = [
    page("/search", search),
    action("/search", search, ("/search", search)),
    page("/recall", recall),
    action("/recall", recall, ("/recall", recall)),
]
