"""Trails of headings, such as "Handbook > Leave", which every chunk under them repeats."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile

from service.language.ranking.keywords import document_weights
from service.language.text.chunking import Section
from service.language.text.units import absent_from, plain

TRAIL_SEPARATOR = " > "
# Headings, column names and JSON paths are repeated, so a long one would multiply the size of a document.
MAX_LABEL = 200
_LONGEST_TRAIL = 3 * (MAX_LABEL + len(TRAIL_SEPARATOR))


def trail_of(names: Sequence[str]) -> str:
    """As many of the innermost names as fit."""
    start = 0
    while len(trail := TRAIL_SEPARATOR.join(names[start:])) > _LONGEST_TRAIL:
        start += 1
    return trail


def common_trail(trails: Collection[str | None]) -> str | None:
    if len(trails) == 1:
        return next(iter(trails))
    levels = zip(*((trail or "").split(TRAIL_SEPARATOR) for trail in trails), strict=False)
    return TRAIL_SEPARATOR.join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels)) or None


def with_headings_hidden(sections: Iterable[Section], suppressed_text: str) -> Iterator[Section]:
    """Take the headings that came from the suppressed text out of every trail. It reads `sections` three times."""
    lines = [plain(line) for line in suppressed_text.splitlines()]
    as_lines = {form[:MAX_LABEL].strip() for line in lines for form in (line, line.lstrip("# "), line.strip("# "))}
    suppressed = " ".join(lines)
    trails = (trail for trail, _ in groupby(section.heading for section in sections) if trail)
    # In source code a heading is a part of a line: the name of a definition.
    in_lines = {name for trail in trails for _, name in _runs(trail.split(TRAIL_SEPARATOR)) if name in suppressed}
    hidden = as_lines | absent_from((section.text for section in sections), in_lines - as_lines)

    @lru_cache(1)
    def shortened(trail: str) -> str | None:
        names = trail.split(TRAIL_SEPARATOR)
        gone = {at for run, name in _runs(names) if name in hidden for at in run}
        return TRAIL_SEPARATOR.join(name for at, name in enumerate(names) if at not in gone) or None

    for section in sections:
        yield Section(section.text, section.heading and shortened(section.heading), section.page)


def title_without(title: str | None, suppressed_text: str, sections: Iterable[Section]) -> str | None:
    """The title, unless it has a word that the suppressed text had and the remaining sections do not."""
    if title is None or plain(title) in plain(suppressed_text):
        return None
    shared = document_weights(title).keys() & document_weights(suppressed_text).keys()
    for section in sections:
        if shared:
            shared -= document_weights(section.text).keys()
    return None if shared else title


def _runs(names: Sequence[str]) -> Iterator[tuple[range, str]]:
    """A heading may hold the separator itself, so every run of names that is short enough could be one."""
    for start in range(len(names)):
        for end in range(start + 1, len(names) + 1):
            name = TRAIL_SEPARATOR.join(names[start:end])
            if end > start + 1 and len(name) > MAX_LABEL:
                break
            yield range(start, end), plain(name)
