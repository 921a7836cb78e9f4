"""Storing one file as a new document, or as an edit of the one at its path.

The slow work is planned before the transaction, and planned again if something changed meanwhile.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, structs

from service.adapters.spool import Spool
from service.features.documents.room import Room, find_room, spool_within_limits
from service.features.documents.suppressing import redact_file
from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, Section, chunk_in_passes
from service.language.text.sharing import MOST_APART, share_sections
from service.store.change import Change
from service.store.creating import Draft, Prepared, insert_memories, prepare, prepare_large, size_of
from service.store.documents import (
    FileRow,
    Source,
    document_at,
    document_from_file,
    file_of,
    load_source_suppressions,
    save_files,
)
from service.store.editing import Edit, Stored, apply_edit, plan_edit
from service.store.erasing import free_path
from service.store.large_edits import LARGE_BYTES, LargeEdit, Overtaken, apply_large_edit, plan_large_edit
from service.store.packed_chunks import read_chunks
from service.store.rows import MemoryRow
from service.store.suppressions import Hashes, SuppressionRow, add_suppressions
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.tenant import Tenant

# More chunks than this are never indexed in the time that a call waits.
MOST_AWAITED = 5000


@dataclass(frozen=True)
class Upload:
    source: Source
    path: str
    digest: str
    parsed: Parsed
    # The fields that the call sets. The document keeps its others.
    values: dict[str, Any]


class Before(Struct):
    row: MemoryRow | None
    own: Hashes
    others: Hashes
    # The document's chunks. With none, those of the same file at another path, whose tiers a renamed file takes over.
    chunks: Spool[Chunk]
    room: Room


class Plan(Struct):
    before: Before
    # None when every paragraph is suppressed.
    write: Prepared | Edit | LargeEdit | None
    applied: Hashes


class Done(Struct):
    status: Literal["created", "updated", "unchanged", "suppressed"]
    id: str | None
    redacted: bool = False
    hidden: bool = False
    stale_keys: list[int] = []
    # Whether its chunks are left to a job to index.
    deferred: bool = False


def find_unchanged(tx: Transaction, source: Source, path: str, digest: str, values: dict[str, Any]) -> Done | None:
    row = document_at(tx, source, path)
    if row is None or any(getattr(row, name) != value for name, value in values.items()):
        return None
    last = file_of(tx, row.id)
    return Done("unchanged", row.id, hidden=_is_hidden(row)) if last and last.digest == digest else None


def load_before(tx: Transaction, tenant: Tenant, source: Source, path: str, digest: str) -> Before:
    own, others = load_source_suppressions(tx, source, path)
    row = document_at(tx, source, path)
    earlier = row or document_from_file(tx, source, digest)
    chunks = Spool(Chunk, () if earlier is None else read_chunks(tx, earlier.id))
    return Before(row, own, others, chunks, find_room(tx, tenant, row))


def plan_upload(tenant: Tenant, now: datetime, upload: Upload, before: Before) -> Plan:
    row = before.row
    redacted, title, applied = redact_file(upload.parsed, before.own, before.others, before.chunks if row else ())
    sections = Spool(Section, redacted)
    if not any(section.text.strip() for section in sections):
        return Plan(before, None, applied)
    before.room.check(sum(len(section.text.rstrip()) for section in sections))
    if len(sections) > MOST_APART:
        sections = Spool(Section, share_sections(sections))
    values: dict[str, Any] = upload.values | {"title": title}
    is_large = sections.size + before.chunks.size > LARGE_BYTES
    if row is not None:
        return Plan(before, _plan_edit(tenant, row, before, values, sections, is_large), applied)
    place: dict[str, Any] = {"owner": upload.source.owner, "source": upload.source.name, "path": upload.path}
    # A document lasts as long as its file does, so its weight does not fade.
    draft = Draft(form="document", type="permanent", created_at=now, **place, **values)
    cut = chunk_in_passes(sections, before.chunks, spool_within_limits)
    parts = Spool(Chunk, (structs.replace(part, key=None, chunk_index=None) for part in cut))
    before.room.check(size_of(draft, parts))
    return Plan(
        before, prepare_large(tenant, draft, parts) if is_large else prepare(tenant, draft, list(parts)), applied
    )


def _plan_edit(
    tenant: Tenant, row: MemoryRow, before: Before, values: dict[str, Any], sections: Spool[Section], is_large: bool
) -> Edit | LargeEdit:
    if is_large:
        parts = Spool(Chunk, chunk_in_passes(sections, before.chunks, spool_within_limits))
        return plan_large_edit(tenant, Stored(row, [], before.own), before.chunks, values, parts)
    return plan_edit(tenant, Stored(row, list(before.chunks), before.own), values, sections)


def store_upload(change: Change, upload: Upload, plan: Plan) -> Done:
    if not _still_holds(change.tx, upload, plan.before):
        raise Overtaken
    if isinstance(plan.write, Edit | LargeEdit):
        if isinstance(plan.write, Edit):
            apply_edit(change, plan.write)
        else:
            apply_large_edit(change, plan.write)
        row = plan.before.row
        assert row is not None
        deferred = isinstance(plan.write, LargeEdit) and plan.write.edit.text_changed
        done = Done("updated" if change.touched else "unchanged", row.id, hidden=_is_hidden(row), deferred=deferred)
    elif plan.write is not None:
        free_path(change, upload.source, upload.path)
        insert_memories(change, [plan.write])
        done = Done("created", plan.write.memory.id, deferred=plan.write.packed is not None)
    elif plan.before.row is None:
        done = Done("suppressed", None)
    else:
        raise Invalid(
            "Nothing of this version can be stored, so the earlier one was kept. To remove it, use delete_memory.",
            "nothing_to_store",
        )
    _record_file(change, upload, done.id, plan.applied)
    stale = sorted(change.stale_keys)
    done.deferred |= len(stale) > MOST_AWAITED
    return structs.replace(done, redacted=bool(plan.applied), stale_keys=stale[:MOST_AWAITED])


def _still_holds(tx: Transaction, upload: Upload, before: Before) -> bool:
    rows = document_at(tx, upload.source, upload.path), before.row
    now, then = (None if row is None else (row.id, row.revision) for row in rows)
    return now == then and load_source_suppressions(tx, upload.source, upload.path) == (before.own, before.others)


def _record_file(change: Change, upload: Upload, memory_id: str | None, applied: Hashes) -> None:
    source, lineage = upload.source, upload.source.lineage(upload.path)
    taken = FileRow(
        source.owner, lineage, source.digest, upload.digest, memory_id, upload.parsed.media_type, change.now
    )
    save_files(change.tx, [taken])
    hashes = [
        SuppressionRow(source.owner, lineage, digest, key) for key, digests in applied.items() for digest in digests
    ]
    add_suppressions(change.tx, hashes)


def _is_hidden(row: MemoryRow) -> bool:
    return bool(row.archived or row.valid_until)
