"""Choosing a user, and looking through what is stored for them."""

from typing import Any

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer


async def users(viewer: Viewer) -> Outcome:
    return Show("users", **await viewer.call("list_users", user_id=None, **viewer.paging))


async def erase_user(viewer: Viewer) -> Outcome:
    user_id, back = viewer.form.text("user_id"), viewer.url("/users", user=None)
    consequence = "All their conversations, notes and documents are erased for good. Keys bound to them stay valid."
    if question := ask_first(viewer, "Erase this user", consequence, back, typing=user_id):
        return question
    erased = await viewer.call("delete_user", user_id=user_id)
    return GoTo(back, f"The user was erased. Memories deleted: {erased['deleted']:,}.")


@about_someone
async def conversations(viewer: Viewer) -> Outcome:
    if viewer.visibility:
        return GoTo(viewer.url("/notes"))
    return Show("conversations", **await viewer.call("list_conversations", include_archived=True, **viewer.paging))


@about_someone
async def conversation(viewer: Viewer) -> Outcome:
    listed = await _list(viewer, True, conversation_id=viewer.query.text("id"), order="oldest")
    return Show("conversation", **listed)


@about_someone
async def notes(viewer: Viewer) -> Outcome:
    return Show("notes", **await _list(viewer, viewer.query.flag("all"), forms=["note"], visibility=viewer.visibility))


@about_someone
async def sources(viewer: Viewer) -> Outcome:
    return Show("sources", **await viewer.call("list_sources", visibility=viewer.visibility, **viewer.paging))


@about_someone
async def source(viewer: Viewer) -> Outcome:
    which = {"source": viewer.query.text("name"), "visibility": viewer.query.optional("visibility")}
    return Show("source", **await _list(viewer, True, **which))


@about_someone
async def profile(viewer: Viewer) -> Outcome:
    if viewer.visibility:
        return GoTo(viewer.url("/notes"))
    return Show("profile", **await viewer.call("get_user_profile", limit=viewer.at_most(100)))


async def _list(viewer: Viewer, hidden_too: bool, **filters: Any) -> dict[str, Any]:
    hidden = {"include_archived": hidden_too, "include_superseded": hidden_too}
    return await viewer.call("list_memories", **filters, **hidden, **viewer.paging)


ROUTES = [
    page("/users", users),
    action("/users/erase", erase_user),
    page("/conversations", conversations),
    page("/conversation", conversation),
    page("/notes", notes),
    page("/documents", sources),
    page("/source", source),
    page("/profile", profile),
]
