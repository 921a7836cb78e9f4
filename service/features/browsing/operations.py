from datetime import datetime
from typing import Annotated

from msgspec import Struct, structs

from service.features.relationships.showing import Relationship, relationship_of
from service.language.text.chunking import Tier
from service.operations.arguments import Cursor, Limit, MemoryId, Offset, OnlySpace, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, OnlyVisibility, ReadScope, scope_labels, select
from service.store.briefs import Brief, load_briefs
from service.store.chunks import run_of_chunks
from service.store.conversations import page_of_conversations
from service.store.links import newest_links
from service.store.memories import turns_at
from service.store.reach import chunk_id, find_memory
from tenants.database.transaction import Transaction


class ListConversations(Filters, kw_only=True):
    limit: Limit = 50
    cursor: Cursor | None = None


class Conversation(Struct):
    conversation_id: str
    turns: int
    opening: Annotated[str, about("The start of its first turn.")]
    last_turn_at: datetime


class ConversationPage(Struct):
    conversations: list[Conversation]
    next_cursor: str | None


class ListChunks(UserArguments, kw_only=True):
    id: MemoryId
    limit: Limit = 50
    offset: Offset = 0


class Chunk(Struct):
    chunk_id: str
    text: str
    tier: Tier
    heading: str | None
    page: int | None


class ChunkPage(Struct):
    chunks: list[Chunk]
    next_offset: int | None


class ListRelationships(UserArguments, kw_only=True):
    scope: ReadScope = None
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    limit: Limit = 50


class Link(Relationship):
    from_memory: Brief
    to_memory: Brief


class Links(Struct):
    relationships: list[Link]
    truncated: bool


@operation("GET /conversations", "read", tool=False)
async def list_conversations(call: Call, arguments: ListConversations) -> ConversationPage:
    """List a user's conversations, the latest first. Only the turns that pass the filters count."""
    selection = select(call, arguments, include_superseded=True)

    def read(tx: Transaction) -> ConversationPage:
        rows, following = page_of_conversations(tx, selection, arguments.cursor, arguments.limit)
        ids = {turn.place: turn.id for turn in turns_at(tx, selection, [row.first_place for row in rows])}
        briefs = load_briefs(tx, list(ids.values()))
        found = [
            Conversation(row.conversation_id, row.turns, briefs[ids[row.first_place]].summary, row.last_turn_at)
            for row in rows
        ]
        return ConversationPage(found, following)

    return await call.read(read)


@operation("GET /memories/{id}/chunks", "read", tool=False)
async def list_chunks(call: Call, arguments: ListChunks) -> ChunkPage:
    """List a memory's chunks in order, each with its text and tier."""
    limit, offset = arguments.limit, arguments.offset

    def read(tx: Transaction) -> ChunkPage:
        memory = find_memory(tx, call.access.reach, arguments.id)
        rows = run_of_chunks(tx, memory.id, offset, limit + 1)
        found = [
            Chunk(chunk_id(memory.form, memory.id, row.chunk_index), row.text, row.tier, row.heading, row.page)
            for row in rows[:limit]
        ]
        return ChunkPage(found, offset + limit if len(rows) > limit else None)

    return await call.read(read)


@operation("GET /relationships", "read", tool=False)
async def list_relationships(call: Call, arguments: ListRelationships) -> Links:
    """List the newest links, with both ends. Reading them does not count as using them."""
    owners, labels = call.access.owners_to_read(arguments.visibility), scope_labels(call, arguments.scope)

    def read(tx: Transaction) -> Links:
        rows = newest_links(tx, owners, labels, arguments.limit + 1)
        briefs = load_briefs(tx, {end for row in rows for end in (row.from_memory_id, row.to_memory_id)})
        links = [
            Link(
                **structs.asdict(relationship_of(row, call.now)),
                from_memory=briefs[row.from_memory_id],
                to_memory=briefs[row.to_memory_id],
            )
            for row in rows[: arguments.limit]
        ]
        return Links(links, len(rows) > len(links))

    return await call.read(read)


OPERATIONS = [list_conversations, list_chunks, list_relationships]
