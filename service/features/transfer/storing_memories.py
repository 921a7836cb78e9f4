"""Storing imported memories, less what was deleted or suppressed here."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from service.adapters.spool import Spool
from service.features.documents.room import spool_within_limits
from service.features.documents.suppressing import redact_file
from service.features.transfer.format import Memory, Passage
from service.features.transfer.ids import Slot, find_slots
from service.features.transfer.progress import Numbered, Progress, Redaction
from service.features.transfer.turns import Turns
from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, Section, chunk_in_passes, sections_in
from service.language.text.redaction import Redactor
from service.language.text.units import pieces
from service.operations.redacting import redacted_sections
from service.store.change import Change
from service.store.creating import Draft, Prepared, insert_memories, prepare, prepare_large
from service.store.derivations import add_derivations, sources_of
from service.store.documents import Source, document_at, files_at, save_files
from service.store.erasing import erase_memories, free_path
from service.store.history import has_history
from service.store.large_edits import Overtaken
from service.store.states import name_successor
from service.store.suppressions import Hashes, is_suppressed, lineage, load_suppressions
from service.store.tombstones import TombstoneRow, add_tombstones, owner_digest
from service.store.unmetered import ROW_BYTES
from tenants.tenant import Tenant

_COPIED = [name for name in Draft.__struct_fields__ if name in Memory.__struct_fields__]


def draft_of(owner: str, line: Memory) -> Draft:
    draft = Draft(**{name: getattr(line, name) for name in _COPIED})
    draft.owner, draft.tags = owner, list(dict.fromkeys(line.tags))
    return draft


def prepare_memory(tenant: Tenant, owner: str, line: Memory) -> Prepared:
    return prepare(tenant, draft_of(owner, line), _chunks_of(line))


def passage_of(part: Chunk) -> Passage:
    return Passage(**{name: getattr(part, name) for name in Passage.__struct_fields__})


def redact_chunks(line: Memory, redactor: Redactor) -> None:
    line.chunks = list(map(passage_of, without_sensitive(line, Spool(Chunk, _chunks_of(line)), redactor)))


def without_sensitive(line: Memory, parts: Spool[Chunk], redactor: Redactor) -> Spool[Chunk]:
    """The text is cut anew, since a secret may span chunks. That raises the line's `chunks_made`."""
    line.name, before = redactor.json(line.name), redactor.counts.total()
    sections = Spool(Section, redacted_sections(sections_in(parts), redactor))
    if redactor.counts.total() == before:
        return parts
    kept = Spool(Chunk)
    for part in chunk_in_passes(sections, parts, spool_within_limits):
        if part.chunk_index is None:
            part.chunk_index, line.chunks_made = line.chunks_made, line.chunks_made + 1
        kept.append(part)
    return kept


def holds_suppressed(text: str, hashes: Hashes) -> bool:
    return any(is_suppressed(piece, hashes) for piece in set(pieces(text)))


def store_memories(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Memory]]) -> None:
    storing = _Storing(change, progress, owner, [entry.line for entry in batch])
    for entry in batch:
        assert entry.prepared is not None
        storing.take(entry.number, entry.line, entry.prepared, entry.redaction)
    storing.save()


