"""Choosing a user, and exporting or erasing all that is theirs."""

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from service.operations.declaration import Download


async def users(viewer: Viewer) -> Outcome:
    search = viewer.query.trimmed("search")
    return Show("users", **await viewer.call("list_users", user_id=None, search=search, **viewer.paging), search=search)


async def export(viewer: Viewer) -> Outcome:
    download = await viewer.invoke("export_memories", space=viewer.space)
    assert isinstance(download, Download)
    return download


async def erase(viewer: Viewer) -> Outcome:
    user_id, back = viewer.form.text("user_id"), viewer.url("/users", user=None)
    consequence = (
        "All their conversations, notes and documents are erased for good, with what they wrote in spaces. "
        "Keys bound to them stay valid."
    )
    exporting = viewer.url("/users/export", user=user_id, space=None) if viewer.may("read") else None
    if question := ask_first(viewer, "Erase this user", consequence, back, typing=user_id, exporting=exporting):
        return question
    erased = await viewer.call("delete_user", user_id=user_id)
    return GoTo(back, f"The user was erased. Memories deleted: {erased['deleted']:,}.")


ROUTES = [page("/users", users), action("/users/export", export), action("/users/erase", erase)]
