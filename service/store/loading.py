"""A stored memory as callers see it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, Struct

from service.language.text.chunking import Chunk, Tier
from service.store.ageing import weight
from service.store.chunks import chunks_of
from service.store.derivations import sources_of
from service.store.packed_chunks import read_chunks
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


class _Content(NamedTuple):
    text: str
    chunk_indexes: list[int]
    cold: bool


def load_memories(tx: Transaction, rows: Sequence[MemoryRow], now: datetime, *, whole: bool = False) -> list[Memory]:
    ids, long = {row.id for row in rows}, {row.id for row in rows if row.size > _LARGEST_IN_A_LIST}
    parts: dict[str, Iterable[Chunk | ChunkRow]] = {**chunks_of(tx, ids - long)}
    if long:
        parts |= {one: read_chunks(tx, one) for one in long} if whole else chunks_of(tx, long, first_only=True)
    sources, cut = sources_of(tx, ids), () if whole else long
    return [_memory(row, _content(parts[row.id]), sources[row.id], row.id in cut, now) for row in rows]


def _content(parts: Iterable[Chunk | ChunkRow]) -> _Content:
    # Gathered as UTF-8, since one emoji has Python keep four bytes for each character of a chunk.
    text, indexes, cold = bytearray(), [], True
    for part in parts:
        assert part.chunk_index is not None
        text += part.text.encode()
        indexes.append(part.chunk_index)
        cold &= part.tier == "cold"
    return _Content(text.decode(), indexes, cold)


def _memory(row: MemoryRow, content: _Content, sources: list[str], truncated: bool, now: datetime) -> Memory:
    return Memory(
        **{name: getattr(row, name) for name in _AS_STORED},
        chunk_ids=[chunk_id(row.form, row.id, index) for index in content.chunk_indexes],
        content=content.text,
        truncated=truncated,
        visibility=visibility_of(row.owner),
        space=space_of(row.owner),
        user_id=user_of(row.owner) or row.author,
        weight=round(weight(row, now), 6),
        tier="hot" if row.pinned else "cold" if content.cold and not truncated else "warm",
        derived_from=sorted(sources),
    )
