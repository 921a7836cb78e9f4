"""The rules for what is due. Pinned, permanent, archived and superseded memories never are, nor are documents."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement

from service.index.likeness import likenesses
from service.store.ageing import weight
from service.store.selection import Selection
from service.store.tables import LARGEST_COMBINED_METADATA, MOST_TAGS, chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

EXTRACT_AFTER = timedelta(days=3)
DECAY_AFTER = timedelta(days=7)
_MERGE_AFTER = timedelta(days=7)
_ARCHIVE_AFTER = timedelta(days=30)
_ARCHIVE_BELOW = 0.1
_LARGEST_CLUSTER = 12


class Cluster(NamedTuple):
    # The first is the one that the others were measured against.
    ids: list[str]
    similarity: float


def eligible(selection: Selection) -> list[ColumnElement[bool]]:
    return [*selection.conditions(), ~memories.c.pinned, memories.c.type != "permanent", memories.c.form != "document"]


def unextracted(selection: Selection) -> list[ColumnElement[bool]]:
    return [*eligible(selection), memories.c.type == "episodic", ~memories.c.consolidated]


def faded(tx: Transaction, selection: Selection, now: datetime) -> list[str]:
    """The ids to archive, the faintest first."""
    columns = [
        memories.c[name] for name in ("id", "type", "importance", "pinned", "archived", "created_at", "last_used_at")
    ]
    rows = tx.all(
        tx.select(memories, *columns).where(*eligible(selection), memories.c.created_at <= now - _ARCHIVE_AFTER)
    )
    weighed = tx.compute(lambda: sorted((weight(row, now), row.id) for row in rows))
    return [memory_id for value, memory_id in weighed if value < _ARCHIVE_BELOW]


def clusters(tx: Transaction, selection: Selection, now: datetime) -> list[Cluster]:
    """The most alike first. Every member is like the first, so a chain of small steps is no cluster."""
    due = (memories.c.type == "semantic", ~memories.c.consolidated, memories.c.created_at <= now - _MERGE_AFTER)
    firsts = tx.select(
        memories, chunks.c.key, memories.c.id, memories.c.owner, memories.c.scope, memories.c.agent_id
    ).join(chunks)
    rows = tx.all(firsts.where(*eligible(selection), *due, chunks.c.ordinal == 0))
    ids, homes = {row[0]: row[1] for row in rows}, {row[0]: row[2:] for row in rows}
    columns = (likenesses.c.lower_key, likenesses.c.higher_key, likenesses.c.cosine)
    pairs = tx.all(tx.select(likenesses, *columns).where(one_of(likenesses.c.lower_key, ids)))

    def group() -> list[Cluster]:
        alike: dict[int, dict[int, float]] = defaultdict(dict)
        for a, b, cosine in pairs:
            if homes[a] == homes.get(b):
                alike[a][b] = alike[b][a] = cosine
        found, free = [], set(alike)
        for centre in sorted(alike, key=lambda key: (-len(alike[key]), key)):
            near = alike[centre]
            if centre in free and (
                members := sorted(free & near.keys(), key=lambda key: -near[key])[: _LARGEST_CLUSTER - 1]
            ):
                free -= {centre, *members}
                found.append(
                    Cluster([ids[key] for key in (centre, *members)], sum(near[key] for key in members) / len(members))
                )
        return sorted(found, key=lambda cluster: -cluster.similarity)

    return tx.compute(group)


def merged_sources(sources: list[list[str]]) -> list[str]:
    """What a merge is derived from, given each member's sources. One member that stands alone makes it stand too."""
    return sorted({one for of_member in sources for one in of_member}) if all(sources) else []


def merged_metadata(metadata: list[dict[str, Any]]) -> dict[str, Any]:
    """Every key on which no two members disagree; or, if that is too much, every key that they all have."""
    merged = {key: value for of_member in metadata for key, value in of_member.items()}
    agreed = {key: value for key, value in merged.items() if all(one.get(key, value) == value for one in metadata)}
    if len(msgspec.json.encode(agreed)) <= LARGEST_COMBINED_METADATA:
        return agreed
    return {key: value for key, value in agreed.items() if all(key in one for one in metadata)}


def merged_tags(tags: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(tag for of_member in tags for tag in of_member))[:MOST_TAGS]
