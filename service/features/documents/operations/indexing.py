"""index_now. Each file is read and committed on its own, so that one that fails takes no other with it."""

import base64
import hashlib
import io
import re
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from service.adapters.spool import Spool
from service.features.documents.paths import DocumentPath, check_source_name, stored_path
from service.features.documents.source import check_within_scope, file_digest
from service.features.documents.storing import (
    MOST_AWAITED,
    Before,
    Done,
    Upload,
    find_unchanged,
    load_before,
    plan_upload,
    store_upload,
)
from service.language.parsing.model import Parsed, UnreadableFile, with_room_for
from service.language.text.chunking import Section
from service.language.text.redaction import Redactor
from service.operations.arguments import (
    DocumentText,
    ExpiresAt,
    IntoSpace,
    Metadata,
    ProjectScope,
    SourceName,
    Tags,
    WriteArguments,
    about,
)
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.limits import AS_SENT, BASE64
from service.operations.offloading import offload
from service.operations.redacting import redacted_sections
from service.store.documents import Source
from service.store.large_edits import Overtaken
from service.store.values import Visibility
from tenants.errors import Invalid, Problem
from tenants.pacing import in_thread

_DATA_URL = re.compile(r"^data:[^,]{0,200};base64,")
_DECODED_AT_ONCE = 256 * 1024
# Any other refusal is about the whole call.
_ABOUT_ONE_FILE = {
    "invalid_path",
    "duplicate_path",
    "invalid_base64",
    "nothing_to_store",
    "quota_exceeded",
    "other_scope",
    "insufficient_scope",
    "unpacks_too_large",
}


class File(Struct, forbid_unknown_fields=True):
    path: DocumentPath
    text: Annotated[DocumentText | None, about("The content of a text file."), AS_SENT] = None
    data: Annotated[str | None, about("In place of `text`: the file's bytes as base64."), BASE64] = None
    metadata: Metadata | None = None


class IndexNow(WriteArguments, kw_only=True):
    source: Annotated[SourceName, about("A name for this set of files, such as handbook. It is made on first use.")]
    documents: Annotated[list[File], Meta(min_length=1, max_length=1000)]
    visibility: Annotated[Visibility, about("`tenant` shares them with every user, and needs an unbound key.")] = "user"
    space: IntoSpace = None
    expires_at: ExpiresAt = None
    scope: ProjectScope | None = None
    tags: Tags | None = None


class Outcome(Struct, kw_only=True):
    """What became of one file. Without the `read` scope, `status` is only `stored` or `failed`."""

    path: str
    status: Literal["created", "updated", "unchanged", "suppressed", "stored", "failed"]
    id: str | None = None
    code: Annotated[str | None, about("Why it failed, for programs.")] = None
    error: Annotated[str | None, about("Why it failed, and the fix.")] = None
    warnings: list[str] = []


class Outcomes(Struct):
    source: str
    documents: list[Outcome]
    failed: int


@operation("POST /documents", "write", body="files")
async def index_now(call: Call, arguments: IndexNow) -> Outcomes:
    """Store files so that search finds them: text, web pages, PDF, office documents, e-mail, data or source code.
    Send their content: the server opens no path or URL.

    A path that the source already holds is updated, and only what changed is indexed again. A file that cannot
    be read fails alone, so check each one's `status`.
    """
    check_source_name(arguments.source)
    for at, file in enumerate(arguments.documents):
        if (file.text is None) == (file.data is None):
            raise Invalid(f"`documents[{at}]` needs either `text` or `data` (base64). The server opens no path.")
    if call.texts.keys() - {file.text for file in arguments.documents}:
        most = call.services.settings.max_metadata_bytes
        raise Invalid(f"A file's `metadata` is over the limit of {most} bytes.", "limit_exceeded")
    batch = _Batch(call, Source(call.access.owner_to_write(arguments.visibility), arguments.source), arguments)
    outcomes = [await batch.take(file) for file in arguments.documents]
    call.indexed = await call.services.indexer.catch_up(call.tenant.id, batch.stale_keys) and not batch.deferred
    if failed := sum(outcome.status == "failed" for outcome in outcomes):
        call.warnings.append(f"{failed} of {len(outcomes)} files were not stored. See the `error` of each.")
    return Outcomes(arguments.source, outcomes, failed)


