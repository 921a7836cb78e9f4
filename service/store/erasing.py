"""Erasing memories for good, with all that was derived from them."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement

from service.store.change import Change
from service.store.derivations import derived_only_from, drop_heirs, heirs_of, sources_of
from service.store.documents import Source
from service.store.ends import unexpired
from service.store.feed import ChangeType
from service.store.memories import predecessors_of
from service.store.rows import MemoryRow
from service.store.selection import Selection
from service.store.states import mark_stale
from service.store.tables import events, memories, relationships, turn_marks
from service.store.tombstones import TombstoneRow, add_tombstones, owner_digest
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

_ERASED_AT_ONCE = 2000


def erase_memories(change: Change, ids: Sequence[str], announced_as: ChangeType | None = "memory.deleted") -> int:
    """Erase these and the facts derived from them alone, with history, links and vectors. Returns how many."""
    tx = change.tx
    change.write_events()
    doomed = [*ids, *derived_only_from(tx, ids)]
    mark_stale(change, doomed)
    drop_heirs(change, doomed)
    gone = tx.all(
        memories.delete()
        .where(memories.c.tenant_id == tx.tenant_id, one_of(memories.c.id, doomed))
        .returning(memories.c.id, memories.c.owner, memories.c.place, memories.c.size, memories.c.history_size)
    )
    for owner in {row.owner for row in gone}:
        tx.hold(owner)
    tx.update(memories, one_of(memories.c.superseded_by, doomed), superseded_by=None)
    tx.update(turn_marks, one_of(turn_marks.c.place, [row.place for row in gone if row.place]), erased=True)
    add_tombstones(tx, [TombstoneRow(row.id, owner_digest(change.tenant, row.owner)) for row in gone])
    change.touched.update(dict.fromkeys(row.id for row in gone))
    for row in gone:
        if announced_as is not None:
            change.announce(announced_as, row.owner, row.id)
    change.added_memories -= len(gone)
    change.added_bytes -= sum(row.size + row.history_size for row in gone)
    change.erased_text = True
    return len(gone)


def erase_matching(change: Change, selection: Selection) -> int:
    return erase_where(change, *selection.conditions())


def erase_where(
    change: Change, *conditions: ColumnElement[bool], announced_as: ChangeType | None = "memory.deleted"
) -> int:
    """A bounded number at a time. Returns how many went."""
    some, count = change.tx.select(memories, memories.c.id).where(*conditions).limit(_ERASED_AT_ONCE), 0
    while ids := change.tx.column(some):
        count += erase_memories(change, ids, announced_as)
    return count


def erase_expired(change: Change, ids: Sequence[str]) -> None:
    erase_where(change, one_of(memories.c.id, ids), ~unexpired(), announced_as="memory.expired")


def free_path(change: Change, source: Source, path: str) -> None:
    """An expired document holds its path until it is erased."""
    there = memories.c.owner == source.owner, memories.c.source == source.name, memories.c.path == path
    erase_where(change, *there, ~unexpired(), announced_as="memory.expired")


def erase_traces(change: Change, row: MemoryRow) -> None:
    """Of a memory that stays though some of its text has gone: all that may quote that text."""
    tx = change.tx
    tx.update(events, events.c.memory_id == row.id, detail=None)
    tx.update(events, events.c.related_id == row.id, detail=None)
    tx.update(turn_marks, turn_marks.c.place == (row.place or 0), erased=True)
    for end in (relationships.c.from_memory_id, relationships.c.to_memory_id):
        tx.update(relationships, end == row.id, context=None)
    erase_memories(change, derived_only_from(tx, [row.id]))
    # What is left of it may no longer support a fact.
    drop_heirs(change, [row.id])


def may_repeat(tx: Transaction, rows: Sequence[MemoryRow]) -> list[str]:
    """Other memories that may say what these do: their sources, what was drawn from them, and their other versions."""
    ids = [row.id for row in rows]
    kin = {row.superseded_by for row in rows if row.superseded_by}
    for tied in (sources_of(tx, ids), heirs_of(tx, ids), predecessors_of(tx, ids)):
        kin.update(*tied.values())
    return sorted(kin - {*ids, *derived_only_from(tx, ids)})
