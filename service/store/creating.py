"""Storing new memories."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct, field, structs

from service.adapters.spool import Spool
from service.adapters.vectors.keys import turn_key
from service.language.entities.finder import Entity, find_entities
from service.language.ranking.passage import Traits, describe
from service.language.text.chunking import Chunk
from service.store.change import Change
from service.store.ends import own_end
from service.store.labels import label, metadata_label
from service.store.mentions import MentionRow, insert_mentions
from service.store.packed_chunks import PackedChunk, follow_up, insert_packed
from service.store.tables import chunks, memories
from service.store.values import GLOBAL_SCOPE, Form, MemoryType, Role, user_of
from tenants.counters import take_numbers
from tenants.hashing import keyed_hash
from tenants.pacing import give_way
from tenants.tenant import Tenant

DEFAULT_IMPORTANCE = 0.7
_LABELLED = ("form", "type", "scope", "kind", "agent_id", "conversation_id", "source")
_ROWS_AT_ONCE = 500
# A chunk may have twenty mentions. Those of a write with more chunks than this are left to a job.
_MOST_WITH_MENTIONS = 1000
_ENTITIES = msgspec.msgpack.Decoder(list[Entity])


class Draft(Struct, kw_only=True):
    """A memory to be stored. The fields are the columns of `memories` that are not worked out."""

    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    form: Form
    owner: str
    type: MemoryType
    created_at: datetime
    scope: str = GLOBAL_SCOPE
    importance: float = DEFAULT_IMPORTANCE
    place: int | None = None
    role: Role | None = None
    name: str | None = None
    conversation_id: str | None = None
    agent_id: str | None = None
    source: str | None = None
    path: str | None = None
    kind: str | None = None
    title: str | None = None
    summary: str | None = None
    tags: list[str] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)
    archived: bool = False
    consolidated: bool = False
    last_used_at: datetime | None = None
    valid_until: datetime | None = None
    superseded_by: str | None = None
    author: str | None = None
    expires_at: datetime | None = None
    renewed_at: datetime | None = None
    # The next chunk index.
    chunks_made: int = 0
    # None is the time at which it is stored.
    updated_at: datetime | None = None


class WorkedOut(Struct, frozen=True):
    """The columns that follow from a memory's other fields and its chunks."""

    chunks_made: int
    pinned: bool
    size: int
    digest: str
    labels: str


class NewChunk(Struct, frozen=True):
    chunk: Chunk
    chunk_index: int
    ordinal: int
    traits: Traits
    # Encoded, since as objects they can take ten times the room of the text.
    entities: bytes


class Prepared(Struct):
    """A memory that lacks only its numbers. Preparing is the slow part, so do it before the transaction."""

    memory: Draft
    worked_out: WorkedOut
    # Of a large document, only the first.
    chunks: list[Chunk]
    # Those of the chunks that are not stored yet.
    new_chunks: list[NewChunk]
    # For a large document, in place of `new_chunks`.
    packed: Spool[PackedChunk] | None = None


def prepare(tenant: Tenant, draft: Draft, parts: Sequence[Chunk]) -> Prepared:
    """Chunks with no index get the next unused one."""
    new_chunks = [
        NewChunk(part, chunk_index, ordinal, traits, msgspec.msgpack.encode(find_entities(part.text)))
        for part, chunk_index, ordinal, traits in _new_chunks(tenant, draft, parts)
    ]
    return Prepared(draft, _work_out(tenant, draft, parts), list(parts), new_chunks)


def prepare_large(tenant: Tenant, draft: Draft, parts: Spool[Chunk]) -> Prepared:
    """As `prepare`, for a document that is too large to hold in memory."""
    rows = (PackedChunk.of(number, *new) for number, new in enumerate(_new_chunks(tenant, draft, parts)))
    first = structs.replace(next(iter(parts)), key=None)
    return Prepared(draft, _work_out(tenant, draft, parts), [first], [], Spool(PackedChunk, rows))


def size_of(draft: Draft, parts: Iterable[Chunk]) -> int:
    """What counts against the quota. Each chunk has its own copy of its headings."""
    described = [value for value in (draft.title, draft.summary, draft.tags, draft.metadata) if value]
    texts = (part.text + (part.heading or "") for part in parts)
    return sum(len(text.encode()) for text in texts) + sum(len(msgspec.json.encode(value)) for value in described)


