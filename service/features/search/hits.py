"""A search hit as callers see it."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType

from service.features.search.deciding import Found
from service.language.text.chunking import Tier
from service.operations.arguments import about
from service.store.reach import chunk_id
from service.store.values import Form, MemoryType, Role, ShownVisibility, space_of, visibility_of


class Hit(Struct, kw_only=True):
    id: str
    chunk_id: str
    text: str
    score: float
    form: Form
    type: MemoryType
    tier: Tier
    role: Role | None
    name: str | None
    conversation_id: str | None
    created_at: datetime
    scope: str
    visibility: ShownVisibility
    tags: list[str]
    metadata: dict[str, Any]
    outdated_by: Annotated[str | None, about("The id of a later memory that seems to change this one.")]
    # The rest are left out where they do not apply.
    space: str | UnsetType = UNSET
    user_id: Annotated[str, about("In a space, who wrote it.")] | UnsetType = UNSET
    expires_at: datetime | UnsetType = UNSET
    agent_id: str | UnsetType = UNSET
    title: str | UnsetType = UNSET
    kind: str | UnsetType = UNSET
    source: str | UnsetType = UNSET
    path: str | UnsetType = UNSET
    heading: str | UnsetType = UNSET
    page: int | UnsetType = UNSET
    archived: bool | UnsetType = UNSET
    valid_until: datetime | UnsetType = UNSET
    explain: dict[str, float] | UnsetType = UNSET


def hit_of(found: Found, explain: bool = False) -> Hit:
    row = found.row
    return Hit(
        id=row.id,
        chunk_id=chunk_id(row.form, row.id, row.chunk_index),
        text=row.text,
        score=round(found.score, 6),
        form=row.form,
        type=row.type,
        tier=row.tier,
        role=row.role,
        name=row.name,
        conversation_id=row.conversation_id,
        created_at=row.created_at,
        scope=row.scope,
        visibility=visibility_of(row.owner),
        tags=row.tags,
        metadata=row.metadata,
        outdated_by=found.outdated_by,
        space=space_of(row.owner) or UNSET,
        user_id=row.author or UNSET,
        expires_at=row.expires_at or UNSET,
        agent_id=row.agent_id or UNSET,
        title=row.title or UNSET,
        kind=row.kind or UNSET,
        source=row.source or UNSET,
        path=row.path or UNSET,
        heading=row.heading or UNSET,
        page=row.page or UNSET,
        archived=row.archived or UNSET,
        valid_until=row.valid_until or UNSET,
        explain={name: round(share, 6) for name, share in found.explain().items()} if explain else UNSET,
    )
