"""The chunks of a large document, written and read a few at a time.

They are stored in one transaction, so the document appears whole. That is kept short: the rows are made ready
beforehand, the database unpacks them by itself, and their mentions and index jobs are left to `FOLLOW_UP_JOB`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import JSON, BigInteger, Executable, Integer, Text, bindparam, cast, func, select, type_coerce
from sqlalchemy.dialects.postgresql import JSONB

from service.adapters.jobs import outbox
from service.adapters.spool import Spool
from service.language.ranking.passage import Traits
from service.language.text.chunking import Chunk
from service.store.change import Change
from service.store.tables import chunks
from tenants.clock import to_micros
from tenants.counters import take_numbers
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction

T = TypeVar("T")

# Its subject is some chunks' keys.
FOLLOW_UP_JOB = "follow_up"
_KEYS_A_JOB = 50
_ROWS_AT_ONCE = 1000


class PackedChunk(Struct, array_like=True, gc=False):
    # Its place among the new chunks, which gives its key.
    key: int
    chunk_index: int
    ordinal: int
    tier: str
    cold_since: int | None
    cold_returns: int
    page: int | None
    heading: str | None
    text: str
    flags: int
    words: int
    first_day: int | None
    last_day: int | None

    @classmethod
    def of(cls, number: int, part: Chunk, chunk_index: int, ordinal: int, traits: Traits) -> "PackedChunk":
        cold = to_micros(part.cold_since) if part.cold_since else None
        standing = part.tier, cold, part.cold_returns, part.page, part.heading
        return cls(number, chunk_index, ordinal, *standing, part.text, *traits)


class Rewritten(Struct, array_like=True, gc=False):
    """A chunk that keeps its key, though its spacing, heading or page has changed."""

    key: int
    text: str
    heading: str | None
    page: int | None


def read_chunks(tx: Transaction, memory_id: str) -> Iterator[Chunk]:
    """In order. Ordinals have no gaps."""
    in_order = tx.select(chunks).where(chunks.c.memory_id == memory_id).order_by(chunks.c.ordinal)
    for start in count(0, _ROWS_AT_ONCE):
        some = tx.rows(Chunk, in_order.where(chunks.c.ordinal.between(start, start + _ROWS_AT_ONCE - 1)))
        yield from some
        if len(some) < _ROWS_AT_ONCE:
            return


def insert_packed(change: Change, memory_id: str, rows: Spool[PackedChunk]) -> None:
    if not rows:
        return
    tx, keys = change.tx, take_numbers(change.tx, len(rows))
    statement = _unpacking(tx.connection.dialect.name)
    alike = {"tenant": tx.tenant_id, "memory": memory_id, "first": keys.start, "step": keys.step}
    for frame in rows.frames():
        tx.run(statement, alike | {"packed": f"[{frame.decode()}]"})
    follow_up(change, keys)


def delete_chunks(change: Change, keys: Sequence[int]) -> None:
    for some in _batches(keys, _ROWS_AT_ONCE):
        change.tx.delete(chunks, one_of(chunks.c.key, some))
    follow_up(change, keys)


def move_chunks(tx: Transaction, moves: dict[int, list[int]]) -> None:
    """`moves` has the keys by how far they move. An edit shifts long runs alike, and a shuffle each chunk apart."""
    mine, shifted = chunks.c.tenant_id == tx.tenant_id, chunks.c.ordinal + bindparam("by", type_=Integer)
    statement = chunks.update().where(mine, one_of(chunks.c.key, bindparam("keys"))).values(ordinal=shifted)
    for some in _batches(moves.items(), _ROWS_AT_ONCE):
        tx.run(statement, [{"by": by, "keys": keys} for by, keys in some])


def rewrite_chunks(change: Change, rows: Spool[Rewritten]) -> None:
    named = chunks.c.tenant_id == change.tx.tenant_id, chunks.c.key == bindparam("named")
    for some in _batches(rows, _ROWS_AT_ONCE):
        values = [{"named": row.key, "text": row.text, "heading": row.heading, "page": row.page} for row in some]
        change.tx.run(chunks.update().where(*named), values)
        follow_up(change, [row.key for row in some])


def follow_up(change: Change, keys: Iterable[int]) -> None:
    subjects = (",".join(map(str, some)) for some in _batches(keys, _KEYS_A_JOB))
    outbox.enqueue(change.tx, FOLLOW_UP_JOB, subjects, change.now)


def keys_of_job(job: outbox.Job) -> list[int]:
    return [int(key) for key in job.subject.split(",")]


def _unpacking(dialect: str) -> Executable:
    packed = bindparam("packed", type_=Text)
    rows = func.json_each(packed) if dialect == "sqlite" else func.jsonb_array_elements(cast(packed, JSONB))
    row = type_coerce(rows.table_valued("value").c.value, JSON)
    values: dict[str, Any] = {
        name: row[at].as_string() if isinstance(chunks.c[name].type, Text) else cast(row[at].as_string(), BigInteger)
        for at, name in enumerate(PackedChunk.__struct_fields__)
    }
    values["key"] = bindparam("first", type_=BigInteger) + bindparam("step", type_=BigInteger) * values["key"]
    values |= {"tenant_id": bindparam("tenant", type_=Text), "memory_id": bindparam("memory", type_=Text)}
    return chunks.insert().from_select(list(values), select(*values.values()))


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while some := list(islice(remaining, size)):
        yield some
