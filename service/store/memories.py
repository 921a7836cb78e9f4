"""Looking memories up, listing them and counting them. For an id that a caller gave, use `reach`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import get_args

from msgspec import Struct
from sqlalchemy import BigInteger, cast, func

from service.store.creating import Prepared
from service.store.ends import unexpired
from service.store.paging import cursor_at, page_by_time
from service.store.rows import MemoryRow
from service.store.selection import IS_A_USERS, Selection
from service.store.tables import memories
from service.store.values import Form
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Transaction

_OLDEST_FIRST = memories.c.created_at, memories.c.number


class UserSummary(Struct):
    user_id: str
    memories: int
    bytes: int
    last_written_at: datetime
    turns: int
    notes: int
    documents: int


def memories_by_id(tx: Transaction, ids: Iterable[str], *, expired_too: bool = False) -> list[MemoryRow]:
    """Those that exist, whoever owns them, in no order."""
    named = tx.select(memories).where(one_of(memories.c.id, ids))
    return tx.rows(MemoryRow, named if expired_too else named.where(unexpired()))


def owners_by_id(tx: Transaction, ids: Iterable[str]) -> dict[str, str]:
    rows = tx.all(tx.select(memories, memories.c.id, memories.c.owner).where(one_of(memories.c.id, ids)))
    return {row.id: row.owner for row in rows}


def turns_at(tx: Transaction, selection: Selection, places: Iterable[int]) -> list[MemoryRow]:
    """In the order in which they were said."""
    placed = tx.select(memories).where(one_of(memories.c.place, places), *selection.conditions())
    return tx.rows(MemoryRow, placed.order_by(memories.c.place))


def same_notes(tx: Transaction, note: Prepared) -> list[MemoryRow]:
    """Current notes with this text, oldest first. Those of another project or agent are about something else."""
    draft = note.memory
    same = tx.select(memories).where(
        memories.c.digest == note.worked_out.digest,
        memories.c.owner == draft.owner,
        memories.c.form == draft.form,
        memories.c.scope == draft.scope,
        memories.c.agent_id == draft.agent_id,
        *Selection(None).conditions(),
    )
    return tx.rows(MemoryRow, same.order_by(memories.c.number))


def predecessors_of(tx: Transaction, ids: Iterable[str]) -> dict[str, list[str]]:
    """The ids that each of these superseded."""
    found: dict[str, list[str]] = defaultdict(list)
    superseded = tx.select(memories, memories.c.id, memories.c.superseded_by)
    for row in tx.all(superseded.where(one_of(memories.c.superseded_by, ids))):
        found[row.superseded_by].append(row.id)
    return found


def page_of_memories(
    tx: Transaction, selection: Selection, cursor: str | None, limit: int, *, newest_first: bool
) -> tuple[list[MemoryRow], str | None]:
    selected = tx.select(memories).where(*selection.conditions())
    return page_by_time(tx, MemoryRow, selected, _OLDEST_FIRST, cursor, limit, newest_first=newest_first)


def cursor_before(
    tx: Transaction, selection: Selection, row: MemoryRow, lead: int, *, newest_first: bool
) -> str | None:
    """For a page in which `lead` memories come before this one, if there are so many."""
    at_it = cursor_at(row.created_at, row.number)
    earlier, _ = page_of_memories(tx, selection, at_it, lead + 1, newest_first=not newest_first)
    return cursor_at(earlier[lead].created_at, earlier[lead].number) if len(earlier) > lead else None


def newest_memories(tx: Transaction, selection: Selection, offset: int, limit: int) -> list[MemoryRow]:
    newest = tx.select(memories).where(*selection.conditions()).order_by(*(column.desc() for column in _OLDEST_FIRST))
    return tx.rows(MemoryRow, newest.offset(offset).limit(limit))


def count_memories(tx: Transaction, selection: Selection) -> int:
    return int(tx.value(tx.select(memories, func.count()).where(*selection.conditions())))


def summarize_users(
    tx: Transaction, owners: Sequence[str] | None, after: str, limit: int, search: str | None
) -> list[UserSummary]:
    """By id, from the first that comes `after`."""
    columns = columns_of(
        UserSummary,
        user_id=memories.c.owner,
        memories=func.count(),
        bytes=cast(func.sum(memories.c.size + memories.c.history_size), BigInteger),
        last_written_at=func.max(memories.c.updated_at),
        **{f"{form}s": func.count().filter(memories.c.form == form) for form in get_args(Form)},
    )
    query = tx.select(memories, *columns).where(memories.c.owner > after, IS_A_USERS, unexpired())
    if owners is not None:
        query = query.where(memories.c.owner.in_(owners))
    if search is not None:
        query = query.where(memories.c.owner.icontains(search, autoescape=True))
    return tx.rows(UserSummary, query.group_by(memories.c.owner).order_by(memories.c.owner).limit(limit))