def insert_memories(change: Change, batch: Sequence[Prepared], *, record: bool = True) -> None:
    """`record=False` is for memories that bring their own history."""
    if not batch:
        return
    numbers = take_numbers(change.tx, len(batch))
    change.tx.insert(memories, [_memory_row(change, new, number) for new, number in zip(batch, numbers, strict=True)])
    insert_new_chunks(change, batch)
    change.added_memories += len(batch)
    for new in batch:
        change.added_bytes += new.worked_out.size
        change.announce("memory.created", new.memory.owner, new.memory.id)
        if record:
            change.record("created", new.memory.owner, new.memory.id)


def insert_new_chunks(change: Change, batch: Sequence[Prepared]) -> None:
    for prepared in batch:
        if prepared.packed is not None:
            insert_packed(change, prepared.memory.id, prepared.packed)
    waiting = [(prepared.memory, new) for prepared in batch for new in prepared.new_chunks]
    turn_keys = [turn_key(memory.place, new.chunk_index) for memory, new in waiting]
    spare = iter(take_numbers(change.tx, turn_keys.count(None)) if None in turn_keys else ())
    keys = [key or next(spare) for key in turn_keys]
    keyed = list(zip(keys, waiting, strict=True))
    for start in range(0, len(keyed), _ROWS_AT_ONCE):
        change.tx.insert(chunks, [_row(key, *new) for key, new in keyed[start : start + _ROWS_AT_ONCE]])
    change.stale_keys.update(keys)
    if len(keys) > _MOST_WITH_MENTIONS:
        return follow_up(change, keys)
    found = [
        MentionRow(key, entity.key, memory.owner, entity.name, entity.type)
        for key, (memory, new) in keyed
        for entity in _ENTITIES.decode(new.entities)
    ]
    return insert_mentions(change, keys, found)


def _memory_row(change: Change, new: Prepared, number: int) -> dict[str, Any]:
    draft, retention = new.memory, change.tenant.settings.retention_days
    author = change.author_in(draft.owner, draft.author)
    end = own_end(retention, draft.form, draft.renewed_at or draft.created_at, new.worked_out.pinned, draft.expires_at)
    change.note_end(end)
    if user_id := user_of(draft.owner) or author:
        change.growing_users.add(user_id)
    begun = {"number": number, "revision": 1, "history_size": 0, "updated_at": draft.updated_at or change.now}
    return structs.asdict(draft) | structs.asdict(new.worked_out) | begun | {"author": author, "kept_until": end}


def _row(key: int, memory: Draft, new: NewChunk) -> dict[str, Any]:
    position = {"key": key, "memory_id": memory.id, "chunk_index": new.chunk_index, "ordinal": new.ordinal}
    return structs.asdict(new.chunk) | new.traits._asdict() | position


def _first_unused_index(draft: Draft, parts: Iterable[Chunk]) -> int:
    return max(draft.chunks_made, 1 + max((p.chunk_index for p in parts if p.chunk_index is not None), default=-1))


def _new_chunks(tenant: Tenant, draft: Draft, parts: Iterable[Chunk]) -> Iterator[tuple[Chunk, int, int, Traits]]:
    """Each with its index and its ordinal."""
    unused = count(_first_unused_index(draft, parts))
    for ordinal, part in enumerate(parts):
        if part.key is None:
            give_way()
            chunk_index = next(unused) if part.chunk_index is None else part.chunk_index
            yield part, chunk_index, ordinal, describe(part.text, draft.created_at, tenant.zone)


def _work_out(tenant: Tenant, draft: Draft, parts: Iterable[Chunk]) -> WorkedOut:
    # Only notes are looked up by it, and a document may be too large to join.
    content = draft.id if draft.form == "document" else "".join(part.text for part in parts).strip()
    return WorkedOut(
        chunks_made=_first_unused_index(draft, parts) + sum(part.chunk_index is None for part in parts),
        pinned=any(part.tier == "hot" for part in parts),
        size=size_of(draft, parts),
        digest=keyed_hash(tenant.secret, "content", draft.owner, content),
        labels=labels_of(tenant, draft),
    )


def labels_of(tenant: Tenant, draft: Draft) -> str:
    return " ".join(_labels(tenant, draft))


def _labels(tenant: Tenant, draft: Draft) -> Iterator[str]:
    for name in _LABELLED:
        if (value := getattr(draft, name)) is not None:
            yield label(tenant, name, value)
    for tag in draft.tags:
        yield label(tenant, "tag", tag)
    for key, value in draft.metadata.items():
        if not isinstance(value, dict | list):
            yield metadata_label(tenant, key, value)
