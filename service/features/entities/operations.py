from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from service.language.entities.finder import EntityType, entity_key
from service.operations.arguments import Cursor, Limit, Name, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, select
from service.store.entity_graph import (
    Edge,
    NamingRow,
    Node,
    find_node,
    longer_names,
    most_mentioned,
    named_with,
    page_of_namings,
    top_edges,
)
from service.store.reach import chunk_id
from service.store.selection import Selection
from service.store.values import Form, Role
from tenants.database.transaction import Transaction

_MOST_NEIGHBOURS = 10
_EDGES_PER_NODE = 5


class GetEntity(Filters, kw_only=True):
    name: Annotated[Name, about("A person, project or thing. Case, accents and titles make no difference.")]
    limit: Limit = 20
    cursor: Cursor | None = None


class GraphMemory(Filters, kw_only=True):
    min_mentions: Annotated[int, Meta(ge=1, le=1_000_000, description="Leave out entities named less often.")] = 2
    entity_type: EntityType | None = None
    limit: Limit = 50


class Mention(Struct, kw_only=True):
    """A chunk that names the entity. `id` is its memory's, and `name` its speaker's."""

    id: str
    chunk_id: str
    text: str
    form: Form
    role: Role | None
    name: str | None
    conversation_id: str | None
    source: str | None
    path: str | None
    heading: str | None
    page: int | None
    created_at: datetime


class EntityMentions(Struct, kw_only=True):
    found: bool
    name: str
    type: EntityType | None
    mention_count: int
    mentions: list[Mention]
    next_cursor: str | None
    related: Annotated[list[Node], about("Named in the same chunks; their `mentions` count only those.")]
    similar: Annotated[list[Node], about("Longer names that hold this one, such as a full name.")]


class Graph(Struct):
    nodes: list[Node]
    edges: list[Edge]
    truncated: Annotated[bool, about("True when rarer nodes or lighter edges were left out.")]


@operation("GET /entities/{name}", "read")
async def get_entity(call: Call, arguments: GetEntity) -> EntityMentions:
    """Everything that names one person, project or thing, newest first, and what is named with it. Use it for
    "what do we know about X?". If it is not `found`, try one of `similar`, or search_memory.
    """
    selection = select(call, arguments)
    return await call.read(lambda tx: _read_entity(tx, selection, arguments))


@operation("GET /graph", "read")
async def graph_memory(call: Call, arguments: GraphMemory) -> Graph:
    """The people, projects and things that are named most in conversations, notes and documents, and which of
    them occur together. Use it for an overview, and get_entity to read about one of them.
    """
    selection, limit = select(call, arguments), arguments.limit
    most_edges = limit * _EDGES_PER_NODE

    def read(tx: Transaction) -> Graph:
        nodes = most_mentioned(tx, selection, limit + 1, arguments.min_mentions, arguments.entity_type)
        edges = top_edges(tx, selection, nodes[:limit], most_edges + 1)
        return Graph(nodes[:limit], edges[:most_edges], len(nodes) > limit or len(edges) > most_edges)

    return await call.read(read)


def _read_entity(tx: Transaction, selection: Selection, arguments: GetEntity) -> EntityMentions:
    key = entity_key(arguments.name)
    node = find_node(tx, selection, key)
    rows, following = page_of_namings(tx, selection, key, arguments.cursor, arguments.limit)
    return EntityMentions(
        found=node is not None,
        name=node.name if node else arguments.name,
        type=node.type if node else None,
        mention_count=node.mentions if node else 0,
        mentions=[_mention(row) for row in rows],
        next_cursor=following,
        related=named_with(tx, selection, key, _MOST_NEIGHBOURS),
        similar=longer_names(tx, selection, key, _MOST_NEIGHBOURS),
    )


def _mention(row: NamingRow) -> Mention:
    return Mention(
        id=row.id,
        chunk_id=chunk_id(row.form, row.id, row.chunk_index),
        text=row.text,
        form=row.form,
        role=row.role,
        name=row.name,
        conversation_id=row.conversation_id,
        source=row.source,
        path=row.path,
        heading=row.heading,
        page=row.page,
        created_at=row.created_at,
    )


OPERATIONS = [get_entity, graph_memory]
