"""Merging a cluster of similar notes into one permanent note."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from service.adapters.chat import LanguageModel
from service.features.consolidation.due import clusters, merged_metadata, merged_sources, merged_tags
from service.features.consolidation.prompts import HOW_TO_MERGE
from service.features.learning.running import call_for, unchanged
from service.features.memories.notes import set_consolidated, store_note
from service.language.text.chunking import Section, chunk
from service.store.change import Change
from service.store.creating import Draft, prepare
from service.store.labels import label
from service.store.loading import Memory, load_memories, sources_of
from service.store.reach import Reach, find_memories
from service.store.selection import Selection
from service.store.tables import SHARED, memories
from tenants.database.transaction import Record, Transaction
from tenants.tenant import Tenant

if TYPE_CHECKING:
    from service.runtime import Runtime

_INSTRUCTIONS = f"The `notes` are alike. {HOW_TO_MERGE} If they are about different things, `merged` is null."
_LARGEST_NOTE = 4000


class _Merged(Struct):
    merged: Annotated[str, Meta(pattern=r"\S", max_length=20_000)] | None


async def merge(runtime: "Runtime", model: LanguageModel, tenant: Tenant, memory_id: str) -> bool:
    def load(tx: Transaction) -> tuple[list[Record], list[Memory]]:
        row = tx.first(tx.select(memories).where(memories.c.id == memory_id, memories.c.owner != SHARED))
        if row is None:
            return [], []
        beside = Selection((row.owner,), ((label(tenant, "scope", row.scope),),))
        ids = next((one.ids for one in clusters(tx, beside, runtime.clock()) if memory_id in one.ids), [])
        found = sorted(find_memories(tx, Reach((row.owner,), False), ids), key=lambda member: member.created_at)
        return found, load_memories(tx, found, runtime.clock())

    rows, members = await runtime.database.read(tenant.id, load)
    # A long note is left for a host to merge: a summary of it would lose too much.
    if not rows or any(row.size > _LARGEST_NOTE for row in rows):
        return False
    notes = [{"said": f"{one.created_at.astimezone(tenant.zone):%Y-%m-%d}", "text": one.content} for one in members]
    merged = (await model.ask(_INSTRUCTIONS, {"notes": notes}, _Merged)).merged
    call = call_for(runtime, tenant, rows[0].owner, "merge_notes")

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
        sources = find_memories(change.tx, call.reach, merged_sources([drawn_from[row.id] for row in rows]))
        store_note(change, prepare(change.tenant, draft, chunk([Section(merged)])), sources, rows)
        return False

    return await call.commit(store, bool)
