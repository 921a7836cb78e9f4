"""What sources there are, and what they hold."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from msgspec import Struct, structs

from service.features.documents.source import WhichSource, no_such_source, sources_meant, visibility_meant
from service.operations.arguments import AllUsers, Cursor, Limit, OnlySpace, SourceName, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.documents import Source, document_sizes, first_paths, sources_after
from service.store.paging import cut_page, word_cursor
from service.store.selection import Selection
from service.store.values import ShownVisibility, space_of, user_of, visibility_of
from tenants.database.transaction import Transaction

_MOST_PATHS = 100


class ListSources(UserArguments, kw_only=True):
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    scope: ReadScope = None
    limit: Limit = 50
    cursor: Cursor | None = None
    all_users: AllUsers = False


class SummarizeSource(UserArguments, kw_only=True):
    source: SourceName
    visibility: WhichSource = None
    space: OnlySpace = None
    scope: ReadScope = None


class SourceCounts(Struct, kw_only=True):
    source: str
    visibility: ShownVisibility
    space: str | None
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
    """List the sources of documents, the user's own, their spaces' and the tenant's, with their sizes. Use it
    to see what has been indexed, or for a `source` to narrow a search to.
    """
    visibility = arguments.visibility if arguments.all_users else visibility_meant(call, arguments.visibility)
    selection = _everything(call, call.access.owners_to_read(visibility, arguments.all_users), arguments.scope)
    last_name, _, last_owner = word_cursor(arguments.cursor).partition("/")

    def read(tx: Transaction) -> SourcePage:
        found = sources_after(tx, selection, Source(last_owner, last_name), arguments.limit + 1)
        page, following = cut_page(found, arguments.limit, lambda source: f"{source.name}/{source.owner}")
        return SourcePage([_count(tx, source, selection) for source in page], following)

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
                return SourceSummary(**structs.asdict(counts), paths=first_paths(tx, source, current, _MOST_PATHS))
        raise no_such_source(sources[0])

    return await call.read(read)


def _everything(call: Call, owners: Sequence[str] | None, scope: str | None) -> Selection:
    labels = tuple(scope_labels(call, scope))
    return Selection(None if owners is None else tuple(owners), labels, include_archived=True, include_superseded=True)


def _count(tx: Transaction, source: Source, selection: Selection) -> SourceCounts:
    owner = source.owner
    counts = SourceCounts(
        source=source.name, visibility=visibility_of(owner), space=space_of(owner), user_id=user_of(owner)
    )
    for row in document_sizes(tx, source, selection):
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
