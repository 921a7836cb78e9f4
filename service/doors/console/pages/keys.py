"""A tenant's keys, and the configuration that gives one to an agent."""

from typing import Any

from service.doors.console.cookies import is_https
from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from service.operations.declaration import TENANT_ROUTES


async def keys(viewer: Viewer) -> Outcome:
    search = viewer.query.trimmed("search")
    return Show("keys", **await viewer.call("list_keys", search=search, order="newest", **viewer.paging), search=search)


async def create(viewer: Viewer) -> Outcome:
    form = viewer.form
    made = await viewer.call(
        "create_key",
        name=form.text("name").strip(),
        scopes=form.several("scopes"),
        requests_per_minute=form.number("requests_per_minute"),
        **{name: form.trimmed(name) for name in ("user_id", "default_scope", "expires_at")},
    )
    return show_once(viewer, made)


async def rotation(viewer: Viewer) -> Outcome:
    if not viewer.form.flag("overlap_seconds"):
        return Show("rotate", address=viewer.url("/keys"))
    overlap = viewer.form.number("overlap_seconds")
    return show_once(viewer, await viewer.call("rotate_key", id=viewer.form.text("id"), overlap_seconds=overlap))


async def revoke(viewer: Viewer) -> Outcome:
    key_id, back = viewer.form.text("id"), viewer.url("/keys")
    consequence = "The key and its tokens stop working at once, and for good."
    if key_id == viewer.caller.credential.id:
        consequence += " You signed in with this key, so you will be signed out."
    if question := ask_first(viewer, "Revoke this key", consequence, back, quoting=viewer.form.optional("label")):
        return question
    await viewer.call("revoke_key", id=key_id)
    return GoTo(viewer.back or back, "The key is revoked.")


async def connect(viewer: Viewer) -> Outcome:
    if viewer.caller.is_operator:
        await viewer.call("get_tenant")
    return Show("connect", **_set_up(viewer, "YOUR_KEY"))


def show_once(viewer: Viewer, made: dict[str, Any], *, is_first: bool = False) -> Show:
    """In the reply to the POST itself, so that the key is in no address and no cookie."""
    return Show("new_key", made=made, is_first=is_first, address=viewer.url("/keys"), **_set_up(viewer, made["key"]))


def _set_up(viewer: Viewer, key: str) -> dict[str, Any]:
    request = viewer.request
    scheme = "https" if is_https(request) else "http"
    site = viewer.settings.public_url or f"{scheme}://{request.url.netloc}"
    base = site.rstrip("/") + TENANT_ROUTES.format(tenant=viewer.tenant_id)
    server = {"type": "http", "url": f"{base}/mcp?results=brief", "headers": {"Authorization": f"Bearer {key}"}}
    return {"base": base, "configuration": {"mcpServers": {"memhold": server}}}


ROUTES = [
    page("/keys", keys),
    action("/keys/create", create, ("/keys", keys)),
    action("/keys/rotate", rotation),
    action("/keys/revoke", revoke),
    page("/connect", connect),
]
