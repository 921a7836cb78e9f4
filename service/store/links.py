"""The table of links, and how a link's confidence reads at a given time."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import ClassVar

import msgspec
from msgspec import Struct
from sqlalchemy import Column, ColumnElement, Double, Index, Text, UniqueConstraint, bindparam

from service.store.ageing import days_between
from service.store.reach import Reach
from service.store.tables import SHARED, goes_with_memory, memories
from tenants.database.schema import Moment, one_of, tenant_table
from tenants.database.transaction import Query, Record, Transaction
from tenants.errors import NotFound

_MONTHLY_DECAY = 0.95
_FLOOR = 0.1
_PROTECTING_TAGS = frozenset({"no_decay", "critical", "security", "auth", "api_key", "password"})

relationships = tenant_table(
    "relationships",
    Column("id", Text, primary_key=True),
    # The user at either end. A link between two shared memories is shared.
    Column("owner", Text, nullable=False),
    Column("from_memory_id", Text, nullable=False),
    Column("to_memory_id", Text, nullable=False),
    Column("relationship_type", Text, nullable=False),
    Column("strength", Double, nullable=False),
    # The confidence as it stood at `confidence_at`: its creation, last access or last change.
    Column("confidence", Double, nullable=False),
    Column("confidence_at", Moment, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("last_accessed", Moment),
    Column("context", Text),
    goes_with_memory("from_memory_id"),
    goes_with_memory("to_memory_id"),
    UniqueConstraint("tenant_id", "from_memory_id", "to_memory_id", "relationship_type", name="relationships_once"),
    Index("relationships_by_target", "tenant_id", "to_memory_id"),
    Index("relationships_by_owner", "tenant_id", "owner"),
)

FROM_END, TO_END = memories.alias("from_end"), memories.alias("to_end")


class Relationship(Struct):
    """A link between two memories. Without the `read` scope: its ids, and what the caller sent."""

    WITHOUT_READ: ClassVar = ("id", "from_memory_id", "to_memory_id")

    id: str
    from_memory_id: str
    to_memory_id: str
    relationship_type: str
    strength: float
    confidence: float
    context: str | None
    created_at: datetime
    last_accessed: datetime | None


def select_links(tx: Transaction) -> Query:
    """Links, with what is needed of both ends to tell whether they decay."""
    ends = [
        end.c[name].label(f"{end.name}_{name}") for end in (FROM_END, TO_END) for name in ("pinned", "type", "tags")
    ]
    query = tx.select(relationships, *relationships.c, *ends)
    for end, column in ((FROM_END, relationships.c.from_memory_id), (TO_END, relationships.c.to_memory_id)):
        query = query.join(end, (end.c.tenant_id == relationships.c.tenant_id) & (end.c.id == column))
    return query


def links_touching(tx: Transaction, memory_ids: Sequence[str], *conditions: ColumnElement[bool]) -> list[Record]:
    # Two queries, since each end has an index of its own.
    found = {
        link.id: link
        for end in (relationships.c.from_memory_id, relationships.c.to_memory_id)
        for link in tx.all(select_links(tx).where(one_of(end, memory_ids), *conditions))
    }
    return sorted(found.values(), key=lambda link: (link.created_at, link.id))


def find_link(tx: Transaction, reach: Reach, relationship_id: str) -> Record:
    link = tx.first(select_links(tx).where(relationships.c.id == relationship_id))
    if link is None or not reach.sees(link.owner):
        raise NotFound(f"There is no relationship with the id {relationship_id!r}.")
    return link


def faded_confidence(stored: float, days: float) -> float:
    return min(stored, max(_FLOOR, float(stored * _MONTHLY_DECAY ** (days / 30))))


def confidence_of(link: Record, now: datetime) -> float:
    return faded_confidence(link.confidence, 0 if _is_protected(link) else days_between(link.confidence_at, now))


def relationship_of(link: Record, now: datetime) -> Relationship:
    stored = msgspec.convert(link, Relationship, from_attributes=True)
    return msgspec.structs.replace(stored, confidence=round(confidence_of(link, now), 6))


def record_accesses(tx: Transaction, uses: Mapping[tuple[str, str], datetime]) -> None:
    """A search that returned either end fixes the confidence reached, and restarts its clock."""
    searchers: dict[str, list[tuple[str, datetime]]] = {}
    for (searcher, memory_id), at in uses.items():
        searchers.setdefault(memory_id, []).append((searcher, at))
    accesses = []
    for link in links_touching(tx, list(searchers)):
        at_ends = (*searchers.get(link.from_memory_id, ()), *searchers.get(link.to_memory_id, ()))
        # Another user's search of a shared end is no access of this user's link.
        if times := [at for searcher, at in at_ends if link.owner in (searcher, SHARED)]:
            at = max(times)
            reached = {"confidence": confidence_of(link, at), "confidence_at": max(at, link.confidence_at)}
            accesses.append({"link": link.id, "last_accessed": at, **reached})
    if accesses:
        named = (relationships.c.tenant_id == tx.tenant_id, relationships.c.id == bindparam("link"))
        tx.run(relationships.update().where(*named), accesses)


def _is_protected(link: Record) -> bool:
    from_pinned, from_type, from_tags, to_pinned, to_type, to_tags = link[-6:]
    if from_pinned or to_pinned or "permanent" in (from_type, to_type):
        return True
    return any(tag.lower() in _PROTECTING_TAGS for tag in from_tags + to_tags)
