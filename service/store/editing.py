"""Changing a stored memory. What it said before goes into its history."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam

from service.language.text.chunking import Chunk, Section, chunk
from service.language.text.units import without
from service.store.change import Change
from service.store.creating import Prepared, insert_chunks, prepare_rows
from service.store.tables import chunks, memories, suppressions
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction
from tenants.errors import Invalid
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

_REWRITTEN = ("chunks_made", "pinned", "size", "digest", "labels")
_MOVABLE = ("ordinal", "text", "heading", "page")


class Stored(Struct):
    """A memory's row and chunks, and the hashes of the text that it may never hold again."""

    row: Record
    chunks: list[Chunk]
    suppressed: dict[bytes, set[str]]


class Edit(Struct):
    before: Stored
    after: Prepared
    # The fields that change, with their earlier values; `content` is the text of the chunks that go.
    earlier: dict[str, Any]
    text_changed: bool


def lineage(memory_id: str, source: str | None, path: str | None) -> str:
    """What suppressions attach to: a document's place, which outlasts any one upload, or else the memory."""
    return memory_id if source is None else hashlib.sha256(f"{source}/{path}".encode()).hexdigest()


def load_suppressed(tx: Transaction, owner: str, of_lineage: str) -> dict[bytes, set[str]]:
    found: dict[bytes, set[str]] = {}
    mine = (suppressions.c.owner == owner, suppressions.c.lineage == of_lineage)
    for row in tx.all(tx.select(suppressions).where(*mine)):
        found.setdefault(row.key, set()).add(row.digest)
    return found


def load_stored(tx: Transaction, row: Record) -> Stored:
    columns = [chunks.c[name] for name in Chunk.__struct_fields__]
    parts = tx.all(tx.select(chunks, *columns).where(chunks.c.memory_id == row.id).order_by(chunks.c.ordinal))
    suppressed = load_suppressed(tx, row.owner, lineage(row.id, row.source, row.path))
    return Stored(row, [Chunk(*part) for part in parts], suppressed)


def redact(sections: Sequence[Section], suppressed: Mapping[bytes, set[str]]) -> list[Section]:
    """The sections less every suppressed paragraph."""
    if not suppressed:
        return list(sections)
    unwanted = _matcher(suppressed)

    def heading(trail: str | None) -> str | None:
        return None if trail is None else without(trail, unwanted) or None

    return [Section(without(one.text, unwanted), heading(one.heading), one.page) for one in sections]


def plan_edit(tenant: Tenant, before: Stored, values: Mapping[str, Any], sections: Sequence[Section] | None) -> Edit:
    """Pure, and slow on a large text. If it runs before the transaction, check `revision` inside it."""
    row = before.row._asdict()
    earlier = {name: row[name] for name, value in values.items() if row[name] != value}
    parts = before.chunks
    if sections is not None:
        parts = chunk(redact(sections, before.suppressed), before.chunks)
        if row["form"] != "document" and all(old.tier == "hot" for old in before.chunks):
            # A pinned note stays pinned when it is corrected.
            for part in parts:
                part.tier = "hot"
        kept = {part.key for part in parts}
        if row["form"] != "document":
            if _joined(parts) != _joined(before.chunks):
                earlier["content"] = _joined(before.chunks)
        elif gone := [old for old in before.chunks if old.key not in kept]:
            earlier["content"] = _joined(gone)
    return Edit(before, prepare_rows(tenant, {**row, **values}, parts), earlier, parts != before.chunks)


def apply_edit(change: Change, edit: Edit, *, keep_history: bool = True) -> None:
    row, after = edit.before.row, edit.after.memory
    if not edit.earlier and not edit.text_changed:
        return
    if not edit.after.chunks:
        raise Invalid("All of this `content` was suppressed from this memory, and cannot be stored in it again.")
    history_size = 0
    if keep_history:
        history_size = row.history_size + len(msgspec.json.encode(edit.earlier))
        change.record("updated", row.owner, row.id, detail={"previous": edit.earlier})
    values = {name: after[name] for name in (*_REWRITTEN, *edit.earlier) if name != "content"}
    values |= {"revision": row.revision + 1, "history_size": history_size, "updated_at": change.now}
    change.tx.update(memories, memories.c.id == row.id, **values)
    change.added_bytes += after["size"] + history_size - row.size - row.history_size
    if after["labels"] != row.labels or "title" in edit.earlier:
        mark_stale(change, [row.id])
    if edit.text_changed:
        _replace_chunks(change, row.place, edit.before.chunks, edit.after.chunks)


def mark_stale(change: Change, memory_ids: Sequence[str]) -> None:
    """Have the index catch up with these memories' chunks."""
    of_these = one_of(chunks.c.memory_id, memory_ids)
    change.stale_keys.update(change.tx.column(change.tx.select(chunks, chunks.c.key).where(of_these)))


def set_archived(change: Change, row: Record, archived: bool) -> None:
    if row.archived != archived:
        change.tx.update(memories, memories.c.id == row.id, archived=archived, updated_at=change.now)
        change.record("archived" if archived else "restored", row.owner, row.id)
        mark_stale(change, [row.id])


def _replace_chunks(change: Change, place: int | None, before: list[Chunk], after: list[dict[str, Any]]) -> None:
    old = {part.key: (ordinal, part.text, part.heading, part.page) for ordinal, part in enumerate(before)}
    kept = {row["key"]: tuple(row[name] for name in _MOVABLE) for row in after if row["key"] is not None}
    gone = [key for key in old if key is not None and key not in kept]
    change.tx.delete(chunks, one_of(chunks.c.key, gone))
    change.stale_keys.update(gone, (key for key, now in kept.items() if now[2] != old[key][2]))
    moved = [dict(zip(_MOVABLE, now, strict=True), moved=key) for key, now in kept.items() if now != old[key]]
    if moved:
        named = (chunks.c.tenant_id == change.tenant.id, chunks.c.key == bindparam("moved"))
        change.tx.run(chunks.update().where(*named), moved)
    insert_chunks(change, [(place, row) for row in after if row["key"] is None])


def _matcher(suppressed: Mapping[bytes, set[str]]) -> Callable[[str], bool]:
    return lambda text: any(keyed_hash(key, text) in digests for key, digests in suppressed.items())


def _joined(parts: Sequence[Chunk]) -> str:
    return "".join(part.text for part in parts)
