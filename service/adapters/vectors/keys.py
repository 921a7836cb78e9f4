"""Chunk keys. A turn's spell out where it stands, so that ranking reads that off a match for free.

Fetching the same from the index's payloads would take longer than the search itself.
"""

from typing import NamedTuple

from service.language.ranking.evidence import POSITION_BITS


class _Layout(NamedTuple):
    """How many bits each part has. The bit above them all is set, and tells the layouts apart."""

    conversation: int
    position: int
    chunk: int


# The second is for a tenant that has outgrown the first, and holds every conversation number that a place can.
_LAYOUTS = {1 << sum(layout): layout for layout in (_Layout(30, 20, 12), _Layout(39, 16, 6))}


def turn_key(place: int | None, chunk_index: int) -> int | None:
    """None for a note, a document or a part that does not fit. Such a chunk takes a plain number."""
    if place is not None:
        conversation, position = divmod(place, 1 << POSITION_BITS)
        for mark, bits in _LAYOUTS.items():
            if not (conversation >> bits.conversation or position >> bits.position or chunk_index >> bits.chunk):
                return mark | (conversation << bits.position | position) << bits.chunk | chunk_index
    return None


def place_in(key: int) -> int:
    """0 for a plain number."""
    for mark, bits in _LAYOUTS.items():
        if key >= mark:
            conversation, position = divmod((key - mark) >> bits.chunk, 1 << bits.position)
            return conversation << POSITION_BITS | position
    return 0
