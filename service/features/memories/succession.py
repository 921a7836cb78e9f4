"""What a note takes over from those that it supersedes, and what a correction means for facts drawn from it."""

import uuid
from collections.abc import Sequence
from itertools import chain

from msgspec import convert, structs

from service.features.relationships.kinds import SYMMETRIC
from service.language.ranking.english import STOP_WORDS
from service.language.ranking.keywords import document_weights
from service.store.change import Change
from service.store.chunks import chunks_of
from service.store.derivations import heirs_of, sources_of
from service.store.editing import edit_fields
from service.store.links import LinkRow, find_same_link, insert_link, leads_to, links_touching
from service.store.memories import memories_by_id
from service.store.rows import MemoryRow
from service.store.states import set_tier, supersede
from service.store.values import SHARED
from tenants.database.transaction import Transaction

_SAYING_NOTHING = frozenset(document_weights(" ".join(STOP_WORDS)))


def take_over(change: Change, note_id: str, replaced: Sequence[MemoryRow]) -> None:
    """Their links and pin; and the kind and title of the latest that has one, unless the note has its own."""
    tx = change.tx
    _copy_links(change, note_id, {row.id for row in replaced})
    notes = sorted((row for row in replaced if row.form == "note"), key=lambda row: row.created_at, reverse=True)
    for note in memories_by_id(tx, [note_id]):
        # In a space, another member's words must go when that member is erased.
        own = [row for row in notes if row.title and row.author == note.author]
        texts = _texts(tx, [note, *own])
        titles = (row.title for row in own if row.title and not _outdated(row.title, texts[row.id], texts[note_id]))
        values = {
            "kind": note.kind or next((row.kind for row in notes if row.kind), None),
            "title": note.title or next(titles, None),
        }
        edit_fields(change, note, values, keep_history=False)
    if any(row.pinned for row in replaced):
        # Even one that is dated past its retention: the pin is what kept the earlier note.
        (note,) = memories_by_id(tx, [note_id], expired_too=True)
        for chunk in chunks_of(tx, [note_id])[note_id]:
            if chunk.tier != "hot":
                set_tier(change, note, chunk, "hot")


def retire_facts(change: Change, row: MemoryRow, before: str, after: str) -> None:
    """Supersede each fact that rests on the memory alone, and that holds a word which the correction took out."""
    facts = current_facts(change.tx, [row.id])
    sources, texts = sources_of(change.tx, [fact.id for fact in facts]), _texts(change.tx, facts)
    for fact in facts:
        if sources[fact.id] == [row.id] and _outdated(texts[fact.id], before, after):
            supersede(change, fact, row.id, change.now)


def current_facts(tx: Transaction, source_ids: Sequence[str]) -> list[MemoryRow]:
    drawn = list(chain.from_iterable(heirs_of(tx, source_ids).values()))
    return [row for row in memories_by_id(tx, drawn) if row.valid_until is None and not row.archived] if drawn else []


def _outdated(text: str, before: str, after: str) -> bool:
    taken_out = document_weights(before).keys() - document_weights(after).keys() - _SAYING_NOTHING
    return not taken_out.isdisjoint(document_weights(text))


def _texts(tx: Transaction, rows: Sequence[MemoryRow]) -> dict[str, str]:
    parts = chunks_of(tx, [row.id for row in rows])
    return {row.id: "".join(chunk.text for chunk in parts[row.id]) for row in rows}


def _copy_links(change: Change, note_id: str, leaving: set[str]) -> None:
    """The earlier notes keep theirs, so that one that is made current again is whole."""
    tx = change.tx
    for link in links_touching(tx, sorted(leaving)):
        start, goal = (note_id if end in leaving else end for end in (link.from_memory_id, link.to_memory_id))
        kind, either_way = link.relationship_type, link.relationship_type in SYMMETRIC
        if start == goal or find_same_link(tx, start, goal, kind, either_way=either_way):
            continue
        if either_way or not leads_to(tx, goal, start, kind, {link.owner, SHARED}):
            tx.hold(link.owner)
            # A context may quote the earlier note, and must not outlast its erasure.
            copy = convert(structs.asdict(link) | {"context": None}, LinkRow)
            insert_link(tx, structs.replace(copy, id=str(uuid.uuid4()), from_memory_id=start, to_memory_id=goal))
