"""Small sections share a chunk where there are many, since each chunk costs a row, a job and a vector."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from service.language.text.chunking import Chunk, Section
from service.language.text.headings import common_trail
from service.language.text.units import CHUNK_TOKENS, count_tokens

P = TypeVar("P", Section, Chunk)

# Up to this many, each section keeps its own heading, and can be pinned or suppressed alone.
MOST_APART = 200
_SMALL_TOKENS = CHUNK_TOKENS // 4
_LONGEST_WORTH_COUNTING = 20 * CHUNK_TOKENS


def share_sections(sections: Iterable[Section]) -> Iterator[Section]:
    for run in _runs(sections, lambda section: section.page, _SMALL_TOKENS, CHUNK_TOKENS):
        yield Section(*_joined(run), run[0].page)


def share_chunks(chunks: Iterable[Chunk], most_tokens: int) -> Iterator[Chunk]:
    """Neighbours of one tier become the first of them."""
    for run in _runs(chunks, lambda part: (part.page, part.tier), most_tokens, most_tokens):
        run[0].text, run[0].heading = _joined(run)
        yield run[0]


def _joined(run: Sequence[P]) -> tuple[str, str | None]:
    return "".join(part.text for part in run), common_trail({part.heading for part in run})


def _runs(parts: Iterable[P], kind_of: Callable[[P], Hashable], small: int, most: int) -> Iterator[list[P]]:
    run: list[P] = []
    total = 0
    for part in parts:
        size = count_tokens(part.text) if len(part.text) <= _LONGEST_WORTH_COUNTING else most
        size = max(1, size) if size < small else most
        if run and (total + size > most or kind_of(part) != kind_of(run[0])):
            yield run
            run, total = [], 0
        run.append(part)
        total += size
    if run:
        yield run
