"""Reading statements, under the caller's whole selection. What is read does not grow with the user's history."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from sqlalchemy import ColumnElement, Executable, Integer, bindparam, func, select, union_all

from service.language.statements.knowledge import Knowledge, Statement
from service.language.statements.reading import READING_VERSION
from service.store.chunks import keys_of_memories
from service.store.look_ups import by_look_ups
from service.store.selection import Selection
from service.store.tables import chunks, derivations, memories, statements
from service.store.values import GLOBAL_SCOPE
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Query, Transaction
from tenants.pacing import give_way

_MOST_OF_A_TOPIC = 20
_LONGEST_SUCCESSION = 20
_COLUMNS = columns_of(
    Statement,
    statements,
    memories,
    key=statements.c.chunk_key,
    chunk_text=chunks.c.text,
    project=func.nullif(memories.c.scope, GLOBAL_SCOPE),
    in_note=memories.c.form == "note",
)
_STEPS = (chunks, chunks.c.key == statements.c.chunk_key), (memories, memories.c.id == chunks.c.memory_id)
_SUCCESSORS = (
    select(derivations.c.source_id, memories.c.superseded_by, memories.c.valid_until)
    .join(memories, (memories.c.tenant_id == bindparam("tenant")) & (memories.c.id == derivations.c.memory_id))
    .where(derivations.c.tenant_id == bindparam("tenant"), one_of(derivations.c.source_id, bindparam("ids")))
    .where((memories.c.superseded_by + "").is_not(None))
)


def load_statements(
    tx: Transaction, selection: Selection, keys: Collection[int], topics: Sequence[str] = (), freshest: int = 0
) -> list[Statement]:
    """Those of the named chunks, the user's newest on each of the topics, and the user's `freshest` on any.

    By freshness, each topic's newest comes before any topic's second. So whatever may have changed one comes too.
    """
    values = {"tenant": tx.tenant_id, "owners": selection.owners or (), "user": selection.user, "keys": list(keys)}
    values |= {f"topic_{at}": topic for at, topic in enumerate(topics)}
    query = _query(selection.shape, len(topics), tx.connection.dialect.name)
    return tx.rows(Statement, query, values | selection.parameters | {"freshest": freshest})


def load_knowledge(tx: Transaction, selection: Selection, stated: list[Statement], turns: Iterable[str]) -> Knowledge:
    """Adds what has superseded the facts that were drawn from the statements' turns, or from these."""
    successors = _successors(tx, {*turns, *(said.id for said in stated if not said.in_note)}, selection.as_of)
    later = load_statements(tx, selection, keys_of_memories(tx, successors.values())) if successors else []
    return Knowledge([*stated, *later], successors, give_way)


def _successors(tx: Transaction, turns: set[str], as_of: datetime | None) -> dict[str, str]:
    rows = tx.all(_SUCCESSORS, {"tenant": tx.tenant_id, "ids": turns}) if turns else ()
    successors = {row.source_id: row.superseded_by for row in rows if as_of is None or row.valid_until <= as_of}
    replaced = memories.c.superseded_by.is_not(None) if as_of is None else memories.c.valid_until <= as_of
    for _ in range(_LONGEST_SUCCESSION if successors else 0):
        named = tx.select(memories, memories.c.id, memories.c.superseded_by)
        rows = tx.all(named.where(one_of(memories.c.id, successors.values()), replaced))
        if not (further := {row.id: row.superseded_by for row in rows if row.superseded_by}):
            break
        successors = {turn: further.get(note, note) for turn, note in successors.items()}
    return successors


@lru_cache(256)
def _query(selection: Selection, topics: int, dialect: str) -> Executable:
    """Built once per shape, since building costs more than running."""
    # Wrapped in expressions, so that no planner starts from those columns' indexes.
    allowed = [one_of(memories.c.owner + "", bindparam("owners")), chunks.c.read_by + 0 == READING_VERSION]
    allowed += selection.conditions(by_name=True)

    def in_order(most: int | ColumnElement[int], *conditions: ColumnElement[bool]) -> Query:
        own = [statements.c.owner == bindparam("user"), *conditions, *allowed]
        order = statements.c.freshness.desc(), statements.c.said_at.desc()
        return select(by_look_ups(dialect, _COLUMNS, statements, _STEPS, own).order_by(*order).limit(most).subquery())

    return union_all(
        by_look_ups(dialect, _COLUMNS, statements, _STEPS, allowed, (statements.c.chunk_key, "keys")),
        in_order(bindparam("freshest", type_=Integer)),
        *(in_order(_MOST_OF_A_TOPIC, statements.c.topic == bindparam(f"topic_{at}")) for at in range(topics)),
    )
