"""Counting mentions. Every count joins the memories and applies the caller's whole selection."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, case, func, literal

from service.language.entities.finder import EntityType
from service.store.paging import page_by_time
from service.store.selection import Selection
from service.store.tables import chunks, memories, mentions
from service.store.values import Form, Role
from tenants.database.schema import columns_of, one_of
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


class NamingRow(Struct, frozen=True):
    """A chunk that names an entity, with its memory."""

    key: int
    chunk_index: int
    text: str
    heading: str | None
    page: int | None
    id: str
    form: Form
    role: Role | None
    name: str | None
    conversation_id: str | None
    source: str | None
    path: str | None
    created_at: datetime


def find_node(tx: Transaction, selection: Selection, key: str) -> Node | None:
    return next(iter(_top_nodes(tx, selection, mentions.c.entity == key, limit=1)), None)


def most_mentioned(
    tx: Transaction, selection: Selection, limit: int, min_mentions: int, entity_type: EntityType | None
) -> list[Node]:
    return _top_nodes(tx, selection, limit=limit, min_mentions=min_mentions, entity_type=entity_type)


def named_with(tx: Transaction, selection: Selection, key: str, limit: int) -> list[Node]:
    """The other entities in the chunks that name this one."""
    its = (_other.c.tenant_id == tx.tenant_id, _other.c.owner.in_(selection.owners or ()), _other.c.entity == key)
    its_chunks = _other.select().with_only_columns(_other.c.chunk_key).where(*its)
    return _top_nodes(tx, selection, mentions.c.chunk_key.in_(its_chunks), mentions.c.entity != key, limit=limit)


def longer_names(tx: Transaction, selection: Selection, key: str, limit: int) -> list[Node]:
    holds_it = (literal(" ") + mentions.c.entity + " ").contains(f" {key} ", autoescape=True)
    return _top_nodes(tx, selection, holds_it, mentions.c.entity != key, limit=limit)


def page_of_namings(
    tx: Transaction, selection: Selection, key: str, cursor: str | None, limit: int
) -> tuple[list[NamingRow], str | None]:
    naming = _visible(tx, selection, *columns_of(NamingRow, chunks, memories)).where(mentions.c.entity == key)
    return page_by_time(tx, NamingRow, naming, (memories.c.created_at, chunks.c.key), cursor, limit)


def top_edges(tx: Transaction, selection: Selection, nodes: Sequence[Node], limit: int) -> list[Edge]:
    keys, source, target = [node.id for node in nodes], mentions.c.entity, _other.c.entity
    columns = columns_of(Edge, source=source, target=target, weight=func.count())
    together = _visible(tx, selection, *columns).join(_other, _SAME_CHUNK)
    # Wrapped in an expression, so that the planner reads a chunk's few mentions and does not probe for every key.
    among = (one_of(source, keys), one_of(target + "", keys), source < target)
    heaviest = together.where(*among).group_by(source, target).order_by(func.count().desc(), source, target)
    return tx.rows(Edge, heaviest.limit(limit))


def _visible(tx: Transaction, selection: Selection, *columns: Any) -> Query:
    assert selection.owners is not None, "entities are read for named owners only"
    joined = tx.select(mentions, *columns).join(chunks).join(memories)
    return joined.where(mentions.c.owner.in_(selection.owners), *selection.conditions())


def _top_nodes(
    tx: Transaction,
    selection: Selection,
    *conditions: ColumnElement[bool],
    limit: int,
    min_mentions: int = 1,
    entity_type: EntityType | None = None,
) -> list[Node]:
    """The most mentioned first, each under its most common spelling."""
    total = func.count()
    people, projects = (func.count().filter(mentions.c.type == name) for name in ("person", "project"))
    kind = case(
        (and_(people >= projects, people * _ONE_IN >= total), "person"),
        (projects * _ONE_IN >= total, "project"),
        else_="thing",
    )
    counted = _visible(tx, selection, mentions.c.entity, kind.label("kind"), total.label("total")).where(*conditions)
    counted = counted.group_by(mentions.c.entity).having(total >= min_mentions)
    if entity_type is not None:
        counted = counted.having(kind == entity_type)
    rows = tx.all(counted.order_by(total.desc(), mentions.c.entity).limit(limit))
    names = _commonest_spellings(tx, selection, [row.entity for row in rows])
    return [Node(row.entity, names[row.entity], row.kind, row.total) for row in rows]


def _commonest_spellings(tx: Transaction, selection: Selection, keys: Sequence[str]) -> dict[str, str]:
    spelling = mentions.c.entity, mentions.c.name
    counted = _visible(tx, selection, *spelling, func.count().label("total")).where(one_of(mentions.c.entity, keys))
    rarest_first = sorted(tx.all(counted.group_by(*spelling)), key=lambda row: (row.total, row.name))
    return {row.entity: row.name for row in rarest_first}
