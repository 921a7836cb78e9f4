"""The change feed. Its numbers have no gaps and follow the order of commits, so a cursor is one number."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import BigInteger, Column, Index, Text, func

from service.adapters.jobs import outbox
from service.store.labels import label
from tenants.database.schema import Moment, one_of, tenant_table
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

KEPT_FOR = timedelta(days=30)

ChangeType = Literal[
    "memory.created",
    "memory.updated",
    "memory.archived",
    "memory.superseded",
    "memory.deleted",
    "memory.expired",
    "user.erased",
]

changes = tenant_table(
    "changes",
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False),
    # The owner, by a name that erasure leaves alone: a follower must still hear of it.
    Column("holder", Text, nullable=False),
    Column("memory_id", Text),
    Column("at", Moment, nullable=False),
    Index("changes_by_holder", "tenant_id", "holder", "number"),
    Index("changes_by_time", "tenant_id", "at"),
)


class Announcement(NamedTuple):
    type: ChangeType
    holder: str
    memory_id: str | None


class ChangeRow(Struct, frozen=True):
    number: int
    type: ChangeType
    holder: str
    memory_id: str | None
    at: datetime


def publish(
    tx: Transaction, announced: Sequence[Announcement], at: datetime, numbers: range, webhook_ids: Sequence[str]
) -> None:
    tx.insert(changes, [new._asdict() | {"number": n, "at": at} for new, n in zip(announced, numbers, strict=True)])
    outbox.enqueue_by(tx, outbox.WEBHOOK_JOB, webhook_ids if announced else (), at)


def changes_after(tx: Transaction, number: int, owners: Sequence[str] | None, most: int) -> list[ChangeRow]:
    later = tx.select(changes).where(changes.c.number > number).order_by(changes.c.number).limit(most)
    return tx.rows(ChangeRow, later if owners is None else later.where(one_of(changes.c.holder, owners)))


def oldest_number(tx: Transaction) -> int | None:
    number: int | None = tx.value(tx.select(changes, func.min(changes.c.number)))
    return number


def drop_old_changes(tx: Transaction, now: datetime) -> datetime | None:
    """Only from the start, though replicas' clocks differ, so that no gap opens. Returns when the next is due."""
    old = tx.select(changes, func.max(changes.c.number)).where(changes.c.at < now - KEPT_FOR)
    tx.delete(changes, changes.c.number <= (tx.value(old) or 0))
    oldest: datetime | None = tx.value(tx.select(changes, func.min(changes.c.at)))
    return oldest and oldest + KEPT_FOR


def change_id(tenant: Tenant, number: int) -> str:
    """Unique among tenants, for a receiver that serves several."""
    return f"chg_{label(tenant, 'change')}_{number}"


def number_in(tenant: Tenant, text: str) -> int | None:
    digits = text.rpartition("_")[2]
    if digits.isascii() and digits.isdecimal() and len(digits) < 19 and change_id(tenant, int(digits)) == text:
        return int(digits)
    return None
