"""Looking through what is stored for a user, in a space, or for the whole tenant."""

from typing import Any

from service.doors.console.outcomes import GoTo, Outcome, Show
from service.doors.console.routing import about_someone, page
from service.doors.console.viewer import Viewer


@about_someone
async def conversations(viewer: Viewer) -> Outcome:
    if viewer.visibility and not viewer.space:
        return GoTo(viewer.url("/notes"))
    listed = await viewer.call("list_conversations", include_archived=True, **viewer.looking_at, **viewer.paging)
    return await _with_holdings(viewer, "conversations", listed)


@about_someone
async def conversation(viewer: Viewer) -> Outcome:
    which = {"conversation_id": viewer.query.text("id"), "around": viewer.query.optional("at")}
    return Show("conversation", **await _list(viewer, True, **which, space=viewer.space, order="oldest"))


@about_someone
async def notes(viewer: Viewer) -> Outcome:
    listed = await _list(viewer, viewer.query.flag("all"), forms=["note"], **viewer.looking_at)
    return await _with_holdings(viewer, "notes", listed)


@about_someone
async def sources(viewer: Viewer) -> Outcome:
    listed = await viewer.call("list_sources", **viewer.looking_at, **viewer.paging)
    return await _with_holdings(viewer, "sources", listed)


@about_someone
async def source(viewer: Viewer) -> Outcome:
    whose = {"space": viewer.space} if viewer.space else {"visibility": viewer.query.optional("visibility")}
    return Show("source", **await _list(viewer, True, source=viewer.query.text("name"), **whose))


@about_someone
async def profile(viewer: Viewer) -> Outcome:
    if viewer.looking_at:
        return GoTo(viewer.url("/notes"))
    return Show("profile", **await viewer.call("get_user_profile", limit=viewer.at_most(100)))


async def _list(viewer: Viewer, hidden_too: bool, **filters: Any) -> dict[str, Any]:
    hidden = {"include_archived": hidden_too, "include_superseded": hidden_too}
    return await viewer.call("list_memories", **filters, **hidden, **viewer.paging)


async def _with_holdings(viewer: Viewer, template: str, listed: dict[str, Any]) -> Show:
    """One empty list must not read as if nothing were held."""
    held = None if viewer.looking_at else (await viewer.call("list_users", limit=1))["users"]
    return Show(template, **listed, held=held)


ROUTES = [
    page("/conversations", conversations),
    page("/conversation", conversation),
    page("/notes", notes),
    page("/documents", sources),
    page("/source", source),
    page("/profile", profile),
]
