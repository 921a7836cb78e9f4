"""Packing units into chunks. Joined in order, a memory's chunks are its content."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Literal

from msgspec import Struct, structs

from service.language.text.units import CHUNK_TOKENS, plain, sentences, units

Tier = Literal["hot", "warm", "cold"]

# Shorter sentences ("Thanks.") are too common to say where a pinned text went.
_TELLING_SENTENCE = 20
_OPENING = 16


class Section(Struct, frozen=True, gc=False):
    """A stretch of text that no chunk reaches out of. `heading` is the whole trail; pages count from 1."""

    text: str
    heading: str | None = None
    page: int | None = None


class Chunk(Struct):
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
    unclaimed = _Unclaimed(earlier)
    chunks: list[Chunk] = []
    leading = ""
    for section in sections:
        for text, known in _pack(list(units(section.text)), unclaimed):
            if known is not None:
                chunks.append(structs.replace(known, text=leading + text, heading=section.heading, page=section.page))
            elif not text.isspace():
                chunks.append(Chunk(leading + text, section.heading, section.page))
            elif chunks:
                chunks[-1].text += text
            leading = "" if chunks else leading + text
    _pass_on_tiers(unclaimed.rest(), [new for new in chunks if new.key is None])
    return chunks


def sections_of(chunks: Sequence[Chunk]) -> list[Section]:
    """The other way: each run of chunks under one heading and on one page is a section."""
    runs = groupby(chunks, lambda part: (part.heading, part.page))
    return [Section("".join(part.text for part in run), heading, page) for (heading, page), run in runs]


class _Unclaimed:
    """The earlier chunks that no part of the new text has matched yet."""

    def __init__(self, chunks: Sequence[Chunk]) -> None:
        self._by_text: dict[str, deque[Chunk]] = defaultdict(deque)
        for known in chunks:
            self._by_text[plain(known.text)].append(known)
        self._openings = {text[:length] for text in self._by_text for length in range(1, _OPENING + 1)}

    def claim(self, pieces: list[tuple[str, int]], start: int) -> tuple[Chunk, int] | None:
        """The longest earlier chunk that is made of the pieces from `start`, and where it ends."""
        if not self._openings or plain(pieces[start][0])[:_OPENING] not in self._openings:
            return None
        text, size, longest = "", 0, None
        for end in range(start, len(pieces)):
            size += pieces[end][1]
            if size > CHUNK_TOKENS:
                break
            text += pieces[end][0]
            if same := self._by_text.get(plain(text)):
                longest = same, end + 1
        return None if longest is None else (longest[0].popleft(), longest[1])

    def rest(self) -> list[Chunk]:
        return [known for same in self._by_text.values() for known in same]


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


def _pass_on_tiers(gone: list[Chunk], new: list[Chunk]) -> None:
    marked = {part: old for old in gone if old.tier != "warm" for part in _telling_parts(old.text)}
    if not marked:
        return
    for heir in new:
        sources = [marked[part] for part in _telling_parts(heir.text) if part in marked]
        if sources:
            old = min(sources, key=lambda source: source.tier != "hot")
            heir.tier, heir.cold_since, heir.cold_returns = old.tier, old.cold_since, old.cold_returns


def _telling_parts(text: str) -> list[str]:
    parts = [plain(sentence) for sentence in sentences(text)]
    return [part for part in parts if len(part) >= _TELLING_SENTENCE] or parts
