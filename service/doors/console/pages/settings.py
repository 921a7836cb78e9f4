"""A tenant's settings and limits. Only what a person changed is saved, so that no other's change is undone."""

from typing import Any
from urllib.parse import parse_qs, urlencode

from service.doors.console.forms import Fields
from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from tenants.tenant import TenantLimits

LIMITS = TenantLimits.__struct_fields__
_SWITCHES = ("derive_users", "language_model", "oauth")
_KEPT = {"turn": "turns", "note": "notes", "document": "documents"}


async def settings(viewer: Viewer) -> Outcome:
    tenant = await viewer.call("get_tenant")
    shown = _form_of(tenant)
    return Show("settings", tenant=tenant, shown=shown, as_shown=urlencode(shown.values, doseq=True))


async def save(viewer: Viewer) -> Outcome:
    shown = Fields(parse_qs(viewer.form.text("as_shown")))
    changes = _changed(_arguments(viewer, shown), _arguments(viewer, viewer.form))
    back = viewer.url("/settings")
    if erased := _to_be_erased((await viewer.call("get_tenant"))["settings"], changes.get("settings", {})):
        consequence = f"These are erased for good, from now on: {'; '.join(erased)}."
        if question := ask_first(viewer, "Keep less", consequence, back):
            return question
    if not changes:
        return GoTo(back, "Nothing was changed.")
    await viewer.call("update_tenant", **changes)
    return GoTo(back, "The settings are saved.")


def _form_of(tenant: dict[str, Any]) -> Fields:
    """As a browser would send it untouched."""
    held = tenant["settings"]
    values = {name: held[name] for name in ("timezone", "audit_retention_days")} | {"name": tenant["name"]}
    values |= tenant["limits"] | held["retention_days"] | {name: "on" for name in _SWITCHES if held[name]}
    texts = {name: [str(value)] for name, value in values.items() if value is not None}
    return Fields(texts | {"redact": list(held["redact"])})


def _arguments(viewer: Viewer, form: Fields) -> dict[str, Any]:
    wanted: dict[str, Any] = {name: form.flag(name) for name in _SWITCHES}
    wanted |= {"timezone": form.text("timezone"), "audit_retention_days": form.number("audit_retention_days")}
    wanted |= {"redact": sorted(form.several("redact")), "retention_days": {name: form.number(name) for name in _KEPT}}
    if not viewer.may("operator"):
        return {"settings": wanted}
    return {"settings": wanted, "name": form.trimmed("name"), "limits": {name: form.number(name) for name in LIMITS}}


def _changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _changed(before[name], value) if isinstance(value, dict) else value
        for name, value in after.items()
        if value != before[name]
    }


def _to_be_erased(held: dict[str, Any], changes: dict[str, Any]) -> list[str]:
    spans = [("audit events", held["audit_retention_days"], changes.get("audit_retention_days"))]
    spans += [
        (f"unpinned {_KEPT[form]}", held["retention_days"][form], days)
        for form, days in changes.get("retention_days", {}).items()
    ]
    return [f"{what} older than {new:,} days" for what, old, new in spans if new and 0 < new < (old or new + 1)]


ROUTES = [page("/settings", settings), action("/settings/save", save, ("/settings", settings))]
