"""Merging a cluster of similar notes into one permanent note."""

from typing import Annotated

from msgspec import Meta, Struct

from service.adapters.chat import PromptTooLong
from service.features.consolidation.due import clusters
from service.features.consolidation.merged import merged_metadata, merged_sources, merged_tags
from service.features.consolidation.prompts import HOW_TO_MERGE
from service.features.learning.running import Assignment, reach_of, unchanged
from service.features.memories.notes import store_note
from service.language.text.chunking import Section, chunk
from service.store.change import Change
from service.store.creating import Draft, prepare
from service.store.derivations import sources_of
from service.store.labels import label
from service.store.loading import Memory, load_memories
from service.store.memories import memories_by_id
from service.store.reach import find_memories
from service.store.rows import MemoryRow
from service.store.selection import Selection
from service.store.states import set_consolidated
from service.store.values import user_of
from tenants.charging import charging_user
from tenants.database.transaction import Transaction

_INSTRUCTIONS = f"The `notes` are alike. {HOW_TO_MERGE} If they are about different things, `merged` is null."
_LARGEST_NOTE = 4000


class _Merged(Struct):
    merged: Annotated[str, Meta(pattern=r"\S", max_length=20_000)] | None


async def merge(assignment: Assignment) -> bool:
    tenant, memory_id, now = assignment.tenant, assignment.job.subject, assignment.services.clock()

    def load(tx: Transaction) -> tuple[list[MemoryRow], list[Memory]]:
        centre = next(iter(memories_by_id(tx, [memory_id])), None)
        if centre is None or user_of(centre.owner) is None:
            return [], []
        beside = Selection((centre.owner,), ((label(tenant, "scope", centre.scope),),))
        ids = next((cluster.ids for cluster in clusters(tx, beside, now) if memory_id in cluster.ids), [])
        found = sorted(find_memories(tx, reach_of(centre.owner), ids), key=lambda member: member.created_at)
        return found, load_memories(tx, found, now)

    rows, members = await assignment.read(load)
    # A long note is left for a host to merge: a summary of it would lose too much.
    if not rows or any(row.size > _LARGEST_NOTE for row in rows):
        return False
    notes = [{"said": f"{note.created_at.astimezone(tenant.zone):%Y-%m-%d}", "text": note.content} for note in members]
    try:
        with charging_user(rows[0].owner):
            merged = (await assignment.model.ask(_INSTRUCTIONS, {"notes": notes}, _Merged)).merged
    except PromptTooLong:
        # Left for a host too: a merge of their beginnings would replace the whole notes.
        return False
    owner = rows[0].owner

    def store(change: Change) -> bool:
        if not unchanged(change.tx, rows):
            return True
        if merged is None:
            set_consolidated(change, rows, True)
            return False
        latest = rows[-1]
        draft = Draft(
            form="note", owner=latest.owner, type="permanent", created_at=latest.created_at, scope=latest.scope
        )
        draft.kind, draft.importance = latest.kind, max(row.importance for row in rows)
        draft.agent_id, draft.metadata = latest.agent_id, merged_metadata([row.metadata for row in rows])
        draft.tags = merged_tags([row.tags for row in rows])
        drawn_from = sources_of(change.tx, [row.id for row in rows])
        sources = find_memories(change.tx, reach_of(owner), merged_sources([drawn_from[row.id] for row in rows]))
        store_note(change, prepare(change.tenant, draft, chunk([Section(merged)])), sources, rows)
        return False

    return await assignment.commit(owner, store)
