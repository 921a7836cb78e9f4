"""Trails of headings, such as "Handbook > Leave", which every chunk under them repeats."""

from collections.abc import Sequence
from functools import cache

from service.language.ranking.keywords import document_weights
from service.language.text.chunking import Section
from service.language.text.units import plain

TRAIL_SEPARATOR = " > "
# Headings, column names and JSON paths are repeated, so a long one would multiply the size of a document.
MAX_LABEL = 200


def hide_headings(sections: Sequence[Section], suppressed_text: str) -> list[Section]:
    """Take the headings that came from the suppressed text out of every trail."""
    lines = [plain(line) for line in suppressed_text.splitlines()]
    as_lines = {form[:MAX_LABEL].strip() for line in lines for form in (line, line.lstrip("# "), line.strip("# "))}
    suppressed, remaining = " ".join(lines), plain(" ".join(section.text for section in sections))

    @cache
    def is_hidden(name: str) -> bool:
        # In source code a heading is a part of a line: the name of a definition.
        return name in as_lines or (name in suppressed and name not in remaining)

    @cache
    def shortened(trail: str) -> str | None:
        names = trail.split(TRAIL_SEPARATOR)
        # A heading may hold the separator itself, so every run of names is tried.
        runs = (range(start, end + 1) for end in range(len(names)) for start in range(end + 1))
        hidden = (run for run in runs if is_hidden(plain(TRAIL_SEPARATOR.join(names[run.start : run.stop]))))
        gone = {at for run in hidden for at in run}
        return TRAIL_SEPARATOR.join(name for at, name in enumerate(names) if at not in gone) or None

    return [Section(section.text, section.heading and shortened(section.heading), section.page) for section in sections]


def title_without(title: str | None, suppressed_text: str, sections: Sequence[Section]) -> str | None:
    """The title, unless it has a word that the suppressed text had and the remaining sections do not."""
    if title is None or plain(title) in plain(suppressed_text):
        return None
    shared = document_weights(title).keys() & document_weights(suppressed_text).keys()
    for section in sections:
        if shared:
            shared -= document_weights(section.text).keys()
    return None if shared else title
