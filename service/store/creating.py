"""Storing new memories."""

import uuid
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field, structs

from service.adapters.vectors.keys import turn_key
from service.language.ranking.passage import describe
from service.language.text.chunking import Chunk
from service.store.change import Change
from service.store.labels import labels_of
from service.store.mentions import find_mentions, store_mentions
from service.store.tables import GLOBAL_SCOPE, Form, MemoryType, Role, chunks, memories
from tenants.hashing import keyed_hash
from tenants.registry import take_numbers
from tenants.tenant import Tenant

DEFAULT_IMPORTANCE = 0.7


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


class Prepared(Struct):
    """Rows that lack only their numbers. Preparing is the slow part, so do it before the transaction."""

    memory: dict[str, Any]
    chunks: list[dict[str, Any]]


def prepare(tenant: Tenant, draft: Draft, parts: Sequence[Chunk]) -> Prepared:
    return prepare_rows(tenant, structs.asdict(draft) | {"revision": 1, "chunks_made": 0, "history_size": 0}, parts)


def prepare_rows(tenant: Tenant, memory: Mapping[str, Any], parts: Sequence[Chunk]) -> Prepared:
    """Work out the columns that follow from the others. Chunks with no index get the next unused one."""
    made = max([memory["chunks_made"], *(part.chunk_index + 1 for part in parts if part.chunk_index is not None)])
    rows = []
    for ordinal, part in enumerate(parts):
        row = structs.asdict(part) | {"memory_id": memory["id"], "ordinal": ordinal}
        if part.chunk_index is None:
            row["chunk_index"], made = made, made + 1
        if part.key is None:
            row |= describe(part.text, memory["created_at"], tenant.zone)._asdict()
            row["mentions"] = find_mentions(memory["owner"], part.text)
        rows.append(row)
    content = "".join(part.text for part in parts)
    described = [memory[name] for name in ("title", "summary", "tags", "metadata") if memory[name]]
    worked_out = {
        "chunks_made": made,
        "pinned": any(part.tier == "hot" for part in parts),
        "size": len(content.encode()) + sum(len(msgspec.json.encode(value)) for value in described),
        "digest": keyed_hash(tenant.secret, "content", memory["owner"], content.strip()),
        "labels": labels_of(tenant, memory),
    }
    return Prepared({**memory, **worked_out}, rows)


def insert_memories(change: Change, batch: Sequence[Prepared], *, record: bool = True) -> None:
    """`record=False` is for memories that bring their own history."""
    if not batch:
        return
    numbers = take_numbers(change.tx, len(batch))
    rows = [{"updated_at": change.now, **one.memory, "number": n} for one, n in zip(batch, numbers, strict=True)]
    change.tx.insert(memories, rows)
    insert_chunks(change, [(one.memory["place"], chunk) for one in batch for chunk in one.chunks])
    change.added_memories += len(rows)
    for row in rows:
        change.added_bytes += row["size"] + row["history_size"]
        if record:
            change.record("created", row["owner"], row["id"])


def insert_chunks(change: Change, rows: Sequence[tuple[int | None, dict[str, Any]]]) -> None:
    """Each row comes with its memory's place."""
    if rows:
        keys = [turn_key(place, row["chunk_index"]) for place, row in rows]
        spare = iter(take_numbers(change.tx, keys.count(None)) if None in keys else ())
        numbered = [{**row, "key": key or next(spare)} for (_, row), key in zip(rows, keys, strict=True)]
        mentions = {row["key"]: row.pop("mentions") for row in numbered}
        change.tx.insert(chunks, numbered)
        store_mentions(change, mentions)
        change.stale_keys.update(row["key"] for row in numbered)
