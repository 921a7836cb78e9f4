"""One owner's source of documents, and the record of the last file that was taken at each of its paths."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import ColumnElement, and_, exists, func, literal, tuple_

from service.store.ends import unexpired
from service.store.rows import MemoryRow
from service.store.selection import Selection
from service.store.suppressions import Hashes, SuppressionRow, lineage
from service.store.tables import chunks, files, memories, suppressions
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Query, Transaction, replacing

_AS_LATEST = replacing(*(column.name for column in files.c if not column.primary_key))
_SUPPRESSED_FROM_FILE = [suppressions.c[name] == files.c[name] for name in ("tenant_id", "owner", "lineage")]


@dataclass(frozen=True, slots=True)
class Source:
    owner: str
    name: str

    @property
    def digest(self) -> str:
        return self.lineage("")

    def lineage(self, path: str) -> str:
        return lineage("", self.name, path)


class FileRow(Struct, frozen=True):
    owner: str
    lineage: str
    source_digest: str
    digest: str | None
    memory_id: str | None
    media_type: str
    indexed_at: datetime


class HeldDocument(Struct, frozen=True):
    id: str
    path: str
    scope: str


class DocumentSize(Struct, frozen=True):
    # Archived or superseded.
    hidden: bool
    media_type: str
    indexed_at: datetime
    chunks: int
    size: int


def sources_after(tx: Transaction, selection: Selection, after: Source, limit: int) -> list[Source]:
    """By name and then by owner."""
    order = memories.c.source, memories.c.owner
    later = memories.c.source.is_not(None), tuple_(*order) > tuple_(literal(after.name), literal(after.owner))
    named = tx.select(memories, *order).where(*selection.conditions(), *later).distinct().order_by(*order)
    return [Source(row.owner, row.source) for row in tx.all(named.limit(limit))]


def document_at(tx: Transaction, source: Source, path: str) -> MemoryRow | None:
    return tx.row(MemoryRow, _documents(tx, source).where(memories.c.path == path))


def document_from_file(tx: Transaction, source: Source, digest: str) -> MemoryRow | None:
    """At any path."""
    same_file = tx.select(files, files.c.memory_id).where(*_in_source(source), files.c.digest == digest)
    return tx.row(MemoryRow, tx.select(memories).where(memories.c.id.in_(same_file)).limit(1))


def held_documents(tx: Transaction, source: Source, limit: int | None = None) -> list[HeldDocument]:
    return tx.rows(HeldDocument, _documents(tx, source, *columns_of(HeldDocument, memories)).limit(limit))


def first_paths(tx: Transaction, source: Source, selection: Selection, limit: int) -> list[str]:
    paths = _documents(tx, source, memories.c.path).where(*selection.conditions())
    return tx.column(paths.order_by(memories.c.path).limit(limit))


def document_sizes(tx: Transaction, source: Source, selection: Selection) -> list[DocumentSize]:
    columns = columns_of(
        DocumentSize,
        memories,
        hidden=memories.c.archived | memories.c.valid_until.is_not(None),
        media_type=func.coalesce(files.c.media_type, "text/plain"),
        indexed_at=func.coalesce(files.c.indexed_at, memories.c.updated_at),
        chunks=tx.select(chunks, func.count()).where(chunks.c.memory_id == memories.c.id).scalar_subquery(),
    )
    its_file = and_(files.c.tenant_id == memories.c.tenant_id, files.c.memory_id == memories.c.id)
    with_files = _documents(tx, source, *columns).outerjoin(files, its_file)
    return tx.rows(DocumentSize, with_files.where(*selection.conditions()))


def file_of(tx: Transaction, memory_id: str) -> FileRow | None:
    return tx.row(FileRow, tx.select(files).where(files.c.memory_id == memory_id))


def files_of(tx: Transaction, memory_ids: Iterable[str]) -> list[FileRow]:
    return tx.rows(FileRow, tx.select(files).where(one_of(files.c.memory_id, memory_ids)))


def files_at(tx: Transaction, owner: str, lineages: Iterable[str]) -> list[FileRow]:
    return tx.rows(FileRow, tx.select(files).where(files.c.owner == owner, one_of(files.c.lineage, lineages)))


def file_digests(tx: Transaction, source: Source) -> dict[str, str | None]:
    """By lineage. None for a file that has left the source."""
    rows = tx.all(tx.select(files, files.c.lineage, files.c.digest).where(*_in_source(source)))
    return {row.lineage: row.digest for row in rows}


def save_files(tx: Transaction, rows: Iterable[FileRow]) -> None:
    """Each takes the place of the one that was at its path."""
    tx.insert(files, list({(row.owner, row.lineage): structs.asdict(row) for row in rows}.values()), _AS_LATEST)


def release_files(tx: Transaction, source: Source, lineages: Collection[str]) -> None:
    """These files have left the source: one that comes back is new. Its suppressions still hold."""
    tx.hold(source.owner)
    leaving = (*_in_source(source), one_of(files.c.lineage, lineages))
    tx.delete(files, *leaving, ~exists().where(*_SUPPRESSED_FROM_FILE))
    tx.update(files, *leaving, digest=None, memory_id=None)


def load_source_suppressions(tx: Transaction, source: Source, path: str) -> tuple[Hashes, Hashes]:
    """Those of this path, and those of the source's other paths."""
    hashes, here = tx.select(suppressions).where(suppressions.c.owner == source.owner), source.lineage(path)
    own: Hashes = {}
    others: Hashes = {}
    # Most owners have none, and then the source's files need not be looked at.
    if tx.first(hashes.limit(1)) is not None:
        in_source = hashes.join(files, and_(*_SUPPRESSED_FROM_FILE)).where(*_in_source(source))
        for row in tx.rows(SuppressionRow, in_source.union(hashes.where(suppressions.c.lineage == here))):
            (own if row.lineage == here else others).setdefault(row.key, set()).add(row.digest)
    return own, others


def _documents(tx: Transaction, source: Source, *columns: ColumnElement[Any]) -> Query:
    in_source = memories.c.owner == source.owner, memories.c.source == source.name
    return tx.select(memories, *columns).where(*in_source, unexpired())


def _in_source(source: Source) -> tuple[ColumnElement[bool], ...]:
    return files.c.owner == source.owner, files.c.source_digest == source.digest
