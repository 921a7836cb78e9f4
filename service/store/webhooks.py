"""A tenant's webhooks, and how each change's delivery to each of them stands."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Index, Integer, Text, func

from service.store.feed import ChangeRow, ChangeType, changes, changes_after
from tenants.database.schema import Json, Moment, columns_of, tenant_table
from tenants.database.transaction import Query, Transaction, replacing
from tenants.registry import update_tenant

DeliveryState = Literal["pending", "delivered", "failed"]

_QUEUED_AT_ONCE = 500

webhooks = tenant_table(
    "webhooks",
    Column("id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("types", Json),
    Column("created_at", Moment, nullable=False),
    # The last change that has been given a delivery, or passed over for its type.
    Column("queued_to", BigInteger, nullable=False),
)

deliveries = tenant_table(
    "deliveries",
    Column("webhook_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("last_attempt_at", Moment),
    Column("next_attempt_at", Moment),
    Column("status", Integer),
    Column("error", Text),
    ForeignKeyConstraint(["tenant_id", "webhook_id"], ["webhooks.tenant_id", "webhooks.id"], ondelete="CASCADE"),
    ForeignKeyConstraint(["tenant_id", "number"], ["changes.tenant_id", "changes.number"], ondelete="CASCADE"),
    Index("deliveries_by_change", "tenant_id", "number"),
    Index("deliveries_due", "tenant_id", "webhook_id", "next_attempt_at", "number"),
)
_OUTCOME = [column.name for column in deliveries.c if not column.primary_key]
_WITH_OUTCOME = replacing(*_OUTCOME)


class WebhookRow(Struct, frozen=True):
    id: str
    url: str
    # None is every type.
    types: list[ChangeType] | None
    created_at: datetime
    queued_to: int


class DeliveryRow(ChangeRow, frozen=True):
    state: DeliveryState = "pending"
    attempts: int = 0
    last_attempt_at: datetime | None = None
    next_attempt_at: datetime | None = None
    status: int | None = None
    error: str | None = None


def load_webhooks(tx: Transaction) -> dict[str, WebhookRow]:
    oldest_first = tx.select(webhooks).order_by(webhooks.c.created_at, webhooks.c.id)
    return {row.id: row for row in tx.rows(WebhookRow, oldest_first)}


def add_webhook(tx: Transaction, row: WebhookRow) -> None:
    tx.insert(webhooks, [structs.asdict(row)])
    update_tenant(tx, webhook_ids=list(load_webhooks(tx)))


def remove_webhook(tx: Transaction, webhook_id: str) -> None:
    tx.delete(webhooks, webhooks.c.id == webhook_id)
    update_tenant(tx, webhook_ids=list(load_webhooks(tx)))


def queue_deliveries(tx: Transaction, webhook: WebhookRow, now: datetime) -> bool:
    """For the changes that have none yet. Returns whether more may be left."""
    if new := changes_after(tx, webhook.queued_to, None, _QUEUED_AT_ONCE):
        wanted = [row for row in new if webhook.types is None or row.type in webhook.types]
        save_deliveries(tx, webhook.id, [DeliveryRow(**structs.asdict(row), next_attempt_at=now) for row in wanted])
        tx.update(webhooks, webhooks.c.id == webhook.id, queued_to=new[-1].number)
    return len(new) == _QUEUED_AT_ONCE


def save_deliveries(tx: Transaction, webhook_id: str, rows: Sequence[DeliveryRow]) -> None:
    values = [{name: getattr(row, name) for name in ("number", *_OUTCOME)} | {"webhook_id": webhook_id} for row in rows]
    tx.insert(deliveries, values, _WITH_OUTCOME)


def due_deliveries(tx: Transaction, webhook_id: str, now: datetime, most: int) -> list[DeliveryRow]:
    due = _of(tx, webhook_id).where(deliveries.c.next_attempt_at <= now)
    return tx.rows(DeliveryRow, due.order_by(deliveries.c.next_attempt_at, deliveries.c.number).limit(most))


def find_deliveries(tx: Transaction, webhook_id: str, numbers: Sequence[int]) -> list[DeliveryRow]:
    return tx.rows(DeliveryRow, _of(tx, webhook_id).where(deliveries.c.number.in_(numbers)))


def newest_deliveries(
    tx: Transaction, webhook_id: str, state: DeliveryState | None, before: int | None, most: int
) -> list[DeliveryRow]:
    query = _of(tx, webhook_id).order_by(deliveries.c.number.desc()).limit(most)
    if state is not None:
        query = query.where(deliveries.c.state == state)
    return tx.rows(DeliveryRow, query if before is None else query.where(deliveries.c.number < before))


def next_attempt(tx: Transaction, webhook_id: str) -> datetime | None:
    soonest = tx.select(deliveries, func.min(deliveries.c.next_attempt_at))
    at: datetime | None = tx.value(soonest.where(deliveries.c.webhook_id == webhook_id))
    return at


def _of(tx: Transaction, webhook_id: str) -> Query:
    with_change = tx.select(deliveries, *columns_of(DeliveryRow, deliveries, changes)).join(changes)
    return with_change.where(deliveries.c.webhook_id == webhook_id)
