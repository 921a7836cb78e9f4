"""Storing a note, with what it was derived from and what it replaces, as one step that is safe to repeat."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from service.store.change import Change
from service.store.creating import Prepared, insert_memories
from service.store.editing import apply_edit, load_stored, mark_stale, plan_edit
from service.store.loading import sources_of
from service.store.tables import LARGEST_COMBINED_METADATA, MOST_TAGS, derivations, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Record
from tenants.errors import Conflict, Invalid

# Notes that differ in one of these are about different things, however alike their text.
_IDENTIFYING = ("digest", "owner", "form", "scope", "agent_id")
_TYPES_BY_LIFE = ("episodic", "semantic", "permanent")


def store_note(change: Change, note: Prepared, sources: Sequence[Record] = (), replaced: Sequence[Record] = ()) -> str:
    """Returns the note's id, which is an existing note's if this one repeats it exactly."""
    for field, rows in (("derived_from", sources), ("supersedes", replaced)):
        if any(row.owner != note.memory["owner"] for row in rows):
            raise Invalid(f"`{field}` may name only memories of the same user and `visibility` as the new one.")
    twin = _find_twin(change, note, {row.id for row in replaced})
    note_id: str = note.memory["id"] if twin is None else twin.id
    for row in replaced:
        if row.valid_until is not None and row.superseded_by not in (None, note_id):
            raise Conflict(
                "already_superseded",
                f"`supersedes` names {row.id}, which {row.superseded_by} has superseded already. Supersede that "
                "one instead. Nothing was changed.",
            )
    if twin is None:
        insert_memories(change, [note])
    else:
        _reinforce(change, twin, note)
    _derive(change, note_id, [row for row in sources if row.id != note_id], twin)
    for row in replaced:
        if row.superseded_by != note_id:
            supersede(change, row, note_id, note.memory["created_at"])
    return note_id


def supersede(change: Change, row: Record, successor_id: str | None, since: datetime) -> None:
    values = {
        "superseded_by": successor_id,
        "valid_until": max(since, row.created_at),
        "updated_at": change.now,
    }
    change.tx.update(memories, memories.c.id == row.id, **values)
    change.record("superseded", row.owner, row.id, related_id=successor_id)
    mark_stale(change, [row.id])


def set_consolidated(change: Change, rows: Sequence[Record], consolidated: bool) -> None:
    changing = [row for row in rows if row.consolidated != consolidated]
    change.tx.update(memories, one_of(memories.c.id, [row.id for row in changing]), consolidated=consolidated)
    for row in changing:
        change.record("consolidated" if consolidated else "restored", row.owner, row.id)


def _find_twin(change: Change, note: Prepared, leaving: set[str]) -> Record | None:
    same = [memories.c[name] == note.memory[name] for name in _IDENTIFYING]
    current = (~memories.c.archived, memories.c.valid_until.is_(None))
    for row in change.tx.all(change.tx.select(memories).where(*same, *current).order_by(memories.c.number)):
        # A repeat may add details, but one that contradicts them is a note of its own: nothing is dropped.
        described = all(
            None in (note.memory[name], row._mapping[name]) or note.memory[name] == row._mapping[name]
            for name in ("title", "summary", "kind")
        )
        agrees = all(row.metadata.get(key, value) == value for key, value in note.memory["metadata"].items())
        if described and agrees and _has_room(row, note) and row.id not in leaving:
            return row
    return None


def _has_room(twin: Record, note: Prepared) -> bool:
    combined = twin.metadata | note.memory["metadata"]
    fits = combined == twin.metadata or len(msgspec.json.encode(combined)) <= LARGEST_COMBINED_METADATA
    return fits and len({*twin.tags, *note.memory["tags"]}) <= MOST_TAGS


def _reinforce(change: Change, twin: Record, note: Prepared) -> None:
    new = note.memory
    values = {name: new[name] for name in ("title", "summary", "kind") if new[name] is not None} | {
        "tags": list(dict.fromkeys(twin.tags + new["tags"])),
        "metadata": twin.metadata | new["metadata"],
        "importance": max(twin.importance, new["importance"]),
        "type": max(twin.type, new["type"], key=_TYPES_BY_LIFE.index),
    }
    apply_edit(change, plan_edit(change.tenant, load_stored(change.tx, twin), values, None))
    change.tx.update(memories, memories.c.id == twin.id, last_used_at=change.now)
    change.record("reinforced", twin.owner, twin.id)


def _derive(change: Change, note_id: str, sources: Sequence[Record], twin: Record | None) -> None:
    tx = change.tx
    if twin is not None and not sources:
        # Now stated in its own right, it no longer depends on where it was first drawn from.
        tx.delete(derivations, derivations.c.memory_id == note_id)
    elif twin is None or sources_of(tx, [note_id]):
        rows = [{"memory_id": note_id, "source_id": row.id} for row in sources]
        tx.insert_with(tx.upsert(derivations).on_conflict_do_nothing(), rows)
    # In history too, since that outlasts the fact: forgetting a fact must not put its source back in the profile.
    for row in sources:
        if twin is None or not row.consolidated:
            change.record("extracted", row.owner, row.id)
    episodic = [row.id for row in sources if row.type == "episodic"]
    tx.update(memories, one_of(memories.c.id, episodic), consolidated=True)
