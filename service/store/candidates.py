"""What a search reads from SQL. Every statement applies the caller's whole selection."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any

from msgspec import Struct
from sqlalchemy import BigInteger, Executable, bindparam, exists, type_coerce, union_all

from service.language.text.chunking import Tier
from service.store.look_ups import by_look_ups
from service.store.selection import Selection
from service.store.tables import chunks, memories
from service.store.values import Form, MemoryType, Role, visibility_of
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Transaction


class RankingRow(Struct, frozen=True, gc=False):
    """What ranking needs of a chunk. Times stay in microseconds, since a search reads hundreds of these."""

    key: int
    place: int | None
    role: Role | None
    name: str | None
    said_micros: int
    flags: int
    words: int
    first_day: int | None
    last_day: int | None
    id: str
    form: Form
    cold_returns: int
    cold_micros: int | None


class HitRow(Struct, frozen=True):
    """A chunk with its memory, for showing."""

    key: int
    chunk_index: int
    text: str
    tier: Tier
    heading: str | None
    page: int | None
    flags: int
    words: int
    id: str
    form: Form
    type: MemoryType
    owner: str
    scope: str
    place: int | None
    role: Role | None
    name: str | None
    conversation_id: str | None
    created_at: datetime
    tags: list[str]
    metadata: dict[str, Any]
    title: str | None
    kind: str | None
    source: str | None
    path: str | None
    archived: bool
    valid_until: datetime | None
    agent_id: str | None
    author: str | None
    expires_at: datetime | None
    # Whether the chunk is all of its memory.
    whole: bool


class ScannedRow(Struct, frozen=True):
    key: int
    text: str
    heading: str | None
    place: int | None
    name: str | None
    title: str | None


_other = chunks.alias()
_ONLY_CHUNK = ~exists().where(
    _other.c.tenant_id == chunks.c.tenant_id, _other.c.memory_id == chunks.c.memory_id, _other.c.ordinal == 1
)
_FOR_SHOWING = columns_of(HitRow, chunks, memories, whole=_ONLY_CHUNK)
_FOR_RANKING = columns_of(
    RankingRow,
    chunks,
    memories,
    said_micros=type_coerce(memories.c.created_at, BigInteger),
    cold_micros=type_coerce(chunks.c.cold_since, BigInteger),
)


def load_for_ranking(
    tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int] = ()
) -> list[RankingRow]:
    """The named chunks, and the first chunk of the turn at each place."""
    statement = _statement(selection.shape, False, tx.connection.dialect.name)
    return tx.rows(RankingRow, statement, _values(tx, selection, keys, places))


def load_for_showing(
    tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int] = ()
) -> list[HitRow]:
    statement = _statement(selection.shape, True, tx.connection.dialect.name)
    return tx.rows(HitRow, statement, _values(tx, selection, keys, places))


def load_neighbours(tx: Transaction, selection: Selection, hits: Sequence[HitRow]) -> list[HitRow]:
    """The turn before and the turn after each hit that is a turn."""
    places = [hit.place + step for hit in hits if hit.place is not None for step in (-1, 1)]
    return load_for_showing(tx, selection, (), places)


def load_newest(tx: Transaction, selection: Selection, most: int) -> list[ScannedRow]:
    """For searching without the index. The user, their spaces and the tenant each get the full count."""
    with_chunks = tx.select(memories, *columns_of(ScannedRow, chunks, memories)).join(chunks)
    newest = with_chunks.order_by(memories.c.created_at.desc(), memories.c.number.desc()).limit(most)
    return [
        row
        for _, owners in groupby(selection.owners or (), visibility_of)
        for row in tx.rows(ScannedRow, newest.where(*replace(selection, owners=tuple(owners)).conditions()))
    ]


def _values(tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int]) -> dict[str, Any]:
    return {
        "tenant": tx.tenant_id,
        "owners": selection.owners or (),
        "keys": list(set(keys)),
        "places": list(set(places)),
        **selection.parameters,
    }


@lru_cache(256)
def _statement(selection: Selection, for_showing: bool, dialect: str) -> Executable:
    """Built once per shape, since building costs more than running."""
    columns = _FOR_SHOWING if for_showing else _FOR_RANKING
    # Wrapped in an expression so that no planner starts from the owner's index and walks all their memories.
    allowed = [one_of(memories.c.owner + "", bindparam("owners")), *selection.conditions(by_name=True)]
    its_memory = memories, memories.c.id == chunks.c.memory_id
    first_chunk = chunks, (chunks.c.memory_id == memories.c.id) & (chunks.c.ordinal == 0)
    return union_all(
        by_look_ups(dialect, columns, chunks, [its_memory], allowed, (chunks.c.key, "keys")),
        by_look_ups(dialect, columns, memories, [first_chunk], allowed, (memories.c.place, "places")),
    )
