"""Storing one file as a new document, or as an edit of the one at its path.

The slow work is planned before the transaction, and planned again inside it only if something changed meanwhile.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, structs

from service.features.documents.source import Source
from service.features.documents.suppressing import Hashes, load_source_suppressions, redact_file
from service.features.documents.tables import files
from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, chunk
from service.store.change import Change
from service.store.creating import Draft, Prepared, insert_memories, prepare
from service.store.editing import Edit, Stored, apply_edit, load_stored, plan_edit
from service.store.tables import memories, suppressions
from tenants.database.transaction import Record, Transaction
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
    row = source.document(tx, path)
    if row is None or any(row._mapping[name] != value for name, value in values.items()):
        return None
    last = tx.value(tx.select(files, files.c.digest).where(files.c.memory_id == row.id))
    return Done("unchanged", row.id, hidden=_is_hidden(row)) if last == digest else None


def load_before(tx: Transaction, upload: Upload) -> Before:
    source = upload.source
    own, others = load_source_suppressions(tx, source, upload.path)
    if (row := source.document(tx, upload.path)) is not None:
        return Before(load_stored(tx, row), own, others, [])
    same_file = tx.select(files, files.c.memory_id).where(*source.its_files(), files.c.digest == upload.digest)
    twin = tx.first(tx.select(memories).where(memories.c.id.in_(same_file)).limit(1))
    return Before(None, own, others, [] if twin is None else load_stored(tx, twin).chunks)


def plan_upload(tenant: Tenant, now: datetime, upload: Upload, before: Before) -> Plan:
    stored = before.stored
    sections, title, applied = redact_file(upload.parsed, before.own, before.others, stored.chunks if stored else ())
    values: dict[str, Any] = upload.values | {"title": title}
    if not any(one.text.strip() for one in sections):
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
        done = Done("created", plan.write.memory["id"])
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
    rows = upload.source.document(tx, upload.path), before.stored.row if before.stored else None
    now, then = (None if row is None else (row.id, row.revision) for row in rows)
    return now == then and load_source_suppressions(tx, upload.source, upload.path) == (before.own, before.others)


def _record_file(change: Change, upload: Upload, memory_id: str | None, applied: Hashes) -> None:
    tx, source = change.tx, upload.source
    place = {"owner": source.owner, "lineage": source.lineage(upload.path)}
    latest = {
        "digest": upload.digest,
        "memory_id": memory_id,
        "media_type": upload.parsed.media_type,
        "indexed_at": change.now,
    }
    upsert = tx.upsert(files).on_conflict_do_update(index_elements=list(files.primary_key), set_=latest)
    tx.insert_with(upsert, [place | latest | {"source_digest": source.digest}])
    hashes = [place | {"key": key, "digest": one} for key, digests in applied.items() for one in digests]
    tx.insert_with(tx.upsert(suppressions).on_conflict_do_nothing(), hashes)


def _is_hidden(row: Record) -> bool:
    return bool(row.archived or row.valid_until)
