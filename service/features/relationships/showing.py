"""A link as callers see it."""

from datetime import datetime
from typing import ClassVar

import msgspec
from msgspec import Struct

from service.store.links import LinkWithEnds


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


def relationship_of(link: LinkWithEnds, now: datetime) -> Relationship:
    stored = msgspec.convert(link, Relationship, from_attributes=True)
    return msgspec.structs.replace(stored, confidence=round(link.confidence_on(now), 6))
