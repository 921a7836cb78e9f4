"""What a user has chosen to keep: their notes and their pins."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from msgspec import Struct
from sqlalchemy import Executable, Integer, bindparam, true

from service.language.text.chunking import Tier
from service.store.look_ups import by_look_ups
from service.store.selection import Selection
from service.store.tables import IS_KEPT, chunks, events, memories
from service.store.values import Form
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Transaction


class KeptRow(Struct, frozen=True):
    key: int
    id: str
    form: Form
    name: str | None
    kind: str | None
    importance: float
    created_at: datetime
    text: str
    tier: Tier


def load_kept(
    tx: Transaction, selection: Selection, owner: str | None, most: int, *, only_pins: bool = False
) -> list[KeptRow]:
    """Pinned chunks and each note's first: pins first, then by importance, then the newest."""
    query = _query(selection.shape, only_pins, tx.connection.dialect.name)
    return tx.rows(KeptRow, query, {"tenant": tx.tenant_id, "user": owner, "most": most, **selection.parameters})


def extracted_among(tx: Transaction, ids: Iterable[str]) -> set[str]:
    """Those that facts were drawn from, whether or not the facts still exist."""
    drawn_from = one_of(events.c.memory_id, ids), events.c.event_type == "extracted"
    return set(tx.column(tx.select(events, events.c.memory_id).where(*drawn_from)))


@lru_cache(256)
def _query(selection: Selection, only_pins: bool, dialect: str) -> Executable:
    wanted = chunks.c.tier == "hot"
    if not only_pins:
        wanted |= (memories.c.form == "note") & (chunks.c.ordinal == 0)
    conditions = [IS_KEPT, memories.c.owner == bindparam("user"), *selection.conditions(by_name=True)]
    if only_pins:
        conditions.append(memories.c.pinned == true())
    else:
        conditions.append(memories.c.role.is_(None) | (memories.c.role == "user"))
    its_chunks = chunks, (chunks.c.memory_id == memories.c.id) & wanted
    query = by_look_ups(dialect, columns_of(KeptRow, memories, chunks), memories, [its_chunks], conditions)
    order = memories.c.pinned.desc(), memories.c.importance.desc(), memories.c.created_at.desc()
    return query.order_by(*order).limit(bindparam("most", type_=Integer))
