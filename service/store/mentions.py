"""Storing which chunk mentions which entity. `entity_graph` counts them."""

from collections.abc import Sequence

from msgspec import Struct, structs

from service.adapters.jobs import outbox
from service.language.entities.finder import EntityType
from service.store.change import Change
from service.store.tables import chunks, mentions
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction, keep_existing, replacing

ENTITY_JOB = "entities"
_RETYPED = replacing("type")


class MentionRow(Struct, frozen=True):
    chunk_key: int
    entity: str
    owner: str
    name: str
    type: EntityType


def insert_mentions(change: Change, chunk_keys: Sequence[int], found: Sequence[MentionRow]) -> None:
    """What the rules found in new chunks. Where a language model is on, it looks at those chunks too."""
    change.tx.insert(mentions, [structs.asdict(mention) for mention in found])
    if change.tenant.settings.language_model:
        outbox.enqueue(change.tx, ENTITY_JOB, chunk_keys, change.now)


def merge_mentions(tx: Transaction, found: Sequence[MentionRow], *, retype: bool = True) -> None:
    """Add these, or correct their type. Those of a chunk that has been erased meanwhile are dropped."""
    named = one_of(chunks.c.key, {mention.chunk_key for mention in found})
    still_there = set(tx.column(tx.select(chunks, chunks.c.key).where(named)))
    distinct = {(mention.chunk_key, mention.entity): mention for mention in found if mention.chunk_key in still_there}
    tx.insert(
        mentions, [structs.asdict(mention) for mention in distinct.values()], _RETYPED if retype else keep_existing
    )
