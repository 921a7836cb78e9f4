"""What a search reads from SQL. Every statement applies the caller's whole selection."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Table,
    TableValuedAlias,
    bindparam,
    exists,
    func,
    literal_column,
    select,
    true,
    type_coerce,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.sql.selectable import LateralFromClause
from sqlalchemy.sql.util import ClauseAdapter

from service.store.selection import Selection
from service.store.tables import chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Record, Transaction

# The first nine are a `Candidate`, in its order. They and the last are read by position, which is far quicker.
_FOR_RANKING = (
    chunks.c.key,
    memories.c.place,
    memories.c.role,
    memories.c.name,
    type_coerce(memories.c.created_at, BigInteger).label("said_micros"),
    chunks.c.flags,
    chunks.c.words,
    chunks.c.first_day,
    chunks.c.last_day,
    memories.c.id,
    memories.c.form,
    chunks.c.cold_returns,
    type_coerce(chunks.c.cold_since, BigInteger).label("cold_micros"),
)
_OF_CHUNK = ("key", "chunk_index", "text", "tier", "heading", "page", "flags", "words")
_OF_MEMORY = (
    *("id", "form", "type", "owner", "scope", "place", "role", "name", "conversation_id", "created_at"),
    *("tags", "metadata", "title", "kind", "source", "path", "archived", "valid_until", "agent_id"),
)
_other = chunks.alias()
_ONLY_CHUNK = ~exists().where(
    _other.c.tenant_id == chunks.c.tenant_id, _other.c.memory_id == chunks.c.memory_id, _other.c.ordinal == 1
)
_FOR_SHOWING = (
    *(chunks.c[name] for name in _OF_CHUNK),
    *(memories.c[name] for name in _OF_MEMORY),
    _ONLY_CHUNK.label("whole"),
)


def load_for_ranking(
    tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int] = ()
) -> Sequence[Record]:
    """The named chunks, and the first chunk of the turn at each place."""
    return tx.all(
        _statement(replace(selection, owners=None), False, tx.connection.dialect.name),
        _values(tx, selection, keys, places),
    )


def load_for_showing(
    tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int] = ()
) -> Sequence[Record]:
    return tx.all(
        _statement(replace(selection, owners=None), True, tx.connection.dialect.name),
        _values(tx, selection, keys, places),
    )


def load_newest(tx: Transaction, selection: Selection, most: int) -> Sequence[Record]:
    """For searching without the index. Each owner gets the full count, so shared documents crowd out nobody."""
    columns = (
        chunks.c.key,
        chunks.c.text,
        chunks.c.heading,
        memories.c.place,
        memories.c.name,
        memories.c.title,
    )
    newest = tx.select(memories, *columns).join(chunks).order_by(memories.c.created_at.desc(), memories.c.number.desc())
    return [
        row
        for owner in selection.owners or ()
        for row in tx.all(newest.where(*replace(selection, owners=(owner,)).conditions()).limit(most))
    ]


def keys_of_memories(tx: Transaction, ids: Sequence[str]) -> list[int]:
    return tx.column(tx.select(chunks, chunks.c.key).where(one_of(chunks.c.memory_id, ids)))


def _values(tx: Transaction, selection: Selection, keys: Sequence[int], places: Sequence[int]) -> dict[str, Any]:
    return {
        "tenant": tx.tenant_id,
        "owners": selection.owners or (),
        "keys": list(set(keys)),
        "places": list(set(places)),
    }


@lru_cache(256)
def _statement(selection: Selection, for_showing: bool, dialect: str) -> Executable:
    """Built once per shape, since building costs more than running."""
    columns = _FOR_SHOWING if for_showing else _FOR_RANKING
    # Wrapped in an expression so that no planner starts from the owner's index and walks all their memories.
    allowed = [one_of(memories.c.owner + "", bindparam("owners")), *selection.conditions()]
    if dialect == "postgresql":
        return _by_look_ups(columns, allowed)
    joined: Query = (
        select(*columns).join_from(chunks, memories).where(chunks.c.tenant_id == bindparam("tenant"), *allowed)
    )
    return union_all(
        joined.where(one_of(chunks.c.key, bindparam("keys"))),
        joined.where(one_of(memories.c.place, bindparam("places")), chunks.c.ordinal == 0),
    )


def _by_look_ups(columns: Sequence[ColumnElement[Any]], allowed: Sequence[ColumnElement[bool]]) -> Executable:
    """The same rows, one index look-up at a time. With stale statistics, Postgres would join by scanning the tenant."""

    def each(name: str) -> TableValuedAlias:
        return func.unnest(bindparam(name, type_=ARRAY(BigInteger()))).table_valued("value").render_derived()

    def look_up(table: Table, *conditions: ColumnElement[bool]) -> LateralFromClause:
        # The offset keeps the planner from merging it into the join.
        found = select(table).where(table.c.tenant_id == bindparam("tenant"), *conditions)
        return found.correlate_except(table).offset(literal_column("0")).lateral()

    def rows(start: TableValuedAlias, first: LateralFromClause, second: LateralFromClause) -> Query:
        adapt = ClauseAdapter(first).chain(ClauseAdapter(second)).traverse
        chain = start.join(first, true()).join(second, true())
        return select(*map(adapt, columns)).select_from(chain).where(*map(adapt, allowed))

    key, place = each("keys"), each("places")
    chunk, turn = look_up(chunks, chunks.c.key == key.c.value), look_up(memories, memories.c.place == place.c.value)
    return union_all(
        rows(key, chunk, look_up(memories, memories.c.id == chunk.c.memory_id)),
        rows(place, turn, look_up(chunks, chunks.c.memory_id == turn.c.id, chunks.c.ordinal == 0)),
    )
