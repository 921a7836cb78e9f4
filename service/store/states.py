"""Changes that leave a memory's text alone: archiving, superseding, consolidating, reinforcing, and tiers."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import exists

from service.language.text.chunking import Tier
from service.store.change import Change
from service.store.chunks import keys_of_memories
from service.store.rows import ChunkRow, MemoryRow
from service.store.tables import chunks, memories
from service.store.values import EventType
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

_TIER_EVENTS: dict[Tier, EventType] = {"hot": "pinned", "warm": "unpinned", "cold": "cooled"}


def mark_stale(change: Change, memory_ids: Sequence[str]) -> None:
    """Have the index catch up with these memories' chunks."""
    change.stale_keys.update(keys_of_memories(change.tx, memory_ids))


def set_archived(change: Change, row: MemoryRow, archived: bool) -> None:
    if row.archived != archived:
        change.tx.update(memories, memories.c.id == row.id, archived=archived, updated_at=change.now)
        change.record("archived" if archived else "restored", row.owner, row.id)
        mark_stale(change, [row.id])


def supersede(change: Change, row: MemoryRow, successor_id: str | None, since: datetime) -> None:
    values = {"superseded_by": successor_id, "valid_until": max(since, row.created_at), "updated_at": change.now}
    change.tx.update(memories, memories.c.id == row.id, **values)
    change.record("superseded", row.owner, row.id, related_id=successor_id)
    mark_stale(change, [row.id])


def name_successor(tx: Transaction, ids: Sequence[str], successor_id: str) -> None:
    """For those of the memories that are superseded already, by one that is not known."""
    waiting = (memories.c.valid_until.is_not(None), memories.c.superseded_by.is_(None))
    tx.update(memories, one_of(memories.c.id, ids), *waiting, superseded_by=successor_id)


def make_current(change: Change, row: MemoryRow) -> None:
    if row.valid_until is not None:
        change.tx.update(memories, memories.c.id == row.id, superseded_by=None, valid_until=None, updated_at=change.now)
        change.record("restored", row.owner, row.id)
        mark_stale(change, [row.id])


def set_consolidated(change: Change, rows: Sequence[MemoryRow], consolidated: bool, *, record: bool = True) -> None:
    changing = [row for row in rows if row.consolidated != consolidated]
    change.tx.update(memories, one_of(memories.c.id, [row.id for row in changing]), consolidated=consolidated)
    if record:
        for row in changing:
            change.record("consolidated" if consolidated else "restored", row.owner, row.id)


def mark_reinforced(change: Change, row: MemoryRow, said_at: datetime) -> None:
    renewed_at = max(said_at, row.renewed_at or row.created_at)
    change.tx.update(memories, memories.c.id == row.id, last_used_at=change.now, renewed_at=renewed_at)
    change.unsettled.add(row.id)
    change.record("reinforced", row.owner, row.id)


def set_tier(change: Change, memory: MemoryRow, chunk: ChunkRow, tier: Tier) -> None:
    tx = change.tx
    since = change.now if tier == "cold" else None
    tx.update(chunks, chunks.c.key == chunk.key, tier=tier, cold_since=since, cold_returns=0)
    pinned = exists(tx.select(chunks, chunks.c.key).where(chunks.c.memory_id == memory.id, chunks.c.tier == "hot"))
    # The revision rises so that an edit planned before this cannot drop the new tier.
    tx.update(memories, memories.c.id == memory.id, pinned=pinned, revision=memory.revision + 1)
    change.unsettled.add(memory.id)
    change.record(_TIER_EVENTS[tier], memory.owner, memory.id)
