"""Which chunk mentions which entity. A mention is stored with its chunk, and goes with it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Index, Text

from service.adapters.jobs import outbox
from service.language.entities.finder import Entity, find_entities
from service.store.change import Change
from tenants.database.schema import tenant_table

ENTITY_JOB = "entities"

mentions = tenant_table(
    "mentions",
    Column("chunk_key", BigInteger, primary_key=True, autoincrement=False),
    # The entity's key, which its spellings share.
    Column("entity", Text, primary_key=True),
    # The memory's owner again, so that one user's entities are found without walking everyone's.
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("type", Text, nullable=False),
    ForeignKeyConstraint(["tenant_id", "chunk_key"], ["chunks.tenant_id", "chunks.key"], ondelete="CASCADE"),
    Index("mentions_by_entity", "tenant_id", "owner", "entity", "chunk_key"),
)


def mention_row(owner: str, entity: Entity) -> dict[str, Any]:
    return {"owner": owner, "entity": entity.key, "name": entity.name, "type": entity.type}


def find_mentions(owner: str, text: str) -> list[dict[str, Any]]:
    """Rows that lack only their chunk's key."""
    return [mention_row(owner, entity) for entity in find_entities(text)]


def store_mentions(change: Change, by_chunk: Mapping[int, list[dict[str, Any]]]) -> None:
    change.tx.insert(mentions, [row | {"chunk_key": key} for key, rows in by_chunk.items() for row in rows])
    if change.tenant.settings.language_model:
        outbox.enqueue(change.tx, ENTITY_JOB, by_chunk, change.now)
