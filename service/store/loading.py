"""A stored memory as callers see it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from service.language.text.chunking import Tier
from service.store.ageing import weight
from service.store.chunks import chunks_of
from service.store.derivations import sources_of
from service.store.reach import chunk_id
from service.store.rows import ChunkRow, MemoryRow
from service.store.values import Form, MemoryType, Role, ShownVisibility, space_of, user_of, visibility_of
from tenants.database.transaction import Transaction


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
    visibility: ShownVisibility
    space: str | None
    user_id: Annotated[str | None, Meta(description="Whose it is; in a space, who wrote it.")]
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
    expires_at: datetime | None
    kept_until: Annotated[datetime | None, Meta(description="When it goes: by expiry, retention or with its sources.")]


_WORKED_OUT = {"chunk_ids", "content", "truncated", "visibility", "space", "user_id", "weight", "tier", "derived_from"}
_AS_STORED = [name for name in Memory.__struct_fields__ if name not in _WORKED_OUT]
# In a list, a memory larger than this shows its first chunk, so that a page has a bounded size.
_LARGEST_IN_A_LIST = 64 * 1024


def load_memories(tx: Transaction, rows: Sequence[MemoryRow], now: datetime, *, whole: bool = False) -> list[Memory]:
    cut = {row.id for row in rows if not whole and row.size > _LARGEST_IN_A_LIST}
    ids = {row.id for row in rows}
    parts = chunks_of(tx, ids - cut)
    if cut:
        parts |= chunks_of(tx, cut, first_only=True)
    sources = sources_of(tx, ids)
    return [_memory(row, parts[row.id], sources[row.id], row.id in cut, now) for row in rows]


def _memory(row: MemoryRow, parts: list[ChunkRow], sources: list[str], truncated: bool, now: datetime) -> Memory:
    cold = not truncated and all(chunk.tier == "cold" for chunk in parts)
    return Memory(
        **{name: getattr(row, name) for name in _AS_STORED},
        chunk_ids=[chunk_id(row.form, row.id, chunk.chunk_index) for chunk in parts],
        content="".join(chunk.text for chunk in parts),
        truncated=truncated,
        visibility=visibility_of(row.owner),
        space=space_of(row.owner),
        user_id=user_of(row.owner) or row.author,
        weight=round(weight(row, now), 6),
        tier="hot" if row.pinned else "cold" if cold else "warm",
        derived_from=sorted(sources),
    )
