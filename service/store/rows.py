"""A memory and a chunk as they are stored. `tables` says what each column means."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from service.language.text.chunking import Tier
from service.store.values import Form, MemoryType, Role


class MemoryRow(Struct, frozen=True):
    id: str
    number: int
    form: Form
    owner: str
    type: MemoryType
    scope: str
    importance: float
    pinned: bool
    archived: bool
    consolidated: bool
    created_at: datetime
    updated_at: datetime
    last_used_at: datetime | None
    valid_until: datetime | None
    superseded_by: str | None
    place: int | None
    role: Role | None
    name: str | None
    conversation_id: str | None
    agent_id: str | None
    source: str | None
    path: str | None
    kind: str | None
    revision: int
    chunks_made: int
    size: int
    history_size: int
    digest: str
    labels: str
    title: str | None
    summary: str | None
    tags: list[str]
    metadata: dict[str, Any]
    author: str | None
    expires_at: datetime | None
    renewed_at: datetime | None
    kept_until: datetime | None


class ChunkRow(Struct, frozen=True):
    key: int
    memory_id: str
    chunk_index: int
    ordinal: int
    tier: Tier
    cold_since: datetime | None
    cold_returns: int
    page: int | None
    heading: str | None
    text: str
