"""Every kind of row that an export holds, each in an order that can be read a page at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Any, Generic, TypeVar

from msgspec import Struct
from sqlalchemy import Column, ColumnElement, Table, Text, cast, exists, func, literal, select, tuple_

from auth.spaces import MemberScope, members, spaces
from service.store.conversations import ConversationRow
from service.store.documents import FileRow
from service.store.ends import unexpired
from service.store.history import EventRow
from service.store.links import LinkRow
from service.store.rows import MemoryRow
from service.store.suppressions import SuppressionRow
from service.store.tables import (
    conversations,
    events,
    files,
    memories,
    relationships,
    suppressions,
    tombstones,
    turn_marks,
)
from service.store.tombstones import TombstoneRow, owner_digest
from service.store.turn_marks import TurnMark
from service.store.values import SHARED
from tenants.counters import find_counters
from tenants.database.transaction import Query, Transaction
from tenants.tenant import Tenant

R = TypeVar("R", bound=Struct)

_PAGE_BYTES = 1024 * 1024


class ErasedTurnRow(TurnMark, frozen=True):
    owner: str
    # The conversation's.
    id: str


class SpaceRow(Struct, frozen=True):
    id: str
    name: str
    created_at: datetime


class MemberRow(Struct, frozen=True):
    space_id: str
    user_id: str
    scopes: list[MemberScope]


class CountedEventRow(EventRow, frozen=True):
    # How many earlier events have the same memories, type and time.
    repeat: int


@dataclass(frozen=True)
class Listing(Generic[R]):
    kind: type[R]
    query: Query
    # Columns that tell the rows apart. Each is a field of `kind`.
    order: Sequence[Column[Any]]
    # For rows that may be large: a page then ends once it has enough bytes.
    size: ColumnElement[Any] | None = None

    def page(self, tx: Transaction, after: R | None, most: int) -> list[R]:
        query = self.query.order_by(*self.order).limit(most)
        if after is not None:
            seen = (literal(getattr(after, column.name), column.type) for column in self.order)
            query = query.where(tuple_(*self.order) > tuple_(*seen))
        if self.size is not None:
            totals = list(accumulate(tx.column(query.with_only_columns(self.size))))
            query = query.limit(1 + bisect_right(totals[:-1], _PAGE_BYTES))
        return tx.rows(self.kind, query)


@dataclass(frozen=True)
class Listings:
    tenant: Tenant
    # None is the whole tenant.
    owner: str | None
    # The tenant's last numbers when the export began. Later memories and conversations are left out.
    newest: int
    newest_conversation: int

    def spaces(self) -> Listing[SpaceRow]:
        return Listing(SpaceRow, select(spaces).where(spaces.c.tenant_id == self.tenant.id), [spaces.c.id])

    def members(self) -> Listing[MemberRow]:
        query = select(members).where(members.c.tenant_id == self.tenant.id)
        return Listing(MemberRow, query, [members.c.space_id, members.c.user_id])

    def tombstones(self) -> Listing[TombstoneRow]:
        query = select(tombstones).where(tombstones.c.tenant_id == self.tenant.id)
        if self.owner is not None:
            query = query.where(tombstones.c.owner_digest == owner_digest(self.tenant, self.owner))
        return Listing(TombstoneRow, query, [tombstones.c.memory_id])

    def suppressions(self) -> Listing[SuppressionRow]:
        order = [suppressions.c.lineage, suppressions.c.digest]
        return self._owned(SuppressionRow, suppressions, select(suppressions), order)

    def conversations(self) -> Listing[ConversationRow]:
        query = select(conversations).where(conversations.c.number <= self.newest_conversation)
        return self._owned(ConversationRow, conversations, query, [conversations.c.id])

    def erased_turns(self) -> Listing[ErasedTurnRow]:
        """The mark of a turn that is still there goes with its memory."""
        marks = select(turn_marks, conversations.c.owner, conversations.c.id).join_from(turn_marks, conversations)
        gone = ~_has_memory(turn_marks, memories.c.place == turn_marks.c.place)
        query = marks.where(conversations.c.number <= self.newest_conversation, gone)
        return self._owned(ErasedTurnRow, conversations, query, [conversations.c.id, turn_marks.c.place])

    def absent_files(self) -> Listing[FileRow]:
        query = select(files).where(~_has_memory(files, memories.c.id == files.c.memory_id))
        return self._owned(FileRow, files, query, [files.c.lineage])

    def memories(self) -> Listing[MemoryRow]:
        query = select(memories).where(memories.c.number <= self.newest, unexpired())
        return self._owned(MemoryRow, memories, query, [memories.c.created_at, memories.c.number], memories.c.size)

    def links(self) -> Listing[LinkRow]:
        ends = (relationships.c.from_memory_id, relationships.c.to_memory_id)
        query = select(relationships).where(*(self._exported(relationships, end) for end in ends))
        return self._owned(LinkRow, relationships, query, [relationships.c.id])

    def events(self, last_event: int) -> Listing[CountedEventRow]:
        earlier = events.alias("earlier")
        same = [earlier.c[name] == events.c[name] for name in ("tenant_id", "memory_id", "at", "event_type")]
        # IS NOT DISTINCT FROM would draw SQLite to the index of `related_id`, which is null for most events.
        same.append(func.coalesce(earlier.c.related_id, "") == func.coalesce(events.c.related_id, ""))
        same.append(earlier.c.number < events.c.number)
        query = select(events, select(func.count()).where(*same).scalar_subquery().label("repeat")).where(
            events.c.number <= last_event,
            self._exported(events, events.c.memory_id),
            events.c.related_id.is_(None) | self._exported(events, events.c.related_id),
        )
        size = func.coalesce(func.length(cast(events.c.detail, Text)), 0)
        return self._owned(CountedEventRow, events, query, [events.c.at, events.c.number], size)

    def _owned(
        self,
        kind: type[R],
        table: Table,
        query: Query,
        order: list[Column[Any]],
        size: ColumnElement[Any] | None = None,
    ) -> Listing[R]:
        query = query.where(table.c.tenant_id == self.tenant.id)
        if self.owner is None:
            return Listing(kind, query, [table.c.owner, *order], size)
        return Listing(kind, query.where(table.c.owner == self.owner), order, size)

    def _exported(self, table: Table, memory_id: ColumnElement[Any]) -> ColumnElement[bool]:
        """A user's export leaves out even the ids of shared memories."""
        mine = [] if self.owner is None else [memories.c.owner == self.owner]
        return _has_memory(table, memories.c.id == memory_id, memories.c.number <= self.newest, *mine)


def last_numbers(tx: Transaction) -> tuple[int, int]:
    """Of memories and events, and of conversations."""
    last_conversation = tx.value(tx.select(conversations, func.max(conversations.c.number)))
    counters = find_counters(tx)
    return counters.last_number if counters else 0, last_conversation or 0


def all_owners(tx: Transaction) -> set[str]:
    tables = (memories, conversations, suppressions, files)
    return {SHARED}.union(*(tx.column(tx.select(table, table.c.owner).distinct()) for table in tables))


def salt_in_use(tx: Transaction) -> bool:
    """Whether any derived user, derived conversation or hash of a file depends on the tenant's identity salt."""
    uses = (
        (memories, memories.c.owner.startswith("derived-")),
        (conversations, conversations.c.owner.startswith("derived-") | conversations.c.id.startswith("conversation-")),
        (files, files.c.digest.is_not(None)),
    )
    return any(tx.first(tx.select(table, table.c.owner).where(used).limit(1)) is not None for table, used in uses)


def _has_memory(beside: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(memories.c.tenant_id == beside.c.tenant_id, *conditions, unexpired())
