"""The operator's tenants, and one tenant's settings and limits."""

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer

_LIMITS = ("requests_per_minute", "max_memories", "max_bytes")


async def tenants(viewer: Viewer) -> Outcome:
    return Show("tenants", **await viewer.call("list_tenants", **viewer.paging))


async def create(viewer: Viewer) -> Outcome:
    made = await viewer.call("create_tenant", id=viewer.form.text("id"), name=viewer.form.optional("name"))
    return GoTo(viewer.url("/keys", tenant=made["id"]), "The tenant is created. Give it its first key.")


async def settings(viewer: Viewer) -> Outcome:
    return Show("settings", tenant=await viewer.call("get_tenant"))


async def save_settings(viewer: Viewer) -> Outcome:
    form = viewer.form
    changes = {
        "timezone": form.text("timezone"),
        "audit_retention_days": form.number("audit_retention_days"),
        **{name: form.flag(name) for name in ("derive_users", "language_model")},
    }
    await viewer.call("update_tenant", settings=changes)
    return _done(viewer, "The settings are saved.")


async def save_limits(viewer: Viewer) -> Outcome:
    limits = {name: viewer.form.number(name) for name in _LIMITS}
    await viewer.call("update_tenant", name=viewer.form.text("name"), limits=limits)
    return _done(viewer, "The name and limits are saved.")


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
    page("/settings", settings),
    action("/settings/save", save_settings, ("/settings", settings)),
    action("/settings/limits", save_limits, ("/settings", settings)),
    *(action(f"/tenants/{act.__name__}", act) for act in (suspend, resume, delete)),
]
