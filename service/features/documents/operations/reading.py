from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from sqlalchemy import func

from service.features.documents.operations.indexing import DocumentPath
from service.features.documents.paths import stored_path
from service.features.documents.source import WhichSource, find_document, sources_meant
from service.features.documents.tables import files
from service.features.memories.operations.reading import MemoryPage, read_page
from service.operations.arguments import Cursor, Limit, SourceName, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, select
from service.store.reach import chunk_id
from service.store.tables import SHARED, Visibility, chunks
from tenants.database.transaction import Record, Transaction

_AS_STORED = ("id", "source", "path", "title", "tags", "metadata", "archived", "created_at", "updated_at")


class OnDocument(UserArguments, kw_only=True):
    source: SourceName
    path: DocumentPath
    visibility: WhichSource = None


class GetDocument(OnDocument, kw_only=True):
    offset: Annotated[int, Meta(ge=0, description="Start at this character: the `next_offset` of the part before.")] = 0
    max_chars: Annotated[int, Meta(ge=1, description="The most characters to return.")] = 1_000_000


class SearchByDate(Filters, kw_only=True):
    order: Annotated[Literal["newest", "oldest"], about("Which come first.")] = "newest"
    limit: Limit = 50
    cursor: Cursor | None = None


class Document(Struct, kw_only=True):
    id: str
    source: str
    path: str
    visibility: Visibility
    title: str | None
    media_type: str | None
    content: str
    chunk_ids: Annotated[list[str], about("Of the chunks that `content` reaches into.")]
    total_chars: int
    next_offset: Annotated[int | None, about("Set when there is more to read.")]
    tags: list[str]
    metadata: dict[str, Any]
    archived: bool
    superseded: bool
    created_at: datetime
    updated_at: datetime


@operation("GET /documents/content", "read")
async def get_document(call: Call, arguments: GetDocument) -> Document:
    """Read a document's text by its source and path. Use it when a search hit shows only part of what you need.
    To read a long one in parts, set `max_chars`.
    """
    sources, path = sources_meant(call, arguments.source, arguments.visibility), stored_path(arguments.path)
    start, end = arguments.offset, arguments.offset + arguments.max_chars
    return await call.read(lambda tx: _read_part(tx, find_document(tx, sources, path), start, end))


@operation("GET /memories/by-date", "read")
async def search_by_date(call: Call, arguments: SearchByDate) -> MemoryPage:
    """List the turns, notes and documents of a period, by when they were said or first indexed. Use it for "what
    happened last week?". To find a subject within a period, use search_memory with `after` and `before`.
    """
    newest_first = arguments.order == "newest"
    return await read_page(call, select(call, arguments), arguments.cursor, arguments.limit, newest_first=newest_first)


def _read_part(tx: Transaction, row: Record, start: int, end: int) -> Document:
    def in_order(*columns: Any) -> Any:
        return tx.select(chunks, *columns).where(chunks.c.memory_id == row.id).order_by(chunks.c.ordinal)

    total, begins = 0, {}
    for ordinal, length in tx.all(in_order(chunks.c.ordinal, func.length(chunks.c.text))):
        if total < end and total + length > start:
            begins[ordinal] = total
        total += length
    wanted = chunks.c.ordinal.between(min(begins, default=0), max(begins, default=-1))
    parts, first = tx.all(in_order(chunks.c.chunk_index, chunks.c.text).where(wanted)), min(begins.values(), default=0)
    return Document(
        **{name: row._mapping[name] for name in _AS_STORED},
        visibility="tenant" if row.owner == SHARED else "user",
        media_type=tx.value(tx.select(files, files.c.media_type).where(files.c.memory_id == row.id)),
        content="".join(part.text for part in parts)[start - first : end - first],
        chunk_ids=[chunk_id(row.form, row.id, part.chunk_index) for part in parts],
        total_chars=total,
        next_offset=end if end < total else None,
        superseded=row.valid_until is not None,
    )


OPERATIONS = [get_document, search_by_date]
