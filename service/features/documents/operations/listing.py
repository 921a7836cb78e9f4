"""What sources there are, and what they hold."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from msgspec import Struct, structs
from sqlalchemy import and_, func, literal, tuple_

from service.features.documents.source import Source, WhichSource, no_such_source, sources_meant, visibility_meant
from service.features.documents.tables import files
from service.operations.arguments import AllUsers, Cursor, Limit, SourceName, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.paging import cut_page, word_cursor
from service.store.selection import Selection
from service.store.tables import SHARED, Visibility, chunks, memories
from tenants.database.transaction import Transaction

_MOST_PATHS = 100


class ListSources(UserArguments, kw_only=True):
    visibility: OnlyVisibility = None
    scope: ReadScope = None
    limit: Limit = 50
    cursor: Cursor | None = None
    all_users: AllUsers = False


class SummarizeSource(UserArguments, kw_only=True):
    source: SourceName
    visibility: WhichSource = None
    scope: ReadScope = None


class SourceCounts(Struct, kw_only=True):
    source: str
    visibility: Visibility
    user_id: str | None
    documents: int = 0
    chunks: int = 0
    bytes: Annotated[int, about("Of the stored text, not of the files.")] = 0
    types: Annotated[dict[str, int], about("Documents by media type.")] = {}
    archived: Annotated[int, about("Archived or superseded documents, which the other counts leave out.")] = 0
    last_indexed: datetime | None = None


class SourceSummary(SourceCounts, kw_only=True):
    paths: Annotated[list[str], about(f"The first {_MOST_PATHS}. list_memories with `source` pages through all.")]


class SourcePage(Struct):
    sources: list[SourceCounts]
    next_cursor: str | None


@operation("GET /sources", "read")
async def list_sources(call: Call, arguments: ListSources) -> SourcePage:
    """List the sources of documents, the user's own and those that the tenant shares, with their sizes. Use it
    to see what has been indexed, or for a `source` to narrow a search to.
    """
    visibility = arguments.visibility if arguments.all_users else visibility_meant(call, arguments.visibility)
    selection = _everything(call, call.owners_to_read(visibility, arguments.all_users), arguments.scope)
    last_name, _, last_owner = word_cursor(arguments.cursor).partition("/")
    order = memories.c.source, memories.c.owner

    def read(tx: Transaction) -> SourcePage:
        after = memories.c.source.is_not(None), tuple_(*order) > tuple_(literal(last_name), literal(last_owner))
        named = tx.select(memories, *order).where(*selection.conditions(), *after).distinct().order_by(*order)
        found = [Source(owner, name) for name, owner in tx.all(named.limit(arguments.limit + 1))]
        page, following = cut_page(found, arguments.limit, lambda one: f"{one.name}/{one.owner}")
        return SourcePage([_count(tx, one, selection) for one in page], following)

    return await call.read(read)


@operation("GET /sources/{source}", "read")
async def summarize_source(call: Call, arguments: SummarizeSource) -> SourceSummary:
    """Count one source's documents, chunks and file types, and list its first paths. Use it to see what a source
    covers and when it was last indexed.
    """
    sources = sources_meant(call, arguments.source, arguments.visibility)
    selection = _everything(call, None, arguments.scope)
    current = replace(selection, include_archived=False, include_superseded=False)

    def read(tx: Transaction) -> SourceSummary:
        for source in sources:
            counts = _count(tx, source, selection)
            if counts.documents or counts.archived:
                paths = source.documents(tx, memories.c.path).where(*current.conditions()).order_by(memories.c.path)
                return SourceSummary(**structs.asdict(counts), paths=tx.column(paths.limit(_MOST_PATHS)))
        raise no_such_source(sources[0])

    return await call.read(read)


def _everything(call: Call, owners: Sequence[str] | None, scope: str | None) -> Selection:
    labels = tuple(scope_labels(call, scope))
    return Selection(None if owners is None else tuple(owners), labels, include_archived=True, include_superseded=True)


def _count(tx: Transaction, source: Source, selection: Selection) -> SourceCounts:
    its_chunks = tx.select(chunks, func.count()).where(chunks.c.memory_id == memories.c.id).scalar_subquery()
    each = source.documents(
        tx,
        (memories.c.archived | memories.c.valid_until.is_not(None)).label("hidden"),
        func.coalesce(files.c.media_type, "text/plain").label("media_type"),
        func.coalesce(files.c.indexed_at, memories.c.updated_at).label("indexed_at"),
        its_chunks.label("chunks"),
        memories.c.size,
    ).outerjoin(files, and_(files.c.tenant_id == memories.c.tenant_id, files.c.memory_id == memories.c.id))
    shared = source.owner == SHARED
    counts = SourceCounts(
        source=source.name, visibility="tenant" if shared else "user", user_id=None if shared else source.owner
    )
    for row in tx.all(each.where(*selection.conditions())):
        counts.last_indexed = max(counts.last_indexed or row.indexed_at, row.indexed_at)
        if row.hidden:
            counts.archived += 1
        else:
            counts.documents += 1
            counts.chunks += row.chunks
            counts.bytes += row.size
            counts.types[row.media_type] = counts.types.get(row.media_type, 0) + 1
    return counts


OPERATIONS = [list_sources, summarize_source]
