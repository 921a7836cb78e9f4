"""A memory in a few words, for reports that mention many."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import func

from service.store.tables import chunks, memories
from service.store.values import MemoryType, space_of, user_of
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

_OPENING_CHARACTERS = 200


class Brief(Struct):
    """`summary` is the memory's own, or else the start of its text."""

    id: str
    title: str | None
    summary: str
    type: MemoryType
    kind: str | None
    importance: float
    user_id: str | None
    space: str | None
    archived: bool
    superseded: bool


def load_briefs(tx: Transaction, ids: Iterable[str]) -> dict[str, Brief]:
    opening = func.substr(chunks.c.text, 1, _OPENING_CHARACTERS + 1).label("opening")
    query = tx.select(memories, *memories.c, opening).join(chunks).where(chunks.c.ordinal == 0)
    return {
        row.id: Brief(
            row.id,
            row.title,
            row.summary or _shorten(row.opening),
            row.type,
            row.kind,
            row.importance,
            user_of(row.owner) or row.author,
            space_of(row.owner),
            row.archived,
            row.valid_until is not None,
        )
        for row in tx.all(query.where(one_of(memories.c.id, ids)))
    }


def _shorten(opening: str) -> str:
    start = opening[:_OPENING_CHARACTERS].strip()
    return f"{start}…" if len(opening) > _OPENING_CHARACTERS else start
