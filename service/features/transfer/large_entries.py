"""What a long line stands for, made ready outside any transaction."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial

from msgspec import UNSET, structs

from service.adapters.spool import Spool
from service.features.documents.room import Room, find_room
from service.features.transfer import format
from service.features.transfer.progress import Numbered, Redaction
from service.features.transfer.storing_memories import draft_of, passage_of, redact, without_sensitive
from service.language.text.chunking import Chunk
from service.language.text.redaction import Redactor
from service.language.text.units import LONGEST_STRETCH, stretches
from service.operations.call import Call
from service.operations.offloading import offload
from service.settings import Settings
from service.store.creating import prepare, prepare_large, size_of
from service.store.documents import Source, document_at
from service.store.large_edits import LARGE_BYTES
from service.store.suppressions import Hashes, lineage, load_suppressions
from service.store.tombstones import find_tombstones
from tenants.database.transaction import Transaction
from tenants.errors import Invalid

# The API makes no chunk of a turn or a note with fewer characters than this, on average.
_FEWEST_CHARACTERS = 25


async def large_memory(call: Call, number: int, line: format.Memory, parts: Spool[Chunk]) -> Numbered[format.Memory]:
    """`line` has only the first of its chunks."""
    settings, owner = call.services.settings, line.owner or ""
    await offload(lambda: line.check_chunks(parts, settings), parts.size)
    if call.redactor:
        parts = await offload(lambda: without_sensitive(line, parts, call.redactor), parts.size)
    draft = draft_of(owner, line)
    if line.source is None or line.path is None:
        if len(parts) > max(1000, settings.max_message_chars // _FEWEST_CHARACTERS):
            raise Invalid(f"It has {len(parts)} chunks, which is too many for a {line.form}.", "limit_exceeded")
        line.chunks = [passage_of(part) for part in parts]
        return Numbered(number, line, await offload(lambda: prepare(call.tenant, draft, list(parts)), parts.size))
    hashes, room = await call.read(partial(_look, call, Source(owner, line.source), line.path, line.id))

    def plan() -> Numbered[format.Memory]:
        if room is not None and not hashes:
            room.check(size_of(draft, parts))
        is_large = parts.size > LARGE_BYTES
        whole = prepare_large(call.tenant, draft, parts) if is_large else prepare(call.tenant, draft, list(parts))
        kept = redact(call.tenant, line, whole, parts, hashes) if hashes else whole
        return Numbered(number, line, whole, Redaction(hashes, kept))

    return await offload(plan, parts.size)


def large_events(
    line: format.Event, text: Spool[str], settings: Settings, redactor: Redactor
) -> Iterator[format.Event]:
    """An earlier text that is longer than any note becomes several events, a microsecond apart."""
    if line.detail is None or line.detail.previous is UNSET:
        raise Invalid("An event has `detail` or `previous` twice.", "invalid_line")
    whole = sum(map(len, text)) <= max(settings.max_message_chars, 2 * LONGEST_STRETCH)
    for at, part in enumerate(map(redactor.text, ["".join(text)] if whole else _at_breaks(text))):
        previous = format.Previous(text=part) if at else structs.replace(line.detail.previous, text=part)
        detail = format.Detail(previous=previous) if at else structs.replace(line.detail, previous=previous)
        yield structs.replace(line, at=line.at + timedelta(microseconds=at), detail=detail)


def _look(call: Call, source: Source, path: str, memory_id: str, tx: Transaction) -> tuple[Hashes, Room | None]:
    """There is no need of room for a document that is here or was deleted here."""
    here = lineage(memory_id, source.name, path)
    known = document_at(tx, source, path) is not None or find_tombstones(tx, [memory_id])
    hashes = load_suppressions(tx, source.owner, [here]).get(here, {})
    return hashes, None if known else find_room(tx, call.tenant, None)


def _at_breaks(pieces: Iterable[str]) -> Iterator[str]:
    """So that a suppressed paragraph is still known as one."""
    rest = ""
    for piece in pieces:
        *done, rest = stretches(rest + piece)
        yield from done
        if len(rest) > 2 * LONGEST_STRETCH:
            yield rest
            rest = ""
    if rest:
        yield rest
