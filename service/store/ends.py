"""When each memory expires. That is worked out as it is written, so a read only compares one column with the time."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, FromClause, case, func, literal, select, type_coerce

from service.adapters.jobs import outbox
from service.store.tables import derivations, memories
from service.store.values import Form
from tenants.database.schema import one_of
from tenants.database.transaction import NOW, Transaction
from tenants.tenant import Retention

_NEVER = literal(2**62, BigInteger)
_DAY_MICROS = 86_400_000_000
# How many steps from a source its end is passed on. Erasing the source takes the rest with it.
_MOST_STEPS = 20


def unexpired(table: FromClause = memories) -> ColumnElement[bool]:
    # As an expression, so that no planner starts from the index of ends.
    return func.coalesce(table.c.kept_until > NOW, True)


def own_end(
    retention: Retention, form: Form, since: datetime, pinned: bool, expires_at: datetime | None
) -> datetime | None:
    """For a new memory, which has no sources yet."""
    days = None if pinned else getattr(retention, form)
    return min(filter(None, (expires_at, days and since + timedelta(days))), default=None)


def settle_ends(tx: Transaction, retention: Retention, ids: Collection[str] | None) -> None:
    """Of these memories, or of all, and of what was drawn from them. What has expired stays so."""
    end, mine = _end(tx, retention), memories.c.tenant_id == tx.tenant_id
    movable = func.coalesce(memories.c.kept_until > tx.now, True) & memories.c.kept_until.is_distinct_from(end)
    settling = memories.update().where(mine, movable).values(kept_until=end)
    heirs = tx.select(derivations, derivations.c.memory_id)
    if ids is None:
        tx.run(settling)
        ids = tx.column(heirs.distinct())
    for _ in range(_MOST_STEPS):
        if not (moved := ids and tx.column(settling.where(one_of(memories.c.id, ids)).returning(memories.c.id))):
            return
        ids = tx.column(heirs.where(one_of(derivations.c.source_id, moved)))


def next_end(tx: Transaction) -> datetime | None:
    ending = tx.select(memories, memories.c.kept_until).where(memories.c.kept_until.is_not(None))
    at: datetime | None = tx.value(ending.order_by(memories.c.kept_until).limit(1))
    return at


def plan_expiry(tx: Transaction, at: datetime | None) -> None:
    if at is not None:
        outbox.enqueue_by(tx, outbox.EXPIRY_JOB, ["due"], at)


def expired_by_owner(tx: Transaction, most: int) -> dict[str, list[str]]:
    """Ids, those that expired first."""
    due = tx.select(memories, memories.c.owner, memories.c.id).where(memories.c.kept_until <= tx.now)
    found: dict[str, list[str]] = {}
    for owner, memory_id in tx.all(due.order_by(memories.c.kept_until).limit(most)):
        found.setdefault(owner, []).append(memory_id)
    return found


def _end(tx: Transaction, retention: Retention) -> ColumnElement[Any]:
    source = memories.alias("source")
    of_sources = (
        select(func.max(func.coalesce(_micros(source.c.kept_until), _NEVER)))
        .join_from(derivations, source, (source.c.tenant_id == tx.tenant_id) & (source.c.id == derivations.c.source_id))
        .where(derivations.c.tenant_id == tx.tenant_id, derivations.c.memory_id == memories.c.id)
        .correlate(memories)
    )
    since = _micros(func.coalesce(memories.c.renewed_at, memories.c.created_at))
    spans = [(form, days) for form in retention.__struct_fields__ if (days := getattr(retention, form))]
    retained = [
        case((~memories.c.pinned & (memories.c.form == form), since + literal(days * _DAY_MICROS, BigInteger)))
        for form, days in spans
    ]
    ends = (_micros(memories.c.expires_at), of_sources.scalar_subquery(), *retained)
    least = func.min if tx.connection.dialect.name == "sqlite" else func.least
    return func.nullif(least(*(func.coalesce(end, _NEVER) for end in ends)), _NEVER, type_=memories.c.kept_until.type)


def _micros(moment: ColumnElement[Any]) -> ColumnElement[int]:
    return type_coerce(moment, BigInteger)
