"""Comparing a source with a folder's manifest, and removing what has gone."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

from service.features.documents.paths import DocumentPath, stored_path
from service.features.documents.source import (
    WhichSource,
    check_within_scope,
    file_digest,
    no_such_source,
    sources_meant,
)
from service.operations.arguments import OnlySpace, SourceName, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.offloading import offload
from service.store.change import Change
from service.store.derivations import derived_only_from
from service.store.documents import Source, file_digests, held_documents, release_files
from service.store.erasing import erase_memories
from tenants.database.transaction import Transaction
from tenants.errors import Invalid


class ManifestEntry(Struct, forbid_unknown_fields=True):
    path: DocumentPath
    sha256: Annotated[
        str, Meta(pattern=r"^[0-9a-fA-F]{64}$(?!\n)", description="Of the file's bytes, or of `text` as UTF-8; in hex.")
    ]


class SyncSource(WriteArguments, kw_only=True):
    source: SourceName
    manifest: Annotated[list[ManifestEntry], about("Every file that the source should hold.")]
    remove: Annotated[bool, about("Erase the `missing` documents for good. Needs the delete scope.")] = False
    keep: Annotated[list[DocumentPath], about("Paths that are not in the manifest, but are not missing either.")] = (
        field(default_factory=list)
    )
    visibility: WhichSource = None
    space: OnlySpace = None


class ForgetSource(WriteArguments, kw_only=True):
    source: SourceName
    dry_run: Annotated[bool, about("Only count what would be removed.")] = False
    visibility: WhichSource = None
    space: OnlySpace = None


class Differences(Struct):
    to_upload: Annotated[list[str], about("New or changed files: send them to index_now.")]
    missing: Annotated[list[str], about("Documents that the manifest does not list.")]
    forgotten: Annotated[list[str], about("Unchanged files whose documents were deleted or wholly suppressed.")]
    unchanged: int
    removed: int


class RemovedSource(Struct):
    source: str
    removed: int
    dry_run: bool


class _Listed(NamedTuple):
    as_sent: str
    lineage: str
    digest: str


@operation("POST /sources/{source}/sync", "read", read_only=False, destructive=True)
async def sync_source(call: Call, arguments: SyncSource) -> Differences:
    """Compare a source with a list of files and their hashes, to learn which to send to index_now and which of
    its documents are no longer among them. It changes nothing unless `remove` is true.
    """
    source = sources_meant(call, arguments.source, arguments.visibility)[0]
    if arguments.remove:
        call.access.require("delete", source.owner)
        if not arguments.manifest:
            raise Invalid("`remove` with an empty `manifest` would erase the whole source. Use forget_source for that.")
    listed = await offload(lambda: _read_manifest(call, source, arguments.manifest), 100 * len(arguments.manifest))
    kept = await offload(lambda: set(map(stored_path, arguments.keep)), 100 * len(arguments.keep))
    wanted = listed.keys() | kept
    differences = await call.read(lambda tx: _compare(tx, source, listed))
    differences.missing = [path for path in differences.missing if path not in kept]

    def remove(change: Change) -> int:
        tx = change.tx
        held = held_documents(tx, source)
        check_within_scope(call, (row for row in held if row.path not in wanted), "erase")
        release_files(tx, source, file_digests(tx, source).keys() - {source.lineage(path) for path in wanted})
        missing = [row.id for row in held if row.path not in wanted]
        return erase_memories(change, missing) if missing else 0

    if arguments.remove:
        differences.removed = await call.commit(remove, int)
    return differences


@operation("DELETE /sources/{source}", "delete")
async def forget_source(call: Call, arguments: ForgetSource) -> RemovedSource:
    """Erase every document of a source for good, with its history, its links and the facts derived from it alone.
    It cannot be undone, so check with `dry_run` first.
    """
    source, *shared = sources_meant(call, arguments.source, arguments.visibility)
    call.access.reach.check_may_change(source.owner)

    def erase(change: Change) -> int:
        tx = change.tx
        held = held_documents(tx, source)
        check_within_scope(call, held, "erase")
        ids = [row.id for row in held]
        digests = file_digests(tx, source)
        if not ids and not any(digests.values()):
            for other in shared:
                if held_documents(tx, other, limit=1):
                    call.access.reach.check_may_change(other.owner)
            raise no_such_source(source)
        if arguments.dry_run:
            return len(ids) + len(derived_only_from(tx, ids))
        release_files(tx, source, digests)
        return erase_memories(change, ids)

    return RemovedSource(source.name, await call.commit(erase, int), arguments.dry_run)


def _read_manifest(call: Call, source: Source, manifest: list[ManifestEntry]) -> dict[str, _Listed]:
    listed: dict[str, _Listed] = {}
    for entry in manifest:
        path = stored_path(entry.path)
        file = _Listed(entry.path, source.lineage(path), file_digest(call.tenant, entry.sha256))
        if listed.setdefault(path, file).digest != file.digest:
            raise Invalid(f"`manifest` lists {path!r} twice, with different hashes. List it once.", "duplicate_path")
    return listed


def _compare(tx: Transaction, source: Source, listed: dict[str, _Listed]) -> Differences:
    held, last = {document.path for document in held_documents(tx, source)}, file_digests(tx, source)
    to_upload = [file.as_sent for file in listed.values() if last.get(file.lineage) != file.digest]
    forgotten = [
        file.as_sent for path, file in listed.items() if path not in held and last.get(file.lineage) == file.digest
    ]
    unchanged = len(listed) - len(to_upload) - len(forgotten)
    return Differences(to_upload, sorted(held - listed.keys()), forgotten, unchanged, 0)


OPERATIONS = [sync_source, forget_source]
