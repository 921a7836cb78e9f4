"""Changing a stored memory's text or fields. What it said before goes into its history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs
from sqlalchemy import bindparam

from service.language.text.chunking import Chunk, Section, chunk
from service.language.text.units import without
from service.store.change import Change
from service.store.creating import Draft, Prepared, WorkedOut, insert_new_chunks, labels_of, prepare, size_of
from service.store.packed_chunks import read_chunks
from service.store.rows import MemoryRow
from service.store.statements import mark_unread
from service.store.states import mark_stale
from service.store.suppressions import Hashes, is_suppressed, suppressions_of
from service.store.tables import chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.tenant import Tenant


class Stored(Struct):
    """A memory's row and chunks, and the hashes of the text that it may never hold again."""

    row: MemoryRow
    chunks: list[Chunk]
    suppressed: Hashes


class Edit(Struct):
    before: Stored
    after: Prepared
    # The fields that change, with their earlier values; `content` is the text of the chunks that go.
    earlier: dict[str, Any]
    text_changed: bool


class _Standing(NamedTuple):
    """What may change in a chunk that keeps its key."""

    ordinal: int
    text: str
    heading: str | None
    page: int | None


def load_stored(tx: Transaction, row: MemoryRow) -> Stored:
    return Stored(row, list(read_chunks(tx, row.id)), suppressions_of(tx, row))


def draft_with(row: MemoryRow, values: Mapping[str, Any]) -> Draft:
    return Draft(**{name: values.get(name, getattr(row, name)) for name in Draft.__struct_fields__})


def earlier_values(row: MemoryRow, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: getattr(row, name) for name, value in values.items() if getattr(row, name) != value}


def edit_fields(change: Change, row: MemoryRow, values: Mapping[str, Any], *, keep_history: bool = True) -> None:
    """It reads none of the text, which may be a large document's."""
    draft = draft_with(row, values)
    size = row.size + size_of(draft, ()) - size_of(draft_with(row, {}), ())
    worked_out = WorkedOut(row.chunks_made, row.pinned, size, row.digest, labels_of(change.tenant, draft))
    edit = Edit(Stored(row, [], {}), Prepared(draft, worked_out, [], []), earlier_values(row, values), False)
    apply_edit(change, edit, keep_history=keep_history)


def plan_edit(tenant: Tenant, before: Stored, values: Mapping[str, Any], sections: Iterable[Section]) -> Edit:
    """Pure, and slow on a large text. If it runs before the transaction, check `revision` inside it."""
    row = before.row
    earlier = earlier_values(row, values)
    parts = chunk(list(without_suppressed(sections, before.suppressed)), before.chunks)
    kept = {part.key for part in parts}
    if row.form != "document":
        if all(old.tier == "hot" for old in before.chunks):
            # A pinned note stays pinned when it is corrected.
            for part in parts:
                part.tier = "hot"
        if _joined(parts) != _joined(before.chunks):
            earlier["content"] = _joined(before.chunks)
    elif gone := [old for old in before.chunks if old.key not in kept]:
        earlier["content"] = _joined(gone)
    return Edit(before, prepare(tenant, draft_with(row, values), parts), earlier, parts != before.chunks)


def apply_edit(change: Change, edit: Edit, *, keep_history: bool = True) -> None:
    row, worked_out = edit.before.row, edit.after.worked_out
    if not edit.earlier and not edit.text_changed:
        return
    if edit.text_changed and not edit.after.chunks:
        raise Invalid("All of this `content` was suppressed from this memory, and cannot be stored in it again.")
    history_size = 0
    if keep_history:
        history_size = row.history_size + len(msgspec.json.encode(edit.earlier))
        change.record("updated", row.owner, row.id, detail={"previous": edit.earlier}, author=row.author)
    values = {name: getattr(edit.after.memory, name) for name in edit.earlier if name != "content"}
    values |= {"revision": row.revision + 1, "history_size": history_size, "updated_at": change.now}
    if keep_history and edit.text_changed:
        values |= {"author": change.author_in(row.owner, row.author), "renewed_at": change.now}
    if edit.text_changed or "expires_at" in values:
        change.unsettled.add(row.id)
    change.tx.update(memories, memories.c.id == row.id, **values, **structs.asdict(worked_out))
    change.added_bytes += worked_out.size + history_size - row.size - row.history_size
    if worked_out.labels != row.labels or "title" in edit.earlier:
        mark_stale(change, [row.id])
    if edit.text_changed:
        _replace_chunks(change, edit.before.chunks, edit.after)


def without_suppressed(sections: Iterable[Section], suppressed: Hashes) -> Iterator[Section]:
    def kept(text: str) -> str:
        return without(text, partial(is_suppressed, hashes=suppressed)) if suppressed else text

    for section in sections:
        yield Section(kept(section.text), section.heading and (kept(section.heading) or None), section.page)


def _replace_chunks(change: Change, before: Sequence[Chunk], after: Prepared) -> None:
    old, kept = _standings(before), _standings(after.chunks)
    gone = old.keys() - kept.keys()
    change.tx.delete(chunks, one_of(chunks.c.key, gone))
    change.stale_keys.update(gone, (key for key in kept if kept[key].heading != old[key].heading))
    # What a chunk states depends on where it stands in its memory, and on its exact text.
    reread = [key for key in kept if kept[key] != old[key] and after.memory.form != "document"]
    mark_unread(change, reread)
    if moved := [kept[key]._asdict() | {"moved": key} for key in kept if kept[key] != old[key]]:
        named = (chunks.c.tenant_id == change.tenant.id, chunks.c.key == bindparam("moved"))
        change.tx.run(chunks.update().where(*named), moved)
    insert_new_chunks(change, [after])


def _standings(parts: Sequence[Chunk]) -> dict[int, _Standing]:
    return {
        part.key: _Standing(ordinal, part.text, part.heading, part.page)
        for ordinal, part in enumerate(parts)
        if part.key is not None
    }


def _joined(parts: Sequence[Chunk]) -> str:
    return "".join(part.text for part in parts)
