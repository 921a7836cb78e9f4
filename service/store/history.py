"""Reading what happened to memories. `Change.record` writes it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Any

from msgspec import Struct
from sqlalchemy import Text, exists, func, type_coerce

from service.store.change import Change
from service.store.ends import unexpired
from service.store.paging import page_by_time
from service.store.selection import carries
from service.store.tables import events, memories
from service.store.values import EventType
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Transaction

# A page ends early once its events hold this much earlier text, as those of a large document do.
_MOST_CHARACTERS_A_PAGE = 2_000_000
_LENGTH = func.coalesce(func.length(type_coerce(events.c.detail, Text)), 0).label("length")
# Its memory, its related memory, its type and its time.
EventKey = tuple[str, str | None, EventType, datetime]


class _Length(Struct, frozen=True):
    at: datetime
    number: int
    length: int


class EventRow(Struct, frozen=True):
    number: int
    owner: str
    memory_id: str
    related_id: str | None
    event_type: EventType
    at: datetime
    detail: dict[str, Any] | None
    author: str | None


@dataclass(frozen=True, slots=True)
class EventFilter:
    since: datetime
    # None is every owner.
    owners: tuple[str, ...] | None
    # The event's memory must carry a label out of each group.
    labels: Sequence[Sequence[str]]
    event_type: EventType | None
    # At either end of the event.
    memory_id: str | None


def page_of_events(
    tx: Transaction, wanted: EventFilter, cursor: str | None, limit: int
) -> tuple[list[EventRow], str | None]:
    of_memory = (memories.c.tenant_id == events.c.tenant_id) & (memories.c.id == events.c.memory_id)
    other = memories.alias("other")
    other_expired = exists().where(
        other.c.tenant_id == tx.tenant_id, other.c.id == events.c.related_id, ~unexpired(other)
    )
    query = tx.select(events).join(memories, of_memory).where(unexpired(), ~other_expired)
    query = query.where(events.c.at >= wanted.since, *carries(memories.c.labels, wanted.labels))
    if wanted.event_type is not None:
        query = query.where(events.c.event_type == wanted.event_type)
    if wanted.memory_id is not None:
        query = query.where((events.c.memory_id == wanted.memory_id) | (events.c.related_id == wanted.memory_id))
    if wanted.owners is not None:
        query = query.where(events.c.owner.in_(wanted.owners))
    order = events.c.at, events.c.number
    lengths, _ = page_by_time(tx, _Length, query.with_only_columns(*order, _LENGTH), order, cursor, limit)
    fitting = bisect_right(list(accumulate(row.length for row in lengths)), _MOST_CHARACTERS_A_PAGE)
    return page_by_time(tx, EventRow, query, order, cursor, min(limit, fitting + 1))


def events_of_type(tx: Transaction, memory_ids: Iterable[str], event_type: EventType) -> list[EventRow]:
    return tx.rows(EventRow, _of_memories(tx, memory_ids).where(events.c.event_type == event_type))


def count_events_at(tx: Transaction, memory_ids: Iterable[str], times: Collection[datetime]) -> Counter[EventKey]:
    """It reads none of their earlier text: a large document's is in many events of one time."""
    alike = events.c.memory_id, events.c.related_id, events.c.event_type, events.c.at
    found = _of_memories(tx, memory_ids).where(events.c.at.in_(times)).with_only_columns(*alike)
    return Counter(map(tuple, tx.all(found)))


def has_history(tx: Transaction, memory_id: str) -> bool:
    return tx.first(tx.select(events, events.c.number).where(events.c.memory_id == memory_id).limit(1)) is not None


def add_history_sizes(change: Change, sizes: Mapping[str, int]) -> None:
    """Count earlier versions that came by import against their memories, and against the quota."""
    for memory_id, size in sizes.items():
        change.tx.update(memories, memories.c.id == memory_id, history_size=memories.c.history_size + size)
        change.added_bytes += size


def _of_memories(tx: Transaction, memory_ids: Iterable[str]) -> Query:
    return tx.select(events).where(one_of(events.c.memory_id, memory_ids))
