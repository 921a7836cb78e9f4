"""Webhooks, and what became of each delivery."""

from typing import get_args

from service.doors.console.outcomes import GoTo, Outcome, Show, ask_first
from service.doors.console.routing import action, page
from service.doors.console.viewer import Viewer
from service.store.feed import ChangeType


async def webhooks(viewer: Viewer) -> Outcome:
    return Show("webhooks", **await viewer.call("list_webhooks"), types=dict.fromkeys(get_args(ChangeType)))


async def create(viewer: Viewer) -> Outcome:
    form = viewer.form
    made = await viewer.call("create_webhook", url=form.text("url").strip(), types=form.several("types") or None)
    return Show("new_webhook", made=made, address=viewer.url("/webhooks"))


async def delete(viewer: Viewer) -> Outcome:
    consequence, back = "Nothing more is posted to it, and its deliveries are forgotten.", viewer.url("/webhooks")
    if question := ask_first(viewer, "Delete this webhook", consequence, back, quoting=viewer.form.optional("label")):
        return question
    await viewer.call("delete_webhook", id=viewer.query.text("id"))
    return GoTo(back, "The webhook is deleted.")


async def deliveries(viewer: Viewer) -> Outcome:
    which = {"id": viewer.query.text("id"), "state": viewer.query.optional("state")}
    return Show("deliveries", **await viewer.call("list_deliveries", **which, **viewer.paging), which=which)


async def resend(viewer: Viewer) -> Outcome:
    webhook_id = viewer.query.text("id")
    await viewer.call("resend_delivery", id=webhook_id, change_id=viewer.form.text("change_id"))
    return GoTo(viewer.back or viewer.url("/deliveries", id=webhook_id), "It is queued to be sent again.")


ROUTES = [
    page("/webhooks", webhooks),
    action("/webhooks/create", create, ("/webhooks", webhooks)),
    action("/webhooks/delete", delete),
    page("/deliveries", deliveries),
    action("/deliveries/resend", resend),
]
