"""The two ways in which text leaves for good: erasing a memory, and suppressing one of its chunks."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement

from service.language.text.chunking import Chunk, sections_of
from service.language.text.headings import hide_headings, title_without
from service.language.text.units import pieces, plain, units
from service.store.change import Change
from service.store.derivations import derived_only_from, drop_heirs, heirs_of, sources_of
from service.store.documents import Source
from service.store.editing import apply_edit, load_stored, plan_edit
from service.store.ends import unexpired
from service.store.feed import ChangeType
from service.store.memories import predecessors_of
from service.store.rows import ChunkRow, MemoryRow
from service.store.selection import Selection
from service.store.states import mark_stale
from service.store.suppressions import SuppressionRow, add_suppressions, lineage
from service.store.tables import events, memories, relationships, turn_marks
from service.store.tombstones import TombstoneRow, add_tombstones, owner_digest
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction
from tenants.hashing import keyed_hash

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


def suppress_chunk(change: Change, row: MemoryRow, chunk: ChunkRow) -> None:
    """Erase the chunk's text, and keep hashes of its paragraphs so that no later edit brings them back."""
    tx = change.tx
    before = load_stored(tx, row)
    others = [part for part in before.chunks if part.key != chunk.key]
    of_lineage = lineage(row.id, row.source, row.path)
    key = bytes.fromhex(keyed_hash(change.tenant.secret, "suppression", row.owner, of_lineage))
    digests = {keyed_hash(key, text) for text in tx.compute(lambda: _to_suppress(chunk.text, others))}
    add_suppressions(tx, [SuppressionRow(row.owner, of_lineage, digest, key) for digest in digests])
    before.suppressed.setdefault(key, set()).update(digests)

    sections = hide_headings(sections_of(others), chunk.text)
    # A summary or an earlier version may say the same in other words, which no hash would catch.
    title = title_without(row.title, chunk.text, sections)
    edit = tx.compute(lambda: plan_edit(change.tenant, before, {"summary": None, "title": title}, sections))
    if not edit.after.chunks:
        erase_memories(change, [row.id])
        return
    apply_edit(change, edit, keep_history=False)
    tx.update(events, events.c.memory_id == row.id, detail=None)
    tx.update(events, events.c.related_id == row.id, detail=None)
    tx.update(turn_marks, turn_marks.c.place == (row.place or 0), erased=True)
    for end in (relationships.c.from_memory_id, relationships.c.to_memory_id):
        tx.update(relationships, end == row.id, context=None)
    erase_memories(change, derived_only_from(tx, [row.id]))
    # What is left of it may no longer support a fact.
    drop_heirs(change, [row.id])
    change.record("suppressed", row.owner, row.id)


def _to_suppress(text: str, others: Sequence[Chunk]) -> set[str]:
    """Its paragraphs, and also their sentences and lines, since a chunk may hold only part of a paragraph.

    A sentence that the memory has elsewhere too is left, as it was not asked to go from there.
    """
    elsewhere = {piece for part in others for piece in pieces(part.text)}
    return ({plain(unit) for unit, _ in units(text)} | (set(pieces(text)) - elsewhere)) - {""}


def may_repeat(tx: Transaction, rows: Sequence[MemoryRow]) -> list[str]:
    """Other memories that may say what these do: their sources, what was drawn from them, and their other versions."""
    ids = [row.id for row in rows]
    kin = {row.superseded_by for row in rows if row.superseded_by}
    for tied in (sources_of(tx, ids), heirs_of(tx, ids), predecessors_of(tx, ids)):
        kin.update(*tied.values())
    return sorted(kin - {*ids, *derived_only_from(tx, ids)})
