"""Storing a chunk's statements. `stated` reads them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from msgspec import Struct, structs

from service.language.ranking.passage import STARTS_IN_ECHO
from service.language.statements.reading import READING_VERSION, Reading
from service.store.change import Change
from service.store.chunks import IndexedRow
from service.store.tables import chunks, statements
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Transaction, replacing

# Below this, a topic's statements are in the order of their time alone, so adding one moves only a few.
_LEAST_FRESHNESS = -12
_MOVED = replacing("freshness")


class _Statement(Struct, order=True):
    said_at: datetime
    chunk_key: int
    start: int
    owner: str
    topic: str
    freshness: int
    stop: int
    sense: bytes


def store_statements(
    tx: Transaction, rows: Sequence[IndexedRow], found: Mapping[int, list[Reading]], in_echo: Iterable[int]
) -> None:
    """A chunk that has gone, changed or been read since `rows` were loaded is left as it is."""
    named = chunks.c.tenant_id == tx.tenant_id, one_of(chunks.c.key, [row.key for row in rows])
    marking = chunks.update().where(*named, chunks.c.read_by < READING_VERSION).values(read_by=READING_VERSION)
    marked = set(map(tuple, tx.all(marking.returning(chunks.c.key, chunks.c.ordinal, chunks.c.text))))
    rows = [row for row in rows if (row.key, row.ordinal, row.text) in marked]
    keys = {row.key for row in rows}
    if changed := {key for key, _, _ in marked} - keys:
        tx.update(chunks, one_of(chunks.c.key, changed), read_by=0)
    if echoing := keys.intersection(in_echo):
        tx.update(chunks, one_of(chunks.c.key, echoing), flags=chunks.c.flags.bitwise_or(STARTS_IN_ECHO))
    if any(row.read_by for row in rows):
        tx.delete(statements, one_of(statements.c.chunk_key, keys))
    new = [
        _Statement(row.created_at, row.key, owner=row.owner, freshness=_LEAST_FRESHNESS, **reading._asdict())
        for row in rows
        for reading in found.get(row.key, ())
    ]
    if new:
        tx.insert(statements, [structs.asdict(statement) for statement in (*_make_room(tx, new), *new)], _MOVED)


def mark_unread(change: Change, keys: Sequence[int]) -> None:
    if keys:
        change.tx.delete(statements, one_of(statements.c.chunk_key, keys))
        cleared = chunks.c.flags.bitwise_and(~STARTS_IN_ECHO)
        change.tx.update(chunks, one_of(chunks.c.key, keys), read_by=0, flags=cleared)
        change.stale_keys.update(keys)


def _make_room(tx: Transaction, new: list[_Statement]) -> list[_Statement]:
    """Gives the new statements their freshness, and returns the older ones on their topics that now have less."""
    stored = tx.rows(
        _Statement,
        tx.select(statements, *columns_of(_Statement, statements)).where(
            one_of(statements.c.owner, {statement.owner for statement in new}),
            one_of(statements.c.topic, {statement.topic for statement in new}),
            statements.c.freshness > _LEAST_FRESHNESS,
        ),
    )
    before = [statement.freshness for statement in stored]
    seen: dict[tuple[str, str], int] = defaultdict(int)
    for statement in sorted([*stored, *new], reverse=True):
        statement.freshness = max(_LEAST_FRESHNESS, -seen[statement.owner, statement.topic])
        seen[statement.owner, statement.topic] += 1
    return [statement for statement, was in zip(stored, before, strict=True) if statement.freshness != was]
