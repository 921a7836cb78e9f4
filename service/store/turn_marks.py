"""Each turn as it was first sent, as a hash. A mark outlives its turn, so that resending cannot revive it."""

from collections.abc import Collection, Iterable
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import Text, func, select, union

from service.store.conversations import ConversationRow, place_of
from service.store.tables import turn_marks
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

# A digest's first characters stand for the turn's speaker and words. If it had an id, the rest stand for that.
WORDS = 16


class TurnMark(Struct, frozen=True):
    place: int
    conversation: int
    digest: str
    from_assistant: bool
    said_at: datetime | None
    erased: bool


def insert_marks(tx: Transaction, marks: Iterable[TurnMark]) -> None:
    tx.insert(turn_marks, [structs.asdict(mark) for mark in marks])


def marks_at(tx: Transaction, places: Iterable[int]) -> dict[int, TurnMark]:
    marks = tx.rows(TurnMark, tx.select(turn_marks).where(one_of(turn_marks.c.place, places)))
    return {mark.place: mark for mark in marks}


def marks_like(
    tx: Transaction, conversation: ConversationRow, since: int, words: Collection[str], digests: Collection[str]
) -> list[TurnMark]:
    """In one query, the marks with these `words` from turn `since` on. Before it, only those that are erased, are
    beside an erased one or have one of the `digests`: without any, its cost does not grow with the conversation.
    """
    place = turn_marks.c.place
    first, recent = place_of(conversation.number, 0), place_of(conversation.number, since)
    alike = tx.select(turn_marks).where(one_of(func.substr(turn_marks.c.digest, 1, WORDS, type_=Text), words))
    queries = [alike.where(place >= recent, place < first + conversation.turns_made)]
    if since:
        erased = alike.where(turn_marks.c.conversation == conversation.number, turn_marks.c.erased).cte()
        queries += [alike.where(place.in_(select(erased.c.place + step))) for step in (-1, 0, 1)]
    if since and digests:
        older = tx.select(turn_marks).where(place >= first, place < recent)
        queries.append(older.where(one_of(turn_marks.c.digest, digests)))
    return tx.rows(TurnMark, union(*queries) if since else queries[0])
