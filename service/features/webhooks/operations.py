import secrets
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct, structs

from service.adapters.jobs import outbox
from service.adapters.outbound import NotReached
from service.features.changes.showing import MemoryChange, show_change
from service.features.webhooks.delivering import MOST_WEBHOOKS
from service.features.webhooks.signing import secret_of
from service.operations.arguments import Arguments, Name, Page, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.feed import ChangeType, number_in
from service.store.webhooks import (
    DeliveryRow,
    DeliveryState,
    WebhookRow,
    add_webhook,
    find_deliveries,
    load_webhooks,
    newest_deliveries,
    remove_webhook,
    save_deliveries,
)
from tenants.counters import counters_of
from tenants.database.transaction import Transaction
from tenants.errors import Invalid, NotFound
from tenants.tenant import Tenant

_WebhookId = Annotated[Name, about("A webhook's id.")]


class CreateWebhook(Arguments, kw_only=True):
    url: Annotated[str, Meta(max_length=2000, description="Where changes are posted: https, at a public address.")]
    types: Annotated[
        Annotated[list[ChangeType], Meta(min_length=1, max_length=20)] | None, about("Only these. By default, all.")
    ] = None


class OnWebhook(Arguments, kw_only=True):
    id: _WebhookId


class ListDeliveries(Page, kw_only=True):
    id: _WebhookId
    state: DeliveryState | None = None


class ResendDelivery(Arguments, kw_only=True):
    id: _WebhookId
    change_id: Name


class Webhook(Struct):
    id: str
    url: str
    types: list[ChangeType] | None
    created_at: datetime


class NewWebhook(Webhook):
    secret: Annotated[str, about("Verifies the signatures. It is shown this once.")]


class Webhooks(Struct):
    webhooks: list[Webhook]


class Delivery(Struct):
    id: Annotated[str, about("The change's id, which is sent as `webhook-id`.")]
    change: MemoryChange
    state: DeliveryState
    attempts: int
    last_attempt_at: datetime | None
    next_attempt_at: datetime | None
    status: Annotated[int | None, about("The HTTP status of the last answer.")]
    error: str | None


class DeliveryPage(Struct):
    deliveries: list[Delivery]
    next_cursor: str | None


@operation("POST /webhooks", "admin", tool=False, idempotent=False)
async def create_webhook(call: Call, arguments: CreateWebhook) -> NewWebhook:
    """Have every change from now on posted to a URL, at least once, signed as Standard Webhooks has it."""
    try:
        await call.services.outbound.vet(arguments.url)
    except NotReached as reason:
        raise Invalid(f"`url` cannot be used: {reason}.") from None

    def add(tx: Transaction) -> NewWebhook:
        if len(load_webhooks(tx)) >= MOST_WEBHOOKS:
            raise Invalid(f"A tenant has at most {MOST_WEBHOOKS} webhooks. Delete one first.", "limit_exceeded")
        types = arguments.types and list(dict.fromkeys(arguments.types))
        row = WebhookRow(f"wh_{secrets.token_hex(8)}", arguments.url, types, call.now, counters_of(tx).last_change)
        add_webhook(tx, row)
        return NewWebhook(**structs.asdict(_shown(row)), secret=secret_of(call.tenant, row.id))

    return await call.administer(add)


@operation("GET /webhooks", "admin", tool=False)
async def list_webhooks(call: Call, arguments: Arguments) -> Webhooks:
    """List the tenant's webhooks, oldest first, without their secrets."""
    return Webhooks(list(map(_shown, (await call.read(load_webhooks)).values())))


@operation("DELETE /webhooks/{id}", "admin", tool=False, destructive=True)
async def delete_webhook(call: Call, arguments: OnWebhook) -> Webhook:
    """Stop posting to a webhook, and forget its deliveries."""

    def remove(tx: Transaction) -> Webhook:
        row = _find(tx, arguments.id)
        remove_webhook(tx, row.id)
        return _shown(row)

    return await call.administer(remove)


@operation("GET /webhooks/{id}/deliveries", "admin", tool=False)
async def list_deliveries(call: Call, arguments: ListDeliveries) -> DeliveryPage:
    """List a webhook's deliveries, newest first, for as long as their changes are kept."""
    before = None if arguments.cursor is None else number_in(call.tenant, arguments.cursor)
    if arguments.cursor is not None and before is None:
        raise Invalid("`cursor` is not one that this list gave out. Pass `next_cursor` unchanged.")

    def read(tx: Transaction) -> DeliveryPage:
        rows = newest_deliveries(tx, _find(tx, arguments.id).id, arguments.state, before, arguments.limit + 1)
        page = [_delivery(call.tenant, row) for row in rows[: arguments.limit]]
        return DeliveryPage(page, page[-1].id if len(rows) > len(page) else None)

    return await call.read(read)


@operation("POST /webhooks/{id}/deliveries/{change_id}/resend", "admin", tool=False)
async def resend_delivery(call: Call, arguments: ResendDelivery) -> Delivery:
    """Send a change again now, with a fresh set of attempts."""

    def resend(tx: Transaction) -> Delivery:
        webhook = _find(tx, arguments.id)
        found = find_deliveries(tx, webhook.id, [number_in(call.tenant, arguments.change_id) or 0])
        if not found:
            raise NotFound(f"This webhook has no delivery of the change {arguments.change_id!r}.")
        again = structs.replace(found[0], state="pending", attempts=0, next_attempt_at=call.now)
        save_deliveries(tx, webhook.id, [again])
        outbox.enqueue(tx, outbox.WEBHOOK_JOB, [webhook.id], call.now)
        return _delivery(call.tenant, again)

    return await call.administer(resend)


def _find(tx: Transaction, webhook_id: str) -> WebhookRow:
    if (row := load_webhooks(tx).get(webhook_id)) is None:
        raise NotFound(f"There is no webhook with the id {webhook_id!r}.")
    return row


def _shown(row: WebhookRow) -> Webhook:
    return Webhook(row.id, row.url, row.types, row.created_at)


def _delivery(tenant: Tenant, row: DeliveryRow) -> Delivery:
    change = show_change(tenant, row)
    times = row.last_attempt_at, row.next_attempt_at
    return Delivery(change.id, change, row.state, row.attempts, *times, row.status, row.error)


OPERATIONS = [create_webhook, list_webhooks, delete_webhook, list_deliveries, resend_delivery]
