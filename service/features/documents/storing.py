"""Storing one file as a new document, or as an edit of the one at its path.

The slow work is planned before the transaction, and planned again inside it only if something changed meanwhile.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, structs

from service.features.documents.suppressing import redact_file
from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, chunk
from service.store.change import Change
from service.store.creating import Draft, Prepared, insert_memories, prepare
from service.store.documents import (
    FileRow,
    Source,
    document_at,
    document_from_file,
    file_of,
    load_source_suppressions,
    save_files,
)
from service.store.editing import Edit, Stored, apply_edit, load_stored, plan_edit
from service.store.rows import MemoryRow
from service.store.suppressions import Hashes, SuppressionRow, add_suppressions
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.tenant import Tenant


@dataclass(frozen=True)
class Upload:
    source: Source
    path: str
    digest: str
    parsed: Parsed
    # The fields that the call sets. The document keeps its others.
    values: dict[str, Any]


class Before(Struct):
    stored: Stored | None
    own: Hashes
    others: Hashes
    # The chunks of the same file at another path, whose tiers a renamed file takes over.
    twin: list[Chunk]


class Plan(Struct):
    before: Before
    # None when every paragraph is suppressed.
    write: Prepared | Edit | None
    applied: Hashes


class Done(Struct):
    status: Literal["created", "updated", "unchanged", "suppressed"]
    id: str | None
    redacted: bool = False
    hidden: bool = False
    stale_keys: list[int] = []


def find_unchanged(tx: Transaction, source: Source, path: str, digest: str, values: dict[str, Any]) -> Done | None:
    row = document_at(tx, source, path)
    if row is None or any(getattr(row, name) != value for name, value in values.items()):
        return None
    last = file_of(tx, row.id)
    return Done("unchanged", row.id, hidden=_is_hidden(row)) if last and last.digest == digest else None


def load_before(tx: Transaction, upload: Upload) -> Before:
    source = upload.source
    own, others = load_source_suppressions(tx, source, upload.path)
    if (row := document_at(tx, source, upload.path)) is not None:
        return Before(load_stored(tx, row), own, others, [])
    twin = document_from_file(tx, source, upload.digest)
    return Before(None, own, others, [] if twin is None else load_stored(tx, twin).chunks)


def plan_upload(tenant: Tenant, now: datetime, upload: Upload, before: Before) -> Plan:
    stored = before.stored
    sections, title, applied = redact_file(upload.parsed, before.own, before.others, stored.chunks if stored else ())
    values: dict[str, Any] = upload.values | {"title": title}
    if not any(section.text.strip() for section in sections):
        return Plan(before, None, applied)
    if stored is not None:
        return Plan(before, plan_edit(tenant, stored, values, sections), applied)
    place: dict[str, Any] = {"owner": upload.source.owner, "source": upload.source.name, "path": upload.path}
    # A document lasts as long as its file does, so its weight does not fade.
    draft = Draft(form="document", type="permanent", created_at=now, **place, **values)
    parts = [structs.replace(part, key=None, chunk_index=None) for part in chunk(sections, before.twin)]
    return Plan(before, prepare(tenant, draft, parts), applied)


def store_upload(change: Change, upload: Upload, plan: Plan) -> Done:
    tx = change.tx
    if not _still_holds(tx, upload, plan.before):
        before = load_before(tx, upload)
        plan = tx.compute(lambda: plan_upload(change.tenant, change.now, upload, before))
    if isinstance(plan.write, Edit):
        apply_edit(change, plan.write)
        row = plan.write.before.row
        done = Done("updated" if change.touched else "unchanged", row.id, hidden=_is_hidden(row))
    elif plan.write is not None:
        insert_memories(change, [plan.write])
        done = Done("created", plan.write.memory.id)
    elif plan.before.stored is None:
        done = Done("suppressed", None)
    else:
        raise Invalid(
            "Nothing of this version can be stored, so the earlier one was kept. To remove it, use delete_memory.",
            "nothing_to_store",
        )
    _record_file(change, upload, done.id, plan.applied)
    return structs.replace(done, redacted=bool(plan.applied), stale_keys=sorted(change.stale_keys))


def _still_holds(tx: Transaction, upload: Upload, before: Before) -> bool:
    rows = document_at(tx, upload.source, upload.path), before.stored.row if before.stored else None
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
