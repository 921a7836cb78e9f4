"""Memories that consolidation may touch: never pinned or permanent ones, nor documents."""

from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, func

from service.language.ranking.evidence import POSITION_BITS
from service.store.ageing import AgeRow
from service.store.rows import MemoryRow
from service.store.selection import ALL_USERS, Selection
from service.store.tables import chunks, memories
from tenants.database.schema import columns_of
from tenants.database.transaction import Query, Transaction


class WaitingRow(Struct, frozen=True):
    id: str
    place: int | None


class MergeableRow(Struct, frozen=True):
    # Of its first chunk.
    key: int
    id: str
    owner: str
    scope: str
    agent_id: str | None


def count_unextracted(tx: Transaction, selection: Selection) -> int:
    return int(tx.value(_unextracted(tx, selection, func.count())))


def oldest_unextracted(tx: Transaction, selection: Selection, limit: int, offset: int) -> list[MemoryRow]:
    oldest = _unextracted(tx, selection).order_by(memories.c.created_at, memories.c.number)
    return tx.rows(MemoryRow, oldest.offset(offset).limit(limit))


def all_unextracted(tx: Transaction, selection: Selection) -> list[WaitingRow]:
    return tx.rows(WaitingRow, _unextracted(tx, selection, *columns_of(WaitingRow, memories)))


def unextracted_turns(tx: Transaction, conversation: int, limit: int) -> list[MemoryRow]:
    """In the order in which they were said."""
    its_places = memories.c.place.between(conversation << POSITION_BITS, ((conversation + 1) << POSITION_BITS) - 1)
    return tx.rows(MemoryRow, _unextracted(tx, ALL_USERS).where(its_places).order_by(memories.c.place).limit(limit))


def unextracted_note(tx: Transaction, memory_id: str) -> list[MemoryRow]:
    """Empty if it is no longer waiting."""
    return tx.rows(MemoryRow, _unextracted(tx, ALL_USERS).where(memories.c.id == memory_id))


def archivable(tx: Transaction, selection: Selection) -> list[AgeRow]:
    return tx.rows(AgeRow, _eligible(tx, selection, *columns_of(AgeRow, memories)))


def mergeable(tx: Transaction, selection: Selection) -> list[MergeableRow]:
    firsts = _eligible(tx, selection, *columns_of(MergeableRow, chunks, memories)).join(chunks)
    unmerged = (memories.c.type == "semantic", ~memories.c.consolidated, memories.c.expires_at.is_(None))
    return tx.rows(MergeableRow, firsts.where(*unmerged, chunks.c.ordinal == 0))


def _unextracted(tx: Transaction, selection: Selection, *columns: ColumnElement[Any]) -> Query:
    return _eligible(tx, selection, *columns).where(memories.c.type == "episodic", ~memories.c.consolidated)


def _eligible(tx: Transaction, selection: Selection, *columns: ColumnElement[Any]) -> Query:
    lasting = memories.c.pinned | (memories.c.type == "permanent") | (memories.c.form == "document")
    return tx.select(memories, *columns).where(*selection.conditions(), ~lasting)
