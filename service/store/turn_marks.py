"""Each turn as it was first sent, as a hash. A mark outlives its turn, so that resending cannot revive it."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, structs

from service.store.tables import turn_marks
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Transaction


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


def erased_marks(tx: Transaction, conversation: int, digests: Iterable[str]) -> list[TurnMark]:
    return tx.rows(TurnMark, _of(tx, conversation).where(turn_marks.c.erased, one_of(turn_marks.c.digest, digests)))


def opening_digests(tx: Transaction, conversation: int) -> set[str]:
    """Of the first turn that was ever sent, and of the first that is still held."""
    first = _of(tx, conversation).order_by(turn_marks.c.place).limit(1)
    return {mark.digest for query in (first, first.where(~turn_marks.c.erased)) for mark in tx.rows(TurnMark, query)}


def latest_held_marks(tx: Transaction, conversation: int, count: int) -> list[TurnMark]:
    held = _of(tx, conversation).where(~turn_marks.c.erased)
    return tx.rows(TurnMark, held.order_by(turn_marks.c.place.desc()).limit(count))


def _of(tx: Transaction, conversation: int) -> Query:
    return tx.select(turn_marks).where(turn_marks.c.conversation == conversation)
