"""Drawing facts from episodic memories. The model sees labels in place of ids, so it can name nothing else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from service.adapters.chat import LanguageModel, ModelFailed
from service.features.consolidation.due import unextracted
from service.features.consolidation.prompts import WHAT_IS_WORTH_KEEPING
from service.features.learning.running import call_for, unchanged
from service.features.memories.notes import set_consolidated, store_note, supersede
from service.features.search.finding import find
from service.language.ranking.evidence import POSITION_BITS
from service.language.statements.forgetting import asks_to_forget
from service.language.text.chunking import Section, chunk
from service.operations.call import Call
from service.store.change import Change
from service.store.creating import Draft, prepare
from service.store.labels import label
from service.store.loading import load_memories
from service.store.reach import find_memories, find_memory
from service.store.selection import Selection
from service.store.tables import SHARED, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction
from tenants.tenant import Tenant

if TYPE_CHECKING:
    from service.runtime import Runtime

_MOST_MEMORIES = 12
_MOST_CHARACTERS = 16_000
_LONGEST_CONTEXT = 600
_NOTES_PER_MEMORY = 5
# A block of recall's `context`, which agents paste into prompts and then save along with the turn.
_RECALLED = re.compile(r"^\[\d{4}-\d\d-\d\d \w{3}\] (?:conversation|note|document).*(?:\n.+)*", re.MULTILINE)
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


@dataclass(frozen=True)
class _Batch:
    # All are marked as extracted, though only the user's own words may be sources.
    rows: list[Record]
    context: Sequence[Record]
    texts: dict[str, str]
    sources: dict[str, Record]


def subject_of(memory_id: str, place: int | None) -> str:
    """A conversation's turns are extracted together, and a note by itself."""
    return memory_id if place is None else str(place >> POSITION_BITS)


async def extract(runtime: "Runtime", model: LanguageModel, tenant: Tenant, subject: str) -> bool:
    batch = await runtime.database.read(tenant.id, lambda tx: _next_batch(tx, runtime, subject))
    if batch is None:
        return False
    call = call_for(runtime, tenant, batch.rows[0].owner, "extract_facts")
    known = await _known_notes(call, batch)
    facts = (await model.ask(_INSTRUCTIONS, _material(tenant, batch, known), _Facts)).facts if batch.sources else []
    if any(set(fact.sources) - batch.sources.keys() or set(fact.contradicts) - known.keys() for fact in facts):
        raise ModelFailed("The language model named a memory that it was not offered, so its answer was discarded.")

    def store(change: Change) -> bool:
        if unchanged(change.tx, [*batch.rows, *batch.context, *(row for row, _ in known.values())]):
            for fact in sorted(facts, key=lambda fact: max(batch.sources[one].created_at for one in fact.sources)):
                sources = [batch.sources[one].id for one in fact.sources]
                _store_fact(call, change, fact, sources, [known[one][0].id for one in fact.contradicts])
            set_consolidated(change, find_memories(change.tx, call.reach, [row.id for row in batch.rows]), True)
        return True

    return await call.commit(store, bool)


def _next_batch(tx: Transaction, runtime: "Runtime", subject: str) -> _Batch | None:
    first_place = int(subject) << POSITION_BITS if subject.isdecimal() else None
    named = (
        memories.c.id == subject
        if first_place is None
        else memories.c.place.between(first_place, first_place + (1 << POSITION_BITS) - 1)
    )
    waiting = tx.select(memories).where(named, memories.c.owner != SHARED, *unextracted(Selection(None)))
    rows, size = list[Record](), 0
    for row in tx.all(waiting.order_by(memories.c.place).limit(_MOST_MEMORIES)):
        size += row.size if row.role in (None, "user") else _LONGEST_CONTEXT
        if rows and (size > _MOST_CHARACTERS or row.scope != rows[0].scope):
            break
        rows.append(row)
    if not rows:
        return None
    earlier = [rows[0].place - step for step in (2, 1)] if rows[0].place else []
    before = tx.select(memories).where(one_of(memories.c.place, earlier), *Selection(None).conditions())
    context = tx.all(before.where(memories.c.scope == rows[0].scope).order_by(memories.c.place))
    loaded = load_memories(tx, [*context, *rows], runtime.clock(), whole=True)
    texts = {one.id: _RECALLED.sub("", one.content).strip() for one in loaded if one.role != "system"}
    texts = {
        memory_id: text for memory_id, text in texts.items() if text and not asks_to_forget(text[:_MOST_CHARACTERS])
    }
    own = [row for row in rows if row.role in (None, "user") and row.id in texts]
    return _Batch(rows, context, texts, {f"m{number}": row for number, row in enumerate(own, 1)})