class _Storing:
    def __init__(self, change: Change, progress: Progress, owner: str, lines: Sequence[Memory]) -> None:
        self._change, self._progress, self._owner = change, progress, owner
        named = (
            file_id
            for line in lines
            for file_id in (line.id, line.superseded_by, *line.supersedes, *line.derived_from, *line.source_of)
        )
        self._slots = find_slots(change, owner, named)
        self._suppressed = load_suppressions(change.tx, owner, [self._lineage(line) for line in lines])
        new = [line for line in lines if self._slots[line.id].state == "free"]
        turns = ((line.conversation_id, line.turn) for line in new if line.conversation_id and line.turn)
        self._turns = Turns(change, progress, owner, turns)
        self._accepted: list[tuple[Memory, Prepared]] = []
        self._paths: set[str] = set()
        self._graves: list[str] = []
        self._heirs_of_gone: set[str] = set()

    def take(self, number: int, line: Memory, prepared: Prepared, redaction: Redaction | None) -> None:
        progress, slot = self._progress, self._slots[line.id]
        kept: Prepared | None = prepared
        hashes = self._suppressed.get(self._lineage(line), {})
        if redaction is not None:
            if redaction.hashes != hashes:
                raise Overtaken
            kept = redaction.kept
        elif hashes:
            tenant = self._change.tenant
            kept = self._change.tx.compute(lambda: redact(tenant, line, prepared, _chunks_of(line), hashes))
        if kept is not prepared:
            progress.outdated.add(slot.id)
        if slot.state == "stored":
            progress.existing += 1
            # History comes last in a file, so only a memory from an import that stopped has none.
            if self._lacks_sources(line) and not has_history(self._change.tx, slot.id):
                progress.unsourced[slot.id] = line.derived_from
        elif slot.state == "erased":
            progress.withheld += 1
        elif kept is None or self._all_gone(line.derived_from) or self._was_erased(line):
            # The tombstone tells later lines, and later imports, that it is gone.
            slot.state = "erased"
            self._graves.append(slot.id)
            progress.unmetered += ROW_BYTES
            progress.withheld += 1
        elif self._path_is_taken(line):
            progress.conflict(number, "another document is at its path here. Delete that one, and import again.")
        else:
            progress.redacted += kept is not prepared
            self._accept(line, slot, kept, redacted=kept is not prepared)
        if self._is_gone(slot):
            self._heirs_of_gone.update(self._slots[file_id].id for file_id in line.source_of)

    def save(self) -> None:
        change, tx = self._change, self._change.tx
        for line, prepared in self._accepted:
            prepared.memory.superseded_by = next(iter(self._stored([line.superseded_by])), None)
        insert_memories(change, [prepared for _, prepared in self._accepted], record=False)
        self._turns.save()
        digest = owner_digest(change.tenant, self._owner)
        add_tombstones(tx, [TombstoneRow(memory_id, digest) for memory_id in self._graves])

        heirs = [heir for line, _ in self._accepted for heir in self._stored(line.source_of)]
        # A note that is stated here in its own right must not come to depend on a source.
        derived = sources_of(tx, heirs).keys() | self._progress.unsourced.keys() & heirs
        pairs: set[tuple[str, str]] = set()
        for line, prepared in self._accepted:
            mine = prepared.memory.id
            pairs.update((mine, source) for source in self._stored(line.derived_from))
            pairs.update((heir, mine) for heir in self._stored(line.source_of) if heir in derived)
            if replaced := self._stored(line.supersedes):
                name_successor(tx, replaced, mine)
            self._save_file(line, mine)
        add_derivations(change, pairs)
        self._take_back_orphans()

    def _accept(self, line: Memory, slot: Slot, prepared: Prepared, *, redacted: bool) -> None:
        slot.state = "stored"
        prepared.memory.id = slot.id
        if line.source is not None and line.path is not None:
            free_path(self._change, Source(self._owner, line.source), line.path)
        if line.conversation_id and line.turn:
            turn = self._turns.as_sent_here(line.conversation_id, line.turn, line)
            turn = structs.replace(turn, erased=turn.erased or redacted)
            prepared.memory.place = self._turns.place(line.conversation_id, turn)
        self._accepted.append((line, prepared))
        self._paths.add(self._lineage(line))
        self._change.touched[slot.id] = None
        self._progress.add(line)
        self._progress.new_ids += slot.id != line.id
        if self._lacks_sources(line):
            self._progress.unsourced[slot.id] = line.derived_from

    def _lacks_sources(self, line: Memory) -> bool:
        return bool(line.derived_from) and self._progress.outdated.issuperset(self._stored(line.derived_from))

    def _take_back_orphans(self) -> None:
        """A fact that this import stored ahead of its sources goes again if they all turn out to be gone."""
        progress = self._progress
        for heir in sorted(self._heirs_of_gone):
            sources = progress.unsourced.get(heir)
            if sources and all(map(self._is_gone, find_slots(self._change, self._owner, sources).values())):
                del progress.unsourced[heir]
                erased = erase_memories(self._change, [heir])
                progress.added["memory"] = max(0, progress.added["memory"] - erased)
                progress.withheld += erased

    def _was_erased(self, line: Memory) -> bool:
        """Under another id: the same turn of its conversation, or the same file at its path."""
        if line.conversation_id and line.turn:
            turn = self._turns.as_sent_here(line.conversation_id, line.turn, line)
            return self._turns.was_erased(line.conversation_id, turn)
        if line.file is None or line.file.digest is None or self._path_is_taken(line):
            return False
        taken = files_at(self._change.tx, self._owner, [self._lineage(line)])
        return any(file.digest == line.file.digest for file in taken)

    def _path_is_taken(self, line: Memory) -> bool:
        if line.source is None or line.path is None:
            return False
        held = document_at(self._change.tx, Source(self._owner, line.source), line.path)
        return held is not None or self._lineage(line) in self._paths

    def _save_file(self, line: Memory, memory_id: str) -> None:
        if line.file is not None and line.source is not None:
            source = Source(self._owner, line.source)
            row = line.file.row(self._owner, self._lineage(line), source.digest, memory_id)
            save_files(self._change.tx, [row])

    def _all_gone(self, file_ids: Sequence[str]) -> bool:
        return bool(file_ids) and all(self._is_gone(self._slots[file_id]) for file_id in file_ids)

    def _is_gone(self, slot: Slot) -> bool:
        return slot.state == "erased" or slot.id in self._progress.outdated

    def _stored(self, file_ids: Sequence[str | None]) -> list[str]:
        slots = (self._slots[file_id] for file_id in file_ids if file_id is not None)
        return [slot.id for slot in slots if slot.state == "stored"]

    def _lineage(self, line: Memory) -> str:
        return lineage(self._slots[line.id].id, line.source, line.path)


def _chunks_of(line: Memory) -> list[Chunk]:
    return [Chunk(**structs.asdict(part)) for part in line.chunks]


def redact(tenant: Tenant, line: Memory, prepared: Prepared, parts: Iterable[Chunk], hashes: Hashes) -> Prepared | None:
    """The memory as suppressing would have left it: `prepared` itself if it is so already, None if nothing is left."""
    whole = Parsed("", line.title, Spool(Section, sections_in(parts)))
    sections, title, applied = redact_file(whole, hashes, {}, ())
    if not applied and line.suppressions >= sum(map(len, hashes.values())):
        return prepared
    # A summary may say the same in other words, which no hash would catch.
    draft = structs.replace(
        prepared.memory, summary=None, title=None if title and holds_suppressed(title, hashes) else title
    )
    left = Spool(Chunk, chunk_in_passes(sections, parts, spool_within_limits) if applied else parts)
    if not left:
        return None
    return prepare(tenant, draft, list(left)) if prepared.packed is None else prepare_large(tenant, draft, left)
