"""A conversation's record: its number, and where its next turn goes."""

from service.language.ranking.evidence import FIRST_POSITION, POSITION_BITS
from service.store.change import Change
from service.store.tables import conversations
from tenants.database.transaction import Record
from tenants.errors import Invalid
from tenants.hashing import keyed_hash
from tenants.registry import take_numbers

MOST_TURNS = (1 << POSITION_BITS) - 2 * FIRST_POSITION


def open_conversation(change: Change, owner: str, conversation_id: str, key: bytes | None = None) -> Record:
    """Find it, or start it with the given key or a new one."""
    tx = change.tx
    find = tx.select(conversations).where(conversations.c.owner == owner, conversations.c.id == conversation_id)
    if (found := tx.first(find)) is not None:
        return found
    key = key or bytes.fromhex(keyed_hash(change.tenant.secret, "conversation", owner, conversation_id))
    row = {
        "number": take_numbers(tx, 1)[0],
        "owner": owner,
        "id": conversation_id,
        "key": key,
        "turns_made": 0,
    }
    tx.insert(conversations, [row])
    return tx.run(find).one()


def place_of(conversation_number: int, turn: int) -> int:
    """`turn` counts from 0."""
    if turn >= MOST_TURNS:
        raise Invalid(
            f"A conversation holds at most {MOST_TURNS} turns. Use a new `conversation_id`.", "limit_exceeded"
        )
    return conversation_number << POSITION_BITS | FIRST_POSITION + turn


def turn_of(place: int) -> int:
    return place % (1 << POSITION_BITS) - FIRST_POSITION
