"""Storing new memories."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field, structs

from service.adapters.vectors.keys import turn_key
from service.language.entities.finder import Entity, find_entities
from service.language.ranking.passage import Traits, describe
from service.language.text.chunking import Chunk
from service.store.change import Change
from service.store.labels import label, metadata_label
from service.store.mentions import MentionRow, insert_mentions
from service.store.tables import chunks, memories
from service.store.values import GLOBAL_SCOPE, Form, MemoryType, Role
from tenants.counters import take_numbers
from tenants.hashing import keyed_hash
from tenants.pacing import give_way
from tenants.tenant import Tenant

DEFAULT_IMPORTANCE = 0.7
_LABELLED = ("form", "type", "scope", "kind", "agent_id", "conversation_id", "source")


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
    entities: list[Entity]


class Prepared(Struct):
    """A memory that lacks only its numbers. Preparing is the slow part, so do it before the transaction."""

    memory: Draft
    worked_out: WorkedOut
    chunks: list[Chunk]
    # Those of the chunks that are not stored yet.
    new_chunks: list[NewChunk]


def prepare(tenant: Tenant, draft: Draft, parts: Sequence[Chunk]) -> Prepared:
    """Chunks with no index get the next unused one."""
    made = max([draft.chunks_made, *(part.chunk_index + 1 for part in parts if part.chunk_index is not None)])
    new_chunks = []
    for ordinal, part in enumerate(parts):
        if part.key is not None:
            continue
        chunk_index = part.chunk_index
        if chunk_index is None:
            chunk_index, made = made, made + 1
        give_way()
        traits = describe(part.text, draft.created_at, tenant.zone)
        new_chunks.append(NewChunk(part, chunk_index, ordinal, traits, find_entities(part.text)))
    content = "".join(part.text for part in parts)
    described = [value for value in (draft.title, draft.summary, draft.tags, draft.metadata) if value]
    worked_out = WorkedOut(
        chunks_made=made,
        pinned=any(part.tier == "hot" for part in parts),
        size=len(content.encode()) + sum(len(msgspec.json.encode(value)) for value in described),
        digest=keyed_hash(tenant.secret, "content", draft.owner, content.strip()),
        labels=" ".join(_labels(tenant, draft)),
    )
    return Prepared(draft, worked_out, list(parts), new_chunks)


def insert_memories(change: Change, batch: Sequence[Prepared], *, record: bool = True) -> None:
    """`record=False` is for memories that bring their own history."""
    if not batch:
        return
    rows = [
        structs.asdict(new.memory)
        | structs.asdict(new.worked_out)
        | {"number": number, "revision": 1, "history_size": 0, "updated_at": new.memory.updated_at or change.now}
        for new, number in zip(batch, take_numbers(change.tx, len(batch)), strict=True)
    ]
    change.tx.insert(memories, rows)
    insert_new_chunks(change, batch)
    change.added_memories += len(batch)
    for new in batch:
        change.added_bytes += new.worked_out.size
        if record:
            change.record("created", new.memory.owner, new.memory.id)


def insert_new_chunks(change: Change, batch: Sequence[Prepared]) -> None:
    waiting = [(prepared.memory, new) for prepared in batch for new in prepared.new_chunks]
    turn_keys = [turn_key(memory.place, new.chunk_index) for memory, new in waiting]
    spare = iter(take_numbers(change.tx, turn_keys.count(None)) if None in turn_keys else ())
    keys = [key or next(spare) for key in turn_keys]
    rows, found = [], []
    for key, (memory, new) in zip(keys, waiting, strict=True):
        position = {"key": key, "memory_id": memory.id, "chunk_index": new.chunk_index, "ordinal": new.ordinal}
        rows.append(structs.asdict(new.chunk) | new.traits._asdict() | position)
        found += [MentionRow(key, entity.key, memory.owner, entity.name, entity.type) for entity in new.entities]
    change.tx.insert(chunks, rows)
    insert_mentions(change, keys, found)
    change.stale_keys.update(keys)


def _labels(tenant: Tenant, draft: Draft) -> Iterator[str]:
    for name in _LABELLED:
        if (value := getattr(draft, name)) is not None:
            yield label(tenant, name, value)
    for tag in draft.tags:
        yield label(tenant, "tag", tag)
    for key, value in draft.metadata.items():
        if not isinstance(value, dict | list):
            yield metadata_label(tenant, key, value)
