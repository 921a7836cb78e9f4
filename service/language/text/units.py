"""Units are the smallest pieces of text that chunks are packed from: paragraphs, where those fit."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tenants.unicode import composed

CHUNK_TOKENS = 200
# The most characters of a long text that are handled at once.
LONGEST_STRETCH = 250_000

# An estimate that belongs to no model, so that changing the model leaves chunk ids as they are.
_TOKEN = re.compile(r"[A-Za-z]{1,8}|\d{1,2}|\S")
_BREAKS = (
    re.compile(r"\n[^\S\n]*\n\s*"),
    # The "1." that opens an item of a list ends no sentence.
    re.compile(r"(?<=\S[.!?])(?<!^\d\.)(?<!^\d\d\.)\s+|(?<=[。！？])\s*", re.MULTILINE),
    re.compile(r"\n\s*"),
)


def count_tokens(text: str) -> int:
    return len(_TOKEN.findall(text))


def plain(text: str) -> str:
    """The form in which two texts are compared: spacing and Unicode composition make no difference."""
    return composed(" ".join(text.split()))


def units(text: str, level: int = 0) -> Iterator[tuple[str, int]]:
    """Each unit with its size. Joined, they are the text. Long paragraphs split at sentences, then lines."""
    for piece in _split(text, level):
        size = count_tokens(piece)
        if size <= CHUNK_TOKENS or level == len(_BREAKS):
            yield piece, size
        else:
            yield from units(piece, level + 1)


def stretches(text: str) -> Iterator[str]:
    """The text in parts of a bounded length, which end where a unit could."""
    if len(text) <= LONGEST_STRETCH:
        yield text
        return
    start = end = 0
    for length in _lengths_that_fit(text, 0):
        if end > start and end - start + length > LONGEST_STRETCH:
            yield text[start:end]
            start = end
        end += length
    yield text[start:]


def absent_from(texts: Iterable[str], wanted: Iterable[str]) -> set[str]:
    """Those of the plain texts that are not in the plain form of all the `texts` together."""
    absent, remaining, window = set(wanted), iter(texts), ""
    while absent and (some := list(islice(remaining, 8))):
        window = plain(" ".join([window[-max(map(len, absent)) :], *some]))
        absent = {text for text in absent if text not in window}
    return absent


def sentences(text: str) -> Iterator[str]:
    return (sentence for paragraph in _split(text, 0) for sentence in _split(paragraph, 1))


def pieces(text: str, level: int = 0) -> Iterator[str]:
    """The plain form of every paragraph, sentence, line and cut: all that `without` could take out."""
    for piece in _split(text, level):
        yield plain(piece)
        if level < len(_BREAKS):
            yield from pieces(piece, level + 1)


def without(text: str, unwanted: Callable[[str], bool], level: int = 0, *, taken: list[str] | None = None) -> str:
    """The text less every paragraph, sentence, line or cut whose plain form is unwanted. Those go to `taken`."""
    kept = []
    for piece in _split(text, level):
        if not unwanted(plain(piece)):
            kept.append(piece if level == len(_BREAKS) else without(piece, unwanted, level + 1, taken=taken))
        elif taken is not None:
            taken.append(piece)
    return "".join(kept)


def _lengths_that_fit(text: str, level: int) -> Iterator[int]:
    for piece in _split(text, level):
        if len(piece) <= LONGEST_STRETCH or level == len(_BREAKS):
            yield len(piece)
        else:
            yield from _lengths_that_fit(piece, level + 1)


def _split(text: str, level: int) -> Iterator[str]:
    ends = (found.end() for found in _BREAKS[level].finditer(text)) if level < len(_BREAKS) else _cuts(text)
    start = 0
    for end in ends:
        if end > start:
            yield text[start:end]
            start = end
    if start < len(text):
        yield text[start:]


def _cuts(text: str) -> Iterator[int]:
    """Where to cut a line that has no other break: after a space if one is near, else anywhere."""
    start = 0
    while overflow := next(islice(_TOKEN.finditer(text, start), CHUNK_TOKENS, None), None):
        end = overflow.start()
        start = text.rfind(" ", (start + end) // 2, end) + 1 or end
        yield start
