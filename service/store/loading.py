"""A stored memory as callers see it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar

from msgspec import Struct

from service.language.text.chunking import Tier
from service.store.ageing import weight
from service.store.reach import chunk_id
from service.store.tables import SHARED, Form, MemoryType, Role, Visibility, chunks, derivations
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction


class Memory(Struct, kw_only=True):
    """A chat turn, a note or a document. Without the `read` scope: its ids, and what the caller sent."""

    WITHOUT_READ: ClassVar = ("id", "chunk_ids")

    id: str
    chunk_ids: list[str]
    form: Form
    content: str
    # True when `content` and `chunk_ids` hold only the first chunk: get_memory returns it whole.
    truncated: bool
    title: str | None
    summary: str | None
    tags: list[str]
    metadata: dict[str, Any]
    kind: str | None
    type: MemoryType
    scope: str
    visibility: Visibility
    user_id: str | None
    agent_id: str | None
    conversation_id: str | None
    role: Role | None
    name: str | None
    source: str | None
    path: str | None
    importance: float
    weight: float
    tier: Tier
    pinned: bool
    archived: bool
    consolidated: bool
    derived_from: list[str]
    superseded_by: str | None
    valid_until: datetime | None
    created_at: datetime
    updated_at: datetime
    last_used_at: datetime | None


_WORKED_OUT = {"chunk_ids", "content", "truncated", "visibility", "user_id", "weight", "tier", "derived_from"}
_AS_STORED = [name for name in Memory.__struct_fields__ if name not in _WORKED_OUT]
# In a list, a memory larger than this shows its first chunk, so that a page has a bounded size.
_LARGEST_IN_A_LIST = 64 * 1024


def load_memories(tx: Transaction, rows: Sequence[Record], now: datetime, *, whole: bool = False) -> list[Memory]:
    cut = {row.id for row in rows if not whole and row.size > _LARGEST_IN_A_LIST}
    ids = [row.id for row in rows]
    columns = (chunks.c.memory_id, chunks.c.chunk_index, chunks.c.tier, chunks.c.text)
    in_order = tx.select(chunks, *columns).order_by(chunks.c.memory_id, chunks.c.ordinal)
    found = [*tx.all(in_order.where(one_of(chunks.c.memory_id, set(ids) - cut)))]
    if cut:
        found += tx.all(in_order.where(one_of(chunks.c.memory_id, cut), chunks.c.ordinal == 0))
    parts: dict[str, list[Record]] = defaultdict(list)
    for chunk in found:
        parts[chunk.memory_id].append(chunk)
    sources = sources_of(tx, ids)
    return [_memory(row, parts[row.id], sources[row.id], row.id in cut, now) for row in rows]


def sources_of(tx: Transaction, ids: Sequence[str]) -> dict[str, list[str]]:
    sources: dict[str, list[str]] = defaultdict(list)
    for link in tx.all(tx.select(derivations).where(one_of(derivations.c.memory_id, ids))):
        sources[link.memory_id].append(link.source_id)
    return sources


def _memory(row: Record, parts: list[Record], sources: list[str], truncated: bool, now: datetime) -> Memory:
    cold = not truncated and all(chunk.tier == "cold" for chunk in parts)
    return Memory(
        **{name: row._mapping[name] for name in _AS_STORED},
        chunk_ids=[chunk_id(row.form, row.id, chunk.chunk_index) for chunk in parts],
        content="".join(chunk.text for chunk in parts),
        truncated=truncated,
        visibility="tenant" if row.owner == SHARED else "user",
        user_id=None if row.owner == SHARED else row.owner,
        weight=round(weight(row, now), 6),
        tier="hot" if row.pinned else "cold" if cold else "warm",
        derived_from=sorted(sources),
    )