class _Batch:
    def __init__(self, call: Call, source: Source, arguments: IndexNow) -> None:
        self.stale_keys: set[int] = set()
        self.deferred = False
        self._call = call
        self._source = source
        self._moves = arguments.scope is not None
        self._paths: set[str] = set()
        tags = arguments.tags and list(dict.fromkeys(arguments.tags))
        self._values: dict[str, Any] = {"scope": call.access.scope_to_read(arguments.scope), "tags": tags}
        self._values["expires_at"] = call.read_expiry(arguments.expires_at)

    async def take(self, file: File) -> Outcome:
        try:
            done, warnings = await self._store(file)
        except (UnreadableFile, Problem) as error:
            if isinstance(error, Problem) and error.code not in _ABOUT_ONE_FILE:
                raise
            return Outcome(path=file.path, status="failed", code=error.code, error=str(error))
        self.deferred |= done.deferred or len(self.stale_keys) > MOST_AWAITED
        if len(self.stale_keys) <= MOST_AWAITED:
            self.stale_keys.update(done.stale_keys)
        if "read" not in self._call.caller.scopes:
            return Outcome(path=file.path, status="stored", id=done.id, warnings=warnings)
        if done.redacted:
            warnings.append("Paragraphs that were suppressed in this source were left out.")
        if done.hidden:
            warnings.append(
                "The document is archived or superseded, so search leaves it out. Use update to restore it."
            )
        return Outcome(path=file.path, status=done.status, id=done.id, warnings=warnings)

    async def _store(self, file: File) -> tuple[Done, list[str]]:
        call, source, path = self._call, self._source, stored_path(file.path)
        if path in self._paths:
            raise Invalid("An earlier file in this call has the same `path`. Give each its own.", "duplicate_path")
        self._paths.add(path)
        values = {
            name: value for name, value in (self._values | {"metadata": file.metadata}).items() if value is not None
        }
        content, sha256 = await offload(lambda: _content_of(file, call.texts), len(file.text or file.data or ""))
        digest = file_digest(call.tenant, sha256)

        # To a caller who cannot read, the missing warnings and the speed would confirm a guess at the content.
        if "read" in call.caller.scopes:
            same = await call.read(lambda tx: find_unchanged(tx, source, path, digest, values), quick=True)
            if same is not None:
                return await self._answer_unchanged(same, path), []

        def look() -> Awaitable[Before]:
            return call.read(lambda tx: load_before(tx, call.tenant, source, path, digest))

        before = await look()
        # Suppressions may take out what would not fit.
        with with_room_for(None if before.own or before.others else before.room.most_bytes):
            parsed = await call.services.parsers.parse(path, content)
        del content
        if call.redactor:
            parsed = await in_thread(partial(_redacted, parsed, call.redactor))
        upload = Upload(source, path, digest, parsed, values)
        while True:
            with suppress(Overtaken):
                return await self._commit(upload, before), list(upload.parsed.warnings)
            before = await look()

    async def _commit(self, upload: Upload, before: Before) -> Done:
        call, sections = self._call, upload.parsed.sections
        if before.row is not None and not self._moves:
            check_within_scope(call, [before.row], "replace")
        if before.row is not None and upload.values.get("expires_at") not in (None, before.row.expires_at):
            call.caller.require_scope("delete")
        assert isinstance(sections, Spool)
        plan = await offload(
            lambda: plan_upload(call.tenant, call.now, upload, before), sections.size + before.chunks.size
        )
        return await call.commit(lambda change: store_upload(change, upload, plan), Done, step=upload.path, wait=False)

    async def _answer_unchanged(self, done: Done, path: str) -> Done:
        """Under an idempotency key even this is recorded, so that a late retry cannot undo a later change."""
        if self._call.idempotency is None:
            return done
        return await self._call.commit(lambda _: done, Done, step=path, wait=False)


def _redacted(parsed: Parsed, redactor: Redactor) -> Parsed:
    sections = Spool(Section, redacted_sections(parsed.sections, redactor))
    return structs.replace(parsed, title=redactor.json(parsed.title), sections=sections)


def _content_of(file: File, texts: Mapping[str, bytes]) -> tuple[str | bytes, str]:
    """The content and its SHA-256. That of a text is of its UTF-8, so either way of sending a file gives the same."""
    if file.text is not None and file.text in texts:
        return texts[file.text], hashlib.sha256(texts[file.text]).hexdigest()
    if file.text is not None:
        return file.text, hashlib.sha256(file.text.encode()).hexdigest()
    try:
        data = _from_base64(file.data or "")
    except ValueError:
        raise Invalid("`data` is not base64. Encode the file's bytes, or send `text`.", "invalid_base64") from None
    return data, hashlib.sha256(data).hexdigest()


def _from_base64(text: str) -> bytes:
    """Tools wrap base64 in lines, leave off its padding, use the URL alphabet, or make a data URL of it."""
    data, letters, url = io.BytesIO(), "", _DATA_URL.match(text)
    for start in range(url.end() if url else 0, len(text), _DECODED_AT_ONCE):
        # The last group stays back, since only the very last may be padded.
        ready = max(0, len(letters) - 4) // 4 * 4
        data.write(base64.b64decode(letters[:ready], altchars=b"-_", validate=True))
        letters = letters[ready:] + "".join(text[start : start + _DECODED_AT_ONCE].split())
    data.write(base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True))
    return data.getvalue()


OPERATIONS = [index_now]
