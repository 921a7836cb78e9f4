"""Reading chunks, by their memory or by their key."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, func

from service.store.rows import ChunkRow
from service.store.tables import chunks, memories
from service.store.values import Form, MemoryType, Role, user_of
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Query, Transaction


class IndexedRow(Struct, frozen=True):
    """A chunk with what the index needs of its memory."""

    key: int
    ordinal: int
    text: str
    heading: str | None
    first_day: int | None
    last_day: int | None
    owner: str
    archived: bool
    valid_until: datetime | None
    created_at: datetime
    labels: str
    name: str | None
    title: str | None
    type: MemoryType
    form: Form
    scope: str
    memory_id: str
    role: Role | None
    read_by: int
    author: str | None

    @property
    def user_id(self) -> str | None:
        return user_of(self.owner) or self.author


class Extract(NamedTuple):
    text: str
    # The chunks that the text reaches into.
    chunk_indexes: list[int]
    total_chars: int


def chunks_of(tx: Transaction, memory_ids: Iterable[str], *, first_only: bool = False) -> dict[str, list[ChunkRow]]:
    """Each memory's, in order."""
    query = tx.select(chunks).where(one_of(chunks.c.memory_id, memory_ids))
    if first_only:
        query = query.where(chunks.c.ordinal == 0)
    found: dict[str, list[ChunkRow]] = defaultdict(list)
    for row in tx.rows(ChunkRow, query.order_by(chunks.c.memory_id, chunks.c.ordinal)):
        found[row.memory_id].append(row)
    return found


def run_of_chunks(tx: Transaction, memory_id: str, offset: int, limit: int) -> list[ChunkRow]:
    return tx.rows(ChunkRow, _in_order(tx, memory_id).offset(offset).limit(limit))


def keys_in_order(tx: Transaction, memory_id: str) -> list[int]:
    return tx.column(_in_order(tx, memory_id, chunks.c.key))


def keys_of_memories(tx: Transaction, memory_ids: Iterable[str]) -> list[int]:
    return tx.column(tx.select(chunks, chunks.c.key).where(one_of(chunks.c.memory_id, memory_ids)))


def all_keys(tx: Transaction) -> list[int]:
    return tx.column(tx.select(chunks, chunks.c.key))


def unread_keys(tx: Transaction, version: int, after: int, most: int) -> list[int]:
    """Of chunks that this version of the reading has yet to see, in rising order."""
    unread = tx.select(chunks, chunks.c.key).where(chunks.c.read_by.in_(range(version)), chunks.c.key > after)
    return tx.column(unread.order_by(chunks.c.key).limit(most))


def count_chunks(tx: Transaction) -> int:
    return int(tx.value(tx.select(chunks, func.count())))


def load_indexed(tx: Transaction, keys: Iterable[int]) -> list[IndexedRow]:
    with_memory = tx.select(chunks, *columns_of(IndexedRow, chunks, memories)).join(memories)
    return tx.rows(IndexedRow, with_memory.where(one_of(chunks.c.key, keys)))


def read_extract(tx: Transaction, memory_id: str, start: int, end: int) -> Extract:
    """The characters from `start` up to `end`. Only the chunks that hold them are fetched."""
    total, begins = 0, {}
    for row in tx.all(_in_order(tx, memory_id, chunks.c.ordinal, func.length(chunks.c.text).label("length"))):
        if total < end and total + row.length > start:
            begins[row.ordinal] = total
        total += row.length
    if not begins:
        return Extract("", [], total)
    parts = tx.rows(ChunkRow, _in_order(tx, memory_id).where(chunks.c.ordinal.between(min(begins), max(begins))))
    first = min(begins.values())
    text = "".join(part.text for part in parts)[start - first : end - first]
    return Extract(text, [part.chunk_index for part in parts], total)


def _in_order(tx: Transaction, memory_id: str, *columns: ColumnElement[Any]) -> Query:
    return tx.select(chunks, *columns).where(chunks.c.memory_id == memory_id).order_by(chunks.c.ordinal)
