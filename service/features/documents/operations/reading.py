from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from service.features.documents.paths import DocumentPath, stored_path
from service.features.documents.source import WhichSource, find_document, sources_meant
from service.features.memories.showing import MemoryPage, read_page
from service.operations.arguments import Cursor, Limit, OnlySpace, SourceName, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, select
from service.store.chunks import read_extract
from service.store.documents import Source, file_of
from service.store.reach import chunk_id
from service.store.values import ShownVisibility, space_of, visibility_of
from tenants.database.transaction import Transaction

_MOST_CHARACTERS = 4_000_000


class OnDocument(UserArguments, kw_only=True):
    source: SourceName
    path: DocumentPath
    visibility: WhichSource = None
    space: OnlySpace = None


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
    visibility: ShownVisibility
    space: str | None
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
    expires_at: datetime | None


@operation("GET /documents/content", "read")
async def get_document(call: Call, arguments: GetDocument) -> Document:
    """Read a document's text by its source and path. Use it when a search hit shows only part of what you need.
    To read a long one in parts, set `max_chars`.
    """
    sources, path = sources_meant(call, arguments.source, arguments.visibility), stored_path(arguments.path)
    start, end = arguments.offset, arguments.offset + min(arguments.max_chars, _MOST_CHARACTERS)
    return await call.read(lambda tx: _read_part(tx, sources, path, start, end))


@operation("GET /memories/by-date", "read")
async def search_by_date(call: Call, arguments: SearchByDate) -> MemoryPage:
    """List the turns, notes and documents of a period, by when they were said or first indexed. Use it for "what
    happened last week?". To find a subject within a period, use search_memory with `after` and `before`.
    """
    newest_first = arguments.order == "newest"
    return await read_page(call, select(call, arguments), arguments.cursor, arguments.limit, newest_first=newest_first)


def _read_part(tx: Transaction, sources: list[Source], path: str, start: int, end: int) -> Document:
    row = find_document(tx, sources, path)
    extract, file = read_extract(tx, row.id, start, end), file_of(tx, row.id)
    return Document(
        id=row.id,
        source=sources[0].name,
        path=path,
        visibility=visibility_of(row.owner),
        space=space_of(row.owner),
        title=row.title,
        media_type=file.media_type if file else None,
        content=extract.text,
        chunk_ids=[chunk_id(row.form, row.id, chunk_index) for chunk_index in extract.chunk_indexes],
        total_chars=extract.total_chars,
        next_offset=end if end < extract.total_chars else None,
        tags=row.tags,
        metadata=row.metadata,
        archived=row.archived,
        superseded=row.valid_until is not None,
        created_at=row.created_at,
        updated_at=row.updated_at,
        expires_at=row.expires_at,
    )


OPERATIONS = [get_document, search_by_date]
