"""Chunk keys. A turn's spell out where it stands, so that ranking reads that off a match for free.

Fetching the same from the index's payloads would take longer than the search itself.
"""

from service.language.ranking.evidence import POSITION_BITS

_TURN = 1 << 62
_CONVERSATION_BITS, _POSITION_BITS, _INDEX_BITS = 30, 20, 12
_POSITION_MASK = (1 << _POSITION_BITS) - 1


def turn_key(place: int | None, chunk_index: int) -> int | None:
    """None for a note, a document or a part that does not fit. Such a chunk takes a plain number."""
    if place is None:
        return None
    conversation, position = divmod(place, 1 << POSITION_BITS)
    if conversation >> _CONVERSATION_BITS or position >> _POSITION_BITS or chunk_index >> _INDEX_BITS:
        return None
    return _TURN | (conversation << _POSITION_BITS | position) << _INDEX_BITS | chunk_index


def place_in(key: int) -> int:
    """0 for a plain number."""
    if key < _TURN:
        return 0
    packed = (key - _TURN) >> _INDEX_BITS
    return packed >> _POSITION_BITS << POSITION_BITS | packed & _POSITION_MASK
