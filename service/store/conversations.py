"""A conversation's record: its number, and where its next turn goes."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import func, select

from service.language.ranking.evidence import FIRST_POSITION, POSITION_BITS
from service.store.change import Change
from service.store.paging import page_by_time
from service.store.selection import Selection
from service.store.tables import conversations, memories
from tenants.counters import counters_of
from tenants.database.schema import columns_of, one_of
from tenants.database.transaction import Transaction, replacing
from tenants.errors import Invalid
from tenants.hashing import keyed_hash

MOST_TURNS = (1 << POSITION_BITS) - 2 * FIRST_POSITION
_WITH_PROGRESS = replacing("turns_made", "last_call", "last_call_at")


class ConversationRow(Struct, frozen=True):
    number: int
    owner: str
    id: str
    key: bytes
    turns_made: int
    last_call: str | None = None
    last_call_at: datetime | None = None


class ConversationTotals(Struct, frozen=True):
    conversation_id: str
    turns: int
    first_place: int
    last_turn_at: datetime


def find_conversations(tx: Transaction, owner: str, ids: Iterable[str]) -> dict[str, ConversationRow]:
    named = tx.select(conversations).where(conversations.c.owner == owner, one_of(conversations.c.id, ids))
    return {row.id: row for row in tx.rows(ConversationRow, named)}


def open_conversation(change: Change, owner: str, conversation_id: str) -> ConversationRow:
    """Find it, or start it."""
    tx = change.tx
    named = tx.select(conversations).where(conversations.c.owner == owner, conversations.c.id == conversation_id)
    if (found := tx.row(ConversationRow, named)) is not None:
        return found
    key = bytes.fromhex(keyed_hash(change.tenant.secret, "conversation", owner, conversation_id))
    started = ConversationRow(take_conversation_numbers(tx, 1)[0], owner, conversation_id, key, turns_made=0)
    insert_conversations(tx, [started])
    return started


def take_conversation_numbers(tx: Transaction, count: int) -> range:
    counters, taken = counters_of(tx), 0
    if counters.older_release_wrote:
        taken = tx.value(tx.select(conversations, func.max(conversations.c.number))) or 0
    return counters.take_conversation_numbers(count, taken)


def insert_conversations(tx: Transaction, rows: Iterable[ConversationRow]) -> None:
    tx.insert(conversations, [structs.asdict(row) for row in rows])


def save_progress(tx: Transaction, row: ConversationRow) -> None:
    tx.insert(conversations, [structs.asdict(row)], _WITH_PROGRESS)


def page_of_conversations(
    tx: Transaction, selection: Selection, cursor: str | None, limit: int
) -> tuple[list[ConversationTotals], str | None]:
    """The latest first. Only the selected turns count."""
    columns = columns_of(
        ConversationTotals,
        memories,
        turns=func.count(),
        first_place=func.min(memories.c.place),
        last_turn_at=func.max(memories.c.created_at),
    )
    turns = tx.select(memories, *columns).where(memories.c.place.is_not(None), *selection.conditions())
    totals = turns.group_by(memories.c.conversation_id).subquery()
    order = totals.c.last_turn_at, totals.c.first_place
    return page_by_time(tx, ConversationTotals, select(totals), order, cursor, limit)


def place_of(conversation_number: int, turn: int) -> int:
    """`turn` counts from 0."""
    if turn >= MOST_TURNS:
        raise Invalid(
            f"A conversation holds at most {MOST_TURNS} turns. Use a new `conversation_id`.", "limit_exceeded"
        )
    return conversation_number << POSITION_BITS | FIRST_POSITION + turn


def turn_of(place: int) -> int:
    return place % (1 << POSITION_BITS) - FIRST_POSITION