async def _known_notes(call: Call, batch: _Batch) -> dict[str, tuple[Record, str]]:
    first = batch.rows[0]
    labels = ((label(call.tenant, "form", "note"),), (label(call.tenant, "scope", first.scope),))
    texts: dict[str, str] = {}
    for row in batch.sources.values():
        findings = await find(call, Selection((first.owner,), labels), batch.texts[row.id], _NOTES_PER_MEMORY)
        # A pin is the user's own word, and the model is not shown all of a long note: it may supersede neither.
        texts |= {
            hit.id: hit.text
            for hit, _, _ in findings.found
            if hit.tier != "hot" and hit.whole and hit.type != "episodic"
        }
    current = await call.read(lambda tx: _notes_still_saying(tx, call, texts))
    return {f"n{number}": (row, texts[row.id]) for number, row in enumerate(current, 1)}


def _notes_still_saying(tx: Transaction, call: Call, texts: dict[str, str]) -> list[Record]:
    rows = tx.all(tx.select(memories).where(one_of(memories.c.id, texts)).order_by(memories.c.number))
    return [
        row for row, now in zip(rows, load_memories(tx, rows, call.now), strict=True) if now.content == texts[row.id]
    ]


def _material(tenant: Tenant, batch: _Batch, known: dict[str, tuple[Record, str]]) -> object:
    def quoted(row: Record, text: str, name: str | None) -> dict[str, str]:
        said = f"{row.created_at.astimezone(tenant.zone):%A %Y-%m-%d %H:%M}"
        entry = {"label": name, "said": said, "role": row.role, "name": row.name, "text": text}
        return {field: value for field, value in entry.items() if value is not None}

    labels = {row.id: name for name, row in batch.sources.items()}
    shown = [row for row in (*batch.context, *batch.rows) if row.id in batch.texts]
    return {
        "memories": [
            quoted(
                row,
                batch.texts[row.id][: _MOST_CHARACTERS if row.id in labels else _LONGEST_CONTEXT],
                labels.get(row.id),
            )
            for row in shown
        ],
        "known": [quoted(row, text, name) for name, (row, text) in known.items()],
    }


def _store_fact(call: Call, change: Change, fact: _Fact, source_ids: list[str], contradicted: list[str]) -> None:
    """Whichever was said later is current, whatever the order in which they arrived."""
    sources = find_memories(change.tx, call.reach, source_ids)
    latest = max(sources, key=lambda row: row.created_at)
    draft = Draft(form="note", owner=latest.owner, type="semantic", created_at=latest.created_at, scope=latest.scope)
    # Its weight starts now, or a fact from an old conversation would be due for archiving at once.
    draft.kind, draft.agent_id, draft.last_used_at = fact.kind, latest.agent_id, change.now
    rivals = [row for row in find_memories(change.tx, call.reach, contradicted) if row.valid_until is None]
    older = [row for row in rivals if row.created_at <= latest.created_at]
    note_id = store_note(change, prepare(change.tenant, draft, chunk([Section(fact.text)])), sources, older)
    if note_id == draft.id and (newer := [row for row in rivals if row.created_at > latest.created_at]):
        successor = min(newer, key=lambda row: row.created_at)
        supersede(change, find_memory(change.tx, call.reach, note_id), successor.id, successor.created_at)
