"""Storing a note, with what it was derived from and what it replaces, as one step that is safe to repeat."""

from collections.abc import Sequence

import msgspec

from service.features.memories.succession import take_over
from service.store.change import Change
from service.store.creating import Draft, Prepared, insert_memories
from service.store.derivations import add_derivations, drop_sources, sources_of
from service.store.editing import edit_fields
from service.store.memories import same_notes
from service.store.rows import MemoryRow
from service.store.states import mark_reinforced, set_consolidated, supersede
from service.store.values import LARGEST_COMBINED_METADATA, MOST_TAGS
from tenants.errors import Conflict, Invalid

_TYPES_BY_LIFE = ("episodic", "semantic", "permanent")


def store_note(
    change: Change,
    note: Prepared,
    sources: Sequence[MemoryRow] = (),
    replaced: Sequence[MemoryRow] = (),
    *,
    may_repeat: bool = True,
) -> str:
    """Returns the note's id, which is an existing note's if this one repeats it exactly."""
    draft = note.memory
    for field, rows in (("derived_from", sources), ("supersedes", replaced)):
        if any(row.owner != draft.owner for row in rows):
            raise Invalid(
                f"`{field}` may name only memories of the same user, `space` and `visibility` as the new one."
            )
    twin = _find_twin(change, note, {row.id for row in replaced}) if may_repeat else None
    note_id = draft.id if twin is None else twin.id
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
        _reinforce(change, twin, draft)
    _derive(change, note_id, [row for row in sources if row.id != note_id], twin)
    if newly := [row for row in replaced if row.superseded_by != note_id]:
        for row in newly:
            supersede(change, row, note_id, draft.created_at)
        take_over(change, note_id, newly)
    return note_id


def _find_twin(change: Change, note: Prepared, leaving: set[str]) -> MemoryRow | None:
    for row in same_notes(change.tx, note):
        # A repeat may add details, but one that contradicts them is a note of its own: nothing is dropped.
        same_life = (row.author, row.expires_at) == (change.author_in(row.owner), note.memory.expires_at)
        if row.id not in leaving and same_life and _agrees(row, note.memory) and _has_room(row, note.memory):
            return row
    return None


def _agrees(twin: MemoryRow, draft: Draft) -> bool:
    pairs = ((twin.title, draft.title), (twin.summary, draft.summary), (twin.kind, draft.kind))
    described_alike = all(old is None or new is None or old == new for old, new in pairs)
    return described_alike and all(twin.metadata.get(key, value) == value for key, value in draft.metadata.items())


def _has_room(twin: MemoryRow, draft: Draft) -> bool:
    combined = twin.metadata | draft.metadata
    fits = combined == twin.metadata or len(msgspec.json.encode(combined)) <= LARGEST_COMBINED_METADATA
    return fits and len({*twin.tags, *draft.tags}) <= MOST_TAGS


def _reinforce(change: Change, twin: MemoryRow, draft: Draft) -> None:
    details = {"title": draft.title, "summary": draft.summary, "kind": draft.kind}
    values = {name: value for name, value in details.items() if value is not None} | {
        "tags": list(dict.fromkeys(twin.tags + draft.tags)),
        "metadata": twin.metadata | draft.metadata,
        "importance": max(twin.importance, draft.importance),
        "type": max(twin.type, draft.type, key=_TYPES_BY_LIFE.index),
    }
    edit_fields(change, twin, values)
    mark_reinforced(change, twin, draft.created_at)


def _derive(change: Change, note_id: str, sources: Sequence[MemoryRow], twin: MemoryRow | None) -> None:
    tx = change.tx
    if twin is not None and not sources:
        # Now stated in its own right, it no longer depends on where it was first drawn from.
        drop_sources(change, note_id)
    elif twin is None or sources_of(tx, [note_id]):
        add_derivations(change, [(note_id, row.id) for row in sources])
    # In history too, since that outlasts the fact: forgetting a fact must not put its source back in the profile.
    for row in sources:
        if twin is None or not row.consolidated:
            change.record("extracted", row.owner, row.id)
    set_consolidated(change, [row for row in sources if row.type == "episodic"], True, record=False)
