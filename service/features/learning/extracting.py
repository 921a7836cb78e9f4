"""Drawing facts from episodic memories. The model sees labels in place of ids, so it can name nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from service.adapters.chat import ModelFailed, halvings
from service.features.consolidation.prompts import WHAT_IS_WORTH_KEEPING
from service.features.learning.running import Assignment, portion, reach_of, unchanged
from service.features.memories.notes import store_note
from service.features.search.deciding import Wanted
from service.features.search.finding import find
from service.language.statements.echoes import without_echoes
from service.language.statements.forgetting import asks_to_forget
from service.language.text.chunking import Section, chunk
from service.store.change import Change
from service.store.consolidation import unextracted_note, unextracted_turns
from service.store.creating import Draft, prepare
from service.store.labels import label
from service.store.loading import load_memories
from service.store.memories import memories_by_id, turns_at
from service.store.reach import Reach, find_memories, find_memory
from service.store.rows import MemoryRow
from service.store.selection import Selection
from service.store.states import set_consolidated, supersede
from tenants.charging import charging_user
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

_MOST_MEMORIES = 12
_MOST_CHARACTERS = 16_000
_FEWEST_CHARACTERS = 500
_LONGEST_CONTEXT = 600
_NOTES_PER_MEMORY = 5
_INSTRUCTIONS = (
    "Extract lasting facts from the items of `memories` that have a label; the others are context. "
    f"{WHAT_IS_WORTH_KEEPING} Do not repeat what `known` already says. In `sources`, give the labels of the memories "
    "that state the fact. In `contradicts`, give the labels of the `known` notes that cannot be true together with "
    "it; a fact about one person never contradicts a note about another. An empty list of facts is a good answer."
)


class _Fact(Struct):
    text: Annotated[str, Meta(pattern=r"\S", max_length=1000)]
    sources: Annotated[list[str], Meta(min_length=1)]
    kind: Literal["fact", "preference"] = "fact"
    contradicts: list[str] = []


class _Facts(Struct):
    facts: Annotated[list[_Fact], Meta(max_length=40)]


class _Known(NamedTuple):
    row: MemoryRow
    text: str
    # For each source that it resembles, its rank among the notes that do.
    ranks: dict[str, int]


@dataclass(frozen=True)
class _Batch:
    # All are marked as extracted, though only the user's own words may be sources.
    rows: list[MemoryRow]
    context: Sequence[MemoryRow]
    texts: dict[str, str]
    sources: dict[str, MemoryRow]
    known: dict[str, _Known] = field(default_factory=dict)
    most_characters: int = _MOST_CHARACTERS


async def extract(assignment: Assignment) -> bool:
    tenant, job, now = assignment.tenant, assignment.job, assignment.services.clock()
    batch = await assignment.read(lambda tx: _next_batch(tx, job.subject, portion(_MOST_MEMORIES, job), now))
    if batch is None:
        return False
    owner, facts = batch.rows[0].owner, list[_Fact]()
    if batch.sources:
        with charging_user(owner):
            choices = list(_ever_smaller(replace(batch, known=await _known_notes(assignment, batch, now))))
            materials = [_material(tenant, choice) for choice in choices]
            chosen, answer = await assignment.model.ask_what_fits(_INSTRUCTIONS, materials, _Facts)
        batch, facts = choices[chosen], answer.facts
    known = batch.known
    if any(set(fact.sources) - batch.sources.keys() or set(fact.contradicts) - known.keys() for fact in facts):
        raise ModelFailed("The language model named a memory that it was not offered, so its answer was discarded.")

    def store(change: Change) -> bool:
        if unchanged(change.tx, [*batch.rows, *batch.context, *(note.row for note in known.values())]):
            for fact in sorted(facts, key=lambda fact: max(batch.sources[name].created_at for name in fact.sources)):
                sources = [batch.sources[name].id for name in fact.sources]
                _store_fact(change, reach_of(owner), fact, sources, [known[name].row.id for name in fact.contradicts])
            set_consolidated(change, find_memories(change.tx, reach_of(owner), [row.id for row in batch.rows]), True)
        return True

    return await assignment.commit(owner, store)


def _next_batch(tx: Transaction, subject: str, most: int, now: datetime) -> _Batch | None:
    is_conversation = subject.isdecimal()
    waiting = unextracted_turns(tx, int(subject), most) if is_conversation else unextracted_note(tx, subject)
    rows, size = list[MemoryRow](), 0
    for row in waiting:
        size += row.size if row.role in (None, "user") else _LONGEST_CONTEXT
        if rows and (size > _MOST_CHARACTERS or row.scope != rows[0].scope):
            break
        rows.append(row)
    if not rows:
        return None
    earlier = [rows[0].place - step for step in (2, 1)] if rows[0].place else []
    context = [row for row in turns_at(tx, Selection(None), earlier) if row.scope == rows[0].scope]
    loaded = load_memories(tx, [*context, *rows], now, whole=True)
    texts = {memory.id: without_echoes(memory.content).strip() for memory in loaded if memory.role != "system"}
    texts = {
        memory_id: text for memory_id, text in texts.items() if text and not asks_to_forget(text[:_MOST_CHARACTERS])
    }
    own = [row for row in rows if row.role in (None, "user") and row.id in texts]
    return _Batch(rows, context, texts, {f"m{number}": row for number, row in enumerate(own, 1)})


def _ever_smaller(batch: _Batch) -> Iterator[_Batch]:
    """Fewer turns first, which loses nothing: the rest come next. Then less around the one turn, and less of it."""
    for count in halvings(len(batch.sources)):
        sources = dict(list(batch.sources.items())[:count])
        if count < len(batch.sources):
            first_left_out = list(batch.sources.values())[count]
            batch = replace(batch, rows=batch.rows[: batch.rows.index(first_left_out)], sources=sources)
        yield (batch := _with_nearest(batch, _NOTES_PER_MEMORY))
    (source,) = batch.sources.values()
    batch = _with_nearest(replace(batch, texts={source.id: batch.texts[source.id]}), 2)
    for most in halvings(min(len(batch.texts[source.id]), _MOST_CHARACTERS), _FEWEST_CHARACTERS):
        yield (batch := replace(batch, most_characters=most))
    yield _with_nearest(batch, 0)


def _with_nearest(batch: _Batch, count: int) -> _Batch:
    """Keeps that many known notes for each source."""
    known = {
        name: note
        for name, note in batch.known.items()
        if any(rank < count for source, rank in note.ranks.items() if source in batch.sources)
    }
    return replace(batch, known=known)


async def _known_notes(assignment: Assignment, batch: _Batch, now: datetime) -> dict[str, _Known]:
    tenant, first = assignment.tenant, batch.rows[0]
    notes = Selection((first.owner,), ((label(tenant, "form", "note"),), (label(tenant, "scope", first.scope),)))
    texts: dict[str, str] = {}
    ranks: dict[str, dict[str, int]] = {}
    for name, row in batch.sources.items():
        findings = await find(assignment.services, tenant, now, notes, batch.texts[row.id], Wanted(_NOTES_PER_MEMORY))
        hits = [found.row for found in findings.found]
        # A pin is the user's own word, and the model is not shown all of a long note: it may supersede neither.
        hits = [hit for hit in hits if hit.tier != "hot" and hit.whole and hit.type != "episodic"]
        for rank, hit in enumerate(hits):
            texts[hit.id] = hit.text
            ranks.setdefault(hit.id, {})[name] = rank
    current = await assignment.read(lambda tx: _notes_still_saying(tx, texts, now))
    return {f"n{number}": _Known(row, texts[row.id], ranks[row.id]) for number, row in enumerate(current, 1)}


def _notes_still_saying(tx: Transaction, texts: dict[str, str], now: datetime) -> list[MemoryRow]:
    rows = sorted(memories_by_id(tx, texts), key=lambda row: row.number)
    return [row for row, note in zip(rows, load_memories(tx, rows, now), strict=True) if note.content == texts[row.id]]


def _material(tenant: Tenant, batch: _Batch) -> object:
    def quoted(row: MemoryRow, text: str, name: str | None) -> dict[str, str]:
        said = f"{row.created_at.astimezone(tenant.zone):%A %Y-%m-%d %H:%M}"
        entry = {"label": name, "said": said, "role": row.role, "name": row.name, "text": text}
        return {key: value for key, value in entry.items() if value is not None}

    labels = {row.id: name for name, row in batch.sources.items()}
    shown = [row for row in (*batch.context, *batch.rows) if row.id in batch.texts]
    return {
        "memories": [
            quoted(
                row,
                batch.texts[row.id][: batch.most_characters if row.id in labels else _LONGEST_CONTEXT],
                labels.get(row.id),
            )
            for row in shown
        ],
        "known": [quoted(note.row, note.text, name) for name, note in batch.known.items()],
    }


def _store_fact(change: Change, reach: Reach, fact: _Fact, source_ids: list[str], contradicted: list[str]) -> None:
    """Whichever was said later is current, whatever the order in which they arrived."""
    sources = find_memories(change.tx, reach, source_ids)
    latest = max(sources, key=lambda row: row.created_at)
    draft = Draft(form="note", owner=latest.owner, type="semantic", created_at=latest.created_at, scope=latest.scope)
    # Its weight starts now, or a fact from an old conversation would be due for archiving at once.
    draft.kind, draft.agent_id, draft.last_used_at = fact.kind, latest.agent_id, change.now
    rivals = [row for row in find_memories(change.tx, reach, contradicted) if row.valid_until is None]
    older = [row for row in rivals if row.created_at <= latest.created_at]
    note_id = store_note(change, prepare(change.tenant, draft, chunk([Section(fact.text)])), sources, older)
    if note_id == draft.id and (newer := [row for row in rivals if row.created_at > latest.created_at]):
        successor = min(newer, key=lambda row: row.created_at)
        supersede(change, find_memory(change.tx, reach, note_id), successor.id, successor.created_at)
