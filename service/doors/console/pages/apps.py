"""The apps that users have connected by OAuth."""

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer


async def apps(viewer: Viewer) -> Outcome:
    user_id = viewer.query.trimmed("search")
    return Show("apps", **await viewer.call("list_grants", user_id=user_id, **viewer.paging), search=user_id)


async def disconnect(viewer: Viewer) -> Outcome:
    consequence, back = "It loses its access at once. The user can connect it again.", viewer.url("/apps")
    if question := ask_first(viewer, "Disconnect this app", consequence, back, quoting=viewer.form.optional("label")):
        return question
    await viewer.call("revoke_grant", id=viewer.form.text("id"))
    return GoTo(viewer.back or back, "The app is disconnected.")


ROUTES = [page("/apps", apps), action("/apps/disconnect", disconnect)]
