"""Spaces: those that a user is in, and for an admin all of them with their members."""

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import about_someone, action, page
from service.doors.console.viewer import Viewer


@about_someone
async def memberships(viewer: Viewer) -> Outcome:
    return Show("memberships", **await viewer.call("list_memberships"))


async def spaces(viewer: Viewer) -> Outcome:
    return Show("spaces", **await viewer.call("list_spaces", **viewer.paging))


async def create(viewer: Viewer) -> Outcome:
    made = await viewer.call("create_space", id=viewer.form.text("id").strip(), name=viewer.form.trimmed("name"))
    return GoTo(viewer.url("/members", id=made["id"]), "The space is created. Add its members.")


async def delete(viewer: Viewer) -> Outcome:
    space, consequence = viewer.query.text("id"), "All of its memories are erased for good, whoever wrote them."
    exporting = viewer.url("/users/export", user=None, space=space) if viewer.may("read") else None
    if question := ask_first(
        viewer, "Delete this space", consequence, _address(viewer), typing=space, exporting=exporting
    ):
        return question
    deleted = (await viewer.call("delete_space", space=space))["deleted"]
    return GoTo(viewer.url("/spaces", space=None), f"The space is deleted. Memories deleted: {deleted:,}.")


async def members(viewer: Viewer) -> Outcome:
    return Show("members", **await viewer.call("list_members", space=viewer.query.text("id"), **viewer.paging))


async def set_member(viewer: Viewer) -> Outcome:
    member = {"user_id": viewer.form.text("user_id").strip(), "scopes": viewer.form.several("scopes")}
    await viewer.call("set_member", space=viewer.query.text("id"), **member)
    return GoTo(_address(viewer), "The membership is saved.")


async def remove_member(viewer: Viewer) -> Outcome:
    await viewer.call("remove_member", space=viewer.query.text("id"), user_id=viewer.form.text("user_id"))
    return GoTo(_address(viewer), "The member is removed. What they wrote stays in the space.")


def _address(viewer: Viewer) -> str:
    return viewer.url("/members", id=viewer.query.text("id"))


ROUTES = [
    page("/memberships", memberships),
    page("/spaces", spaces),
    action("/spaces/create", create, ("/spaces", spaces)),
    action("/spaces/delete", delete),
    page("/members", members),
    action("/members/set", set_member, ("/members", members)),
    action("/members/remove", remove_member),
]
