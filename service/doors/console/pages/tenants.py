"""The operator's tenants: making, suspending and deleting one."""

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.pages.keys import show_once
from service.doors.console.pages.settings import LIMITS
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer


async def tenants(viewer: Viewer) -> Outcome:
    return Show("tenants", **await viewer.call("list_tenants", **viewer.paging))


async def create(viewer: Viewer) -> Outcome:
    form = viewer.form
    limits = {name: form.number(name) for name in LIMITS}
    made = await viewer.call("create_tenant", id=form.text("id").strip(), name=form.trimmed("name"), limits=limits)
    viewer.query.values["tenant"] = [made["id"]]
    key = await viewer.call("create_key", name="Admin", scopes=["read", "write", "delete", "admin"])
    return show_once(viewer, key, is_first=True)


async def suspend(viewer: Viewer) -> Outcome:
    consequence = "Every key of this tenant is refused until you resume it. Nothing is erased."
    back = viewer.url("/settings")
    if question := ask_first(viewer, "Suspend this tenant", consequence, back, quoting=viewer.tenant_id):
        return question
    await viewer.call("update_tenant", state="suspended")
    return _done(viewer, "The tenant is suspended.")


async def resume(viewer: Viewer) -> Outcome:
    await viewer.call("update_tenant", state="active")
    return _done(viewer, "The tenant is active again.")


async def delete(viewer: Viewer) -> Outcome:
    consequence = "Its keys, the memories of all its users, its usage and its audit log are erased for good."
    if question := ask_first(
        viewer, "Delete this tenant", consequence, viewer.url("/settings"), typing=viewer.tenant_id
    ):
        return question
    done = (await viewer.call("delete_tenant"))["state"] == "deleted"
    notice = "The tenant is deleted." if done else "The tenant is locked. A worker is erasing what it stored."
    return GoTo(viewer.url("/tenants", tenant=None), notice)


def _done(viewer: Viewer, notice: str) -> GoTo:
    return GoTo(viewer.url("/settings"), notice)


ROUTES = [
    page("/tenants", tenants),
    action("/tenants/create", create, ("/tenants", tenants)),
    *(action(f"/tenants/{act.__name__}", act) for act in (suspend, resume, delete)),
]
