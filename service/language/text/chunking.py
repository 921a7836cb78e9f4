"""Packing units into chunks. Joined in order, a memory's chunks are its content."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

from service.language.text.units import CHUNK_TOKENS, LONGEST_STRETCH, plain, sentences, units

Tier = Literal["hot", "warm", "cold"]

# Shorter sentences ("Thanks.") are too common to say where a pinned text went.
_TELLING_SENTENCE = 20
_OPENING = 16


class Section(Struct, frozen=True, gc=False):
    """A stretch of text that no chunk reaches out of. `heading` is the whole trail; pages count from 1."""

    text: str
    heading: str | None = None
    page: int | None = None


class Chunk(Struct, gc=False):
    text: str
    heading: str | None = None
    page: int | None = None
    # Both are None until the chunk is stored.
    key: int | None = None
    chunk_index: int | None = None
    tier: Tier = "warm"
    cold_since: datetime | None = None
    cold_returns: int = 0


def chunk(sections: Sequence[Section], earlier: Sequence[Chunk] = ()) -> list[Chunk]:
    """Any of the `earlier` chunks whose text is still there stays the same chunk, wherever it has moved.

    A new chunk takes the tier of the earlier text that it holds.
    """
    return list(chunk_in_passes(sections, earlier, list))


def chunk_in_passes(
    sections: Iterable[Section], earlier: Iterable[Chunk], hold: Callable[[Iterable[Chunk]], Iterable[Chunk]]
) -> Iterator[Chunk]:
    """As `chunk`, keeping no text in memory. It reads `earlier` twice, and leaves its first pass with `hold`."""
    unclaimed = _Unclaimed(earlier)
    chunks = hold(_cut(sections, unclaimed))
    marked = {
        hash(part): mark
        for old, mark in zip(earlier, unclaimed.known, strict=True)
        if mark is not None and mark.tier != "warm"
        for part in _telling_parts(old.text)
    }
    del unclaimed
    for new in chunks:
        if marked and new.key is None:
            _inherit_tier(new, marked)
        yield new


def sections_in(chunks: Iterable[Chunk]) -> Iterator[Section]:
    """The other way: each run of chunks under one heading and on one page is a section, or if it is long, several."""
    text, where = "", None
    for part in chunks:
        is_long = len(text) > (LONGEST_STRETCH if text.endswith("\n\n") else 2 * LONGEST_STRETCH)
        if where is not None and (is_long or where != (part.heading, part.page)):
            yield Section(text, *where)
            text = ""
        text += part.text
        where = part.heading, part.page
    if where is not None:
        yield Section(text, *where)


class _Unclaimed:
    """The earlier chunks that no part of the new text has matched yet, by a hash of their text."""

    def __init__(self, chunks: Iterable[Chunk]) -> None:
        # In order and without their text. One that is claimed gives way to None.
        self.known: list[Chunk | None] = []
        hashes, openings = array("q"), set()
        for part in chunks:
            self.known.append(structs.replace(part, text="", heading=None))
            hashes.append(hash(text := plain(part.text)))
            openings.add(text[:_OPENING])
        self._openings = sorted(openings)
        # The first place of each text, and for each place the next one with that text.
        self._first: dict[int, int] = {}
        self._next = array("q", hashes)
        for at in reversed(range(len(hashes))):
            self._next[at] = self._first.get(hashes[at], -1)
            self._first[hashes[at]] = at
        # Enough to claim every chunk. Text that keeps opening like them, and never matches, is not tried for ever.
        self._tries = CHUNK_TOKENS * (len(hashes) + 2000)

    def claim(self, pieces: list[tuple[str, int]], start: int) -> tuple[Chunk, int] | None:
        """The longest earlier chunk that is made of the pieces from `start`, and where it ends."""
        if not self._openings or self._tries <= 0 or not self._opens_any(plain(pieces[start][0])[:_OPENING]):
            return None
        text, size, longest = "", 0, None
        for end in range(start, len(pieces)):
            size += pieces[end][1]
            if size > CHUNK_TOKENS:
                break
            text += pieces[end][0]
            self._tries -= 1
            if self._first.get(same := hash(plain(text)), -1) >= 0:
                longest = same, end + 1
        if longest is None:
            return None
        at = self._first[longest[0]]
        self._first[longest[0]] = self._next[at]
        known, self.known[at] = self.known[at], None
        assert known is not None
        return known, longest[1]

    def _opens_any(self, opening: str) -> bool:
        at = bisect_left(self._openings, opening)
        return at < len(self._openings) and self._openings[at].startswith(opening)


def _cut(sections: Iterable[Section], unclaimed: _Unclaimed) -> Iterator[Chunk]:
    last: Chunk | None = None
    leading = ""
    for section in sections:
        for text, known in _pack(list(units(section.text)), unclaimed):
            if known is not None or not text.isspace():
                if last is not None:
                    yield last
                where = {"text": leading + text, "heading": section.heading, "page": section.page}
                last, leading = structs.replace(known or Chunk(""), **where), ""
            elif last is not None:
                last.text += text
            else:
                leading += text
    if last is not None:
        yield last


def _pack(pieces: list[tuple[str, int]], unclaimed: _Unclaimed) -> Iterator[tuple[str, Chunk | None]]:
    gathered, size, at = "", 0, 0
    while at < len(pieces):
        text, tokens = pieces[at]
        claimed = unclaimed.claim(pieces, at)
        if gathered and (claimed or size + tokens > CHUNK_TOKENS):
            yield gathered, None
            gathered, size = "", 0
        if claimed:
            known, end = claimed
            yield "".join(piece for piece, _ in pieces[at:end]), known
            at = end
        else:
            gathered, size, at = gathered + text, size + tokens, at + 1
    if gathered:
        yield gathered, None


def _inherit_tier(heir: Chunk, marked: dict[int, Chunk]) -> None:
    if sources := [marked[part] for part in map(hash, _telling_parts(heir.text)) if part in marked]:
        old = min(sources, key=lambda source: source.tier != "hot")
        heir.tier, heir.cold_since, heir.cold_returns = old.tier, old.cold_since, old.cold_returns


def _telling_parts(text: str) -> list[str]:
    parts = [plain(sentence) for sentence in sentences(text)]
    return [part for part in parts if len(part) >= _TELLING_SENTENCE] or parts
