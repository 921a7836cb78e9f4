"""Counting mentions. Every count joins the memories and applies the caller's whole selection."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, case, func

from service.language.entities.finder import EntityType
from service.store.mentions import mentions
from service.store.selection import Selection
from service.store.tables import chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Transaction

# "thing" only means that nothing said otherwise, so one mention in this many settles another type.
_ONE_IN = 10
_other = mentions.alias("other")
_SAME_CHUNK = and_(_other.c.tenant_id == mentions.c.tenant_id, _other.c.chunk_key == mentions.c.chunk_key)


class Node(Struct):
    """An entity. `mentions` counts the chunks that name it."""

    id: str
    name: str
    type: EntityType
    mentions: int


class Edge(Struct):
    """Two nodes' ids. `weight` counts the chunks that name both."""

    source: str
    target: str
    weight: int


def visible(tx: Transaction, selection: Selection, *columns: Any) -> Query:
    assert selection.owners is not None, "entities are read for named owners only"
    joined = tx.select(mentions, *columns).join(chunks).join(memories)
    return joined.where(mentions.c.owner.in_(selection.owners), *selection.conditions())


def top_nodes(
    tx: Transaction,
    selection: Selection,
    *conditions: ColumnElement[bool],
    limit: int,
    min_mentions: int = 1,
    entity_type: EntityType | None = None,
) -> list[Node]:
    """The most mentioned first, each under its most common spelling."""
    total = func.count()
    people, projects = (func.count().filter(mentions.c.type == one) for one in ("person", "project"))
    kind = case(
        (and_(people >= projects, people * _ONE_IN >= total), "person"),
        (projects * _ONE_IN >= total, "project"),
        else_="thing",
    )
    counted = visible(tx, selection, mentions.c.entity, kind, total).where(*conditions).group_by(mentions.c.entity)
    counted = counted.having(total >= min_mentions, *([kind == entity_type] if entity_type else []))
    rows = tx.all(counted.order_by(total.desc(), mentions.c.entity).limit(limit))
    spelling = mentions.c.entity, mentions.c.name
    spellings = visible(tx, selection, *spelling, total).where(one_of(mentions.c.entity, [row.entity for row in rows]))
    names = {key: name for key, name, _ in sorted(tx.all(spellings.group_by(*spelling)), key=lambda row: row[:0:-1])}
    return [Node(key, names[key], its_type, count) for key, its_type, count in rows]


def named_with(tx: Transaction, key: str, owners: Sequence[str]) -> ColumnElement[bool]:
    """A condition for `top_nodes`: the other mentions in the chunks that name this entity."""
    its = (_other.c.tenant_id == tx.tenant_id, _other.c.owner.in_(owners), _other.c.entity == key)
    its_chunks = _other.select().with_only_columns(_other.c.chunk_key).where(*its)
    return and_(mentions.c.chunk_key.in_(its_chunks), mentions.c.entity != key)


def top_edges(tx: Transaction, selection: Selection, nodes: Sequence[Node], limit: int) -> list[Edge]:
    keys, pair = [node.id for node in nodes], (mentions.c.entity, _other.c.entity)
    together = visible(tx, selection, *pair, func.count()).join(_other, _SAME_CHUNK)
    # Wrapped in an expression, so that the planner reads a chunk's few mentions and does not probe for every key.
    among = (one_of(pair[0], keys), one_of(pair[1] + "", keys), pair[0] < pair[1])
    heaviest = together.where(*among).group_by(*pair).order_by(func.count().desc(), *pair)
    return [Edge(*row) for row in tx.all(heaviest.limit(limit))]
