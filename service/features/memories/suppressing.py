"""Erasing one chunk's text, and keeping hashes of its paragraphs so that no later edit brings them back."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct, structs

from service.adapters.spool import Spool
from service.language.text.chunking import Chunk, Section, chunk_in_passes, sections_in
from service.language.text.headings import title_without, with_headings_hidden
from service.language.text.units import pieces, plain, units
from service.operations.call import Call
from service.store.change import Change
from service.store.editing import Edit, Stored, apply_edit, plan_edit, without_suppressed
from service.store.erasing import erase_memories, erase_traces, may_repeat
from service.store.large_edits import LARGE_BYTES, LargeEdit, Overtaken, apply_large_edit, plan_large_edit
from service.store.packed_chunks import read_chunks
from service.store.reach import find_chunk_to_change
from service.store.rows import ChunkRow, MemoryRow
from service.store.suppressions import Hashes, SuppressionRow, add_suppressions, lineage, suppressions_of
from tenants.database.transaction import Transaction
from tenants.hashing import keyed_hash
from tenants.pacing import give_way, in_thread
from tenants.tenant import Tenant


class _Before(Struct):
    row: MemoryRow
    chunk: ChunkRow
    chunks: Spool[Chunk]
    suppressed: Hashes

    def still_holds(self, tx: Transaction, row: MemoryRow) -> bool:
        return row.revision == self.row.revision and suppressions_of(tx, row) == self.suppressed


class _Plan(Struct):
    before: _Before
    hashes: list[SuppressionRow]
    # None if nothing is left of the memory.
    edit: Edit | LargeEdit | None


async def suppress_chunk(call: Call, chunk_id: str) -> list[str]:
    """Returns the other memories that may say the same."""

    def find(tx: Transaction) -> tuple[MemoryRow, ChunkRow]:
        return find_chunk_to_change(tx, call.access.reach, chunk_id)

    def store(plan: _Plan | None, change: Change) -> list[str]:
        tx = change.tx
        row, chunk = find(tx)
        if not _is_large(row):
            plan = tx.compute(partial(_plan, change.tenant, _load(tx, row, chunk)))
        elif plan is None or not plan.before.still_holds(tx, row):
            raise Overtaken
        kin = may_repeat(tx, [row])
        _apply(change, plan)
        return kin

    plan = None
    while True:
        try:
            return await call.commit(partial(store, plan), list[str])
        except Overtaken:
            # Planning takes seconds for a large document, and other writes would wait for it.
            before = await call.read(lambda tx: _load(tx, *find(tx)))
            plan = await in_thread(partial(_plan, call.tenant, before))


def _is_large(row: MemoryRow) -> bool:
    return row.form == "document" and row.size > LARGE_BYTES


def _load(tx: Transaction, row: MemoryRow, chunk: ChunkRow) -> _Before:
    return _Before(row, chunk, Spool(Chunk, read_chunks(tx, row.id)), suppressions_of(tx, row))


def _plan(tenant: Tenant, before: _Before) -> _Plan:
    row, text = before.row, before.chunk.text

    def others() -> Iterator[Chunk]:
        for part in before.chunks:
            give_way()
            if part.key != before.chunk.key:
                yield part

    of_lineage = lineage(row.id, row.source, row.path)
    key = bytes.fromhex(keyed_hash(tenant.secret, "suppression", row.owner, of_lineage))
    digests = {keyed_hash(key, piece) for piece in _to_suppress(text, others())}
    hashes = [SuppressionRow(row.owner, of_lineage, digest, key) for digest in digests]
    suppressed = before.suppressed | {key: digests | before.suppressed.get(key, set())}

    sections = Spool(Section, with_headings_hidden(Spool(Section, sections_in(others())), text))
    # A summary may say the same in other words, which no hash would catch.
    values = {"summary": None, "title": title_without(row.title, text, sections)}
    if not _is_large(row):
        edit = plan_edit(tenant, Stored(row, list(before.chunks), suppressed), values, sections)
        return _Plan(before, hashes, _no_larger(edit) if edit.after.chunks else None)
    cut = chunk_in_passes(without_suppressed(sections, suppressed), before.chunks, partial(Spool, Chunk))
    if not (parts := Spool(Chunk, cut)):
        return _Plan(before, hashes, None)
    large = plan_large_edit(tenant, Stored(row, [], suppressed), before.chunks, values, parts)
    return _Plan(before, hashes, structs.replace(large, edit=_no_larger(large.edit)))


def _no_larger(edit: Edit) -> Edit:
    """Earlier releases counted no headings, and forgetting must not run into the quota for their sake."""
    worked_out = structs.replace(edit.after.worked_out, size=min(edit.after.worked_out.size, edit.before.row.size))
    return structs.replace(edit, after=structs.replace(edit.after, worked_out=worked_out))


def _to_suppress(text: str, others: Iterable[Chunk]) -> set[str]:
    """Its paragraphs, and also their sentences and lines, since a chunk may hold only part of a paragraph.

    A sentence that the memory has elsewhere too is left, as it was not asked to go from there.
    """
    only_here = set(pieces(text))
    for part in others:
        only_here.difference_update(pieces(part.text))
    return ({plain(unit) for unit, _ in units(text)} | only_here) - {""}


def _apply(change: Change, plan: _Plan) -> None:
    row = plan.before.row
    add_suppressions(change.tx, plan.hashes)
    if plan.edit is None:
        erase_memories(change, [row.id])
        return
    if isinstance(plan.edit, Edit):
        apply_edit(change, plan.edit, keep_history=False)
    else:
        apply_large_edit(change, plan.edit, keep_history=False)
    erase_traces(change, row)
    change.record("suppressed", row.owner, row.id)
