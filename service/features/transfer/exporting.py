"""Writing an export, a page at a time. Each page is a short transaction of its own."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Table, Text, cast, exists, func, literal, select, tuple_

from auth.access import check_state
from service.features.documents.tables import files
from service.features.transfer import format
from service.features.transfer.identities import salt_in_use
from service.operations.call import Call
from service.store.conversations import turn_of
from service.store.editing import lineage
from service.store.labels import label
from service.store.links import relationships
from service.store.tables import (
    SHARED,
    chunks,
    conversations,
    derivations,
    events,
    memories,
    suppressions,
    tombstones,
    turn_marks,
)
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Record, Transaction
from tenants.registry import find_tenant, tenants

P = TypeVar("P", bound=format.Part)

_PAGE_ROWS = 200
_PAGE_BYTES = 1024 * 1024

_Build = Callable[[Transaction, Sequence[Record]], list[Any]]


class Export:
    """Of one user, or with None of the whole tenant. It holds the memories that were there when it began."""

    def __init__(self, call: Call, user_id: str | None) -> None:
        self._call = call
        self._user_id = user_id
        self._newest = 0

    async def lines(self) -> AsyncIterator[bytes]:
        call, encoder, count = self._call, msgspec.json.Encoder(), 0
        self._newest = await call.read(_last_number)
        salted = self._user_id is None and await call.read(salt_in_use)
        header = format.Header(
            format=format.FORMAT,
            version=format.VERSION,
            extent="tenant" if self._user_id is None else "user",
            exported_at=call.now,
            user_id=self._user_id,
            identity_salt=call.tenant.identity_salt.hex() if salted else None,
        )
        yield encoder.encode_lines([header])
        for section in (self._deletions, self._traces, self._memories, self._ties):
            async for page in section():
                count += len(page)
                yield encoder.encode_lines(page)
        yield encoder.encode_lines([format.End(count=count)])

    async def _deletions(self) -> AsyncIterator[list[Any]]:
        """A deletion names its owner by a hash, so one of a user who has nothing left goes out with no owner."""
        digest_of = partial(label, self._call.tenant, "owner")
        owners: dict[str, str] = {}
        mine = []
        if self._user_id is None:
            owners = await self._call.read(lambda tx: {digest_of(one): one for one in _all_owners(tx)})
        else:
            mine = [tombstones.c.owner_digest == digest_of(self._user_id)]

        def build(_: Transaction, rows: Sequence[Record]) -> list[Any]:
            return [format.Deletion(owner=owners.get(row.owner_digest), memory_id=row.memory_id) for row in rows]

        async for page in self._pages(select(tombstones).where(*mine), tombstones, [tombstones.c.memory_id], build):
            yield page

    async def _traces(self) -> AsyncIterator[list[Any]]:
        """Hashes, which hold no text. The mark of a turn or a file that is still there goes with its memory."""
        known = conversations.c.number <= self._newest
        marks = select(turn_marks, conversations.c.owner, conversations.c.id).join_from(turn_marks, conversations)
        marks = marks.where(known, turn_marks.c.erased, ~_memory(turn_marks, memories.c.place == turn_marks.c.place))
        absent = select(files).where(~_memory(files, memories.c.id == files.c.memory_id))
        sections: list[tuple[Query, Table, list[Any], Callable[[Record], Any]]] = [
            (
                select(suppressions),
                suppressions,
                [suppressions.c.lineage, suppressions.c.digest],
                lambda row: self._entry(format.Suppression, row, key=row.key.hex()),
            ),
            (
                select(conversations).where(known),
                conversations,
                [conversations.c.id],
                lambda row: self._entry(format.Conversation, row, key=row.key.hex()),
            ),
            (
                marks,
                conversations,
                [conversations.c.id, turn_marks.c.place],
                lambda row: self._entry(format.ErasedTurn, row, conversation_id=row.id, turn=_turn(row)),
            ),
            (
                absent,
                files,
                [files.c.lineage],
                lambda row: self._entry(format.AbsentFile, row, file=_part(format.File, row)),
            ),
        ]
        for query, table, keys, line_of in sections:
            async for page in self._pages(query, table, keys, _each(line_of)):
                yield page

    def _memories(self) -> AsyncIterator[list[Any]]:
        query = select(memories).where(memories.c.number <= self._newest)
        keys = [memories.c.created_at, memories.c.number]
        return self._pages(query, memories, keys, self._memory_lines, memories.c.size)

    def _memory_lines(self, tx: Transaction, rows: Sequence[Record]) -> list[Any]:
        ids = [row.id for row in rows]

        def grouped(table: Table, by: str, value: str) -> dict[str, list[str]]:
            found = defaultdict(list)
            for key, one in tx.all(tx.select(table, table.c[by], table.c[value]).where(one_of(table.c[by], ids))):
                found[key].append(one)
            return found

        ties = {
            "supersedes": grouped(memories, "superseded_by", "id"),
            "derived_from": grouped(derivations, "memory_id", "source_id"),
            "source_of": grouped(derivations, "source_id", "memory_id"),
        }
        parts = tx.all(tx.select(chunks).where(one_of(chunks.c.memory_id, ids)))
        placed = one_of(turn_marks.c.place, [row.place for row in rows if row.place])
        turns = {mark.place: _turn(mark) for mark in tx.all(tx.select(turn_marks).where(placed))}
        taken = tx.all(tx.select(files).where(one_of(files.c.memory_id, ids)))
        file_of = {one.memory_id: _part(format.File, one) for one in taken}
        lineages = {row.id: lineage(row.id, row.source, row.path) for row in rows}
        of = (suppressions.c.owner, suppressions.c.lineage)
        counts = tx.select(suppressions, *of, func.count()).group_by(*of)
        counts = counts.where(one_of(of[0], {row.owner for row in rows}), one_of(of[1], lineages.values()))
        suppressed = {(owner, one): count for owner, one, count in tx.all(counts)}

        def assemble() -> list[Any]:
            passages = defaultdict(list)
            for part in sorted(parts, key=lambda part: part.ordinal):
                passages[part.memory_id].append(_part(format.Passage, part))
            return [
                self._entry(
                    format.Memory,
                    row,
                    **{name: sorted(found[row.id]) for name, found in ties.items()},
                    turn=turns.get(row.place),
                    file=file_of.get(row.id),
                    suppressions=suppressed.get((row.owner, lineages[row.id]), 0),
                    chunks=passages[row.id],
                )
                for row in rows
            ]

        return tx.compute(assemble)

    async def _ties(self) -> AsyncIterator[list[Any]]:
        ends = (relationships.c.from_memory_id, relationships.c.to_memory_id)
        links = select(relationships).where(*(self._exported(relationships, end) for end in ends))
        line_of = partial(self._entry, format.Relationship)
        async for page in self._pages(links, relationships, [relationships.c.id], _each(line_of)):
            yield page

        earlier = events.alias("earlier")
        same = [earlier.c[name] == events.c[name] for name in ("tenant_id", "memory_id", "at", "event_type")]
        # IS NOT DISTINCT FROM would draw SQLite to the index of `related_id`, which is null for most events.
        same.append(func.coalesce(earlier.c.related_id, "") == func.coalesce(events.c.related_id, ""))
        same.append(earlier.c.number < events.c.number)
        history = select(events, select(func.count()).where(*same).scalar_subquery().label("repeat")).where(
            # Read anew, so that a memory that was edited meanwhile does not go out without its earlier text.
            events.c.number <= await self._call.read(_last_number),
            self._exported(events, events.c.memory_id),
            events.c.related_id.is_(None) | self._exported(events, events.c.related_id),
        )
        size = func.coalesce(func.length(cast(events.c.detail, Text)), 0)
        async for page in self._pages(history, events, [events.c.at, events.c.number], _each(self._event), size):
            yield page

    def _event(self, row: Record) -> format.Event:
        detail = row.detail
        if detail is not None and "previous" in detail:
            previous = {"text" if name == "content" else name: one for name, one in detail["previous"].items()}
            detail = detail | {"previous": format.Previous(**previous)}
        return self._entry(format.Event, row, detail=None if detail is None else format.Detail(**detail))

    def _exported(self, table: Table, memory_id: ColumnElement[Any]) -> ColumnElement[bool]:
        """A user's export leaves out even the ids of shared memories."""
        mine = [] if self._user_id is None else [memories.c.owner == self._user_id]
        return _memory(table, memories.c.id == memory_id, memories.c.number <= self._newest, *mine)

    def _entry(self, kind: type[P], row: Record, **values: Any) -> P:
        return _part(kind, row, owner=row.owner if self._user_id is None else None, **values)

    async def _pages(
        self, query: Query, table: Table, keys: list[Any], build: _Build, size: ColumnElement[Any] | None = None
    ) -> AsyncIterator[list[Any]]:
        tenant = self._call.tenant
        query = query.where(table.c.tenant_id == tenant.id)
        if "owner" in table.c:
            if self._user_id is None:
                keys = [table.c.owner, *keys]
            else:
                query = query.where(table.c.owner == self._user_id)

        def read(rest: Query, tx: Transaction) -> tuple[list[Any], list[Any]]:
            now = find_tenant(tx)
            check_state(now if now and now.secret == tenant.secret else None)
            if size is not None:
                totals = accumulate(tx.column(rest.with_only_columns(size)))
                rest = rest.limit(1 + sum(total <= _PAGE_BYTES for total in list(totals)[:-1]))
            rows = tx.all(rest)
            if not rows:
                return [], []
            return build(tx, rows), [literal(rows[-1]._mapping[key], key.type) for key in keys]

        first = following = query.order_by(*keys).limit(_PAGE_ROWS)
        while True:
            page, last = await self._call.read(partial(read, following))
            if not page:
                return
            yield page
            following = first.where(tuple_(*keys) > tuple_(*last))


def _part(kind: type[P], row: Record, **values: Any) -> P:
    columns = row._mapping
    return kind(**{name: columns[name] for name in kind.__struct_fields__ if name in columns} | values)


def _each(line_of: Callable[[Record], Any]) -> _Build:
    return lambda _, rows: [line_of(row) for row in rows]


def _turn(mark: Record) -> format.Turn:
    return _part(format.Turn, mark, position=turn_of(mark.place))


def _memory(beside: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(memories.c.tenant_id == beside.c.tenant_id, *conditions)


def _last_number(tx: Transaction) -> int:
    return int(tx.value(select(tenants.c.last_number).where(tenants.c.id == tx.tenant_id)) or 0)


def _all_owners(tx: Transaction) -> Iterable[str]:
    tables = (memories, conversations, suppressions, files)
    return {SHARED}.union(*(tx.column(tx.select(table, table.c.owner).distinct()) for table in tables))
