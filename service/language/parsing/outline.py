"""Building sections under a trail of headings."""

from collections.abc import Iterable
from itertools import chain

from service.language.parsing.decoding import clean
from service.language.parsing.formatting import written_out
from service.language.parsing.model import ROOM, UnreadableFile
from service.language.text.chunking import Section
from service.language.text.headings import MAX_LABEL, trail_of

MAX_CHARACTERS = 100_000_000
MAX_SECTIONS = 1_000_000


def label(text: str) -> str:
    """One bounded line, fit for a title or a heading."""
    return clean(" ".join(written_out(text).split(maxsplit=MAX_LABEL)))[:MAX_LABEL]


class Trail:
    """The headings that enclose the current position."""

    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []

    def enter(self, level: int, heading: str) -> str:
        while self._open and self._open[-1][0] >= level:
            self._open.pop()
        self._open.append((level, label(heading)))
        return trail_of([name for _, name in self._open])


def cut(text: str, headings: Iterable[tuple[int, int, str]]) -> list[Section]:
    """Split text at each (offset, level, heading), keeping every character."""
    _check_room(len(text))
    sections: list[Section] = []
    trail = Trail()
    start, current = 0, None
    for offset, level, heading in chain(headings, [(len(text), 0, "")]):
        # Leading blank lines join the first heading instead of making an empty section.
        if (piece := text[start:offset]).strip():
            _append(sections, Section(piece, current))
            start = offset
        current = trail.enter(level, heading)
    return sections


def _check_room(characters: int) -> None:
    if (room := ROOM.get()) is not None and characters > room:
        raise UnreadableFile(
            "quota_exceeded",
            "The file's text would take the tenant over its `max_bytes`. Nothing was stored. "
            "Delete memories, or ask the operator for a higher limit.",
        )


def _append(sections: list[Section], section: Section) -> None:
    if len(sections) >= MAX_SECTIONS:
        raise UnreadableFile(
            "unpacks_too_large", f"The file has more than {MAX_SECTIONS:,} sections. Split it into smaller files."
        )
    sections.append(section)


class Outline:
    """Collects the paragraphs of a format whose text has to be extracted."""

    def __init__(self) -> None:
        self.first_heading: str | None = None
        self._trail = Trail()
        self._sections: list[Section] = []
        self._parts: list[str] = []
        self._heading: str | None = None
        self._page: int | None = None
        self._size = 0

    def heading(self, level: int, text: str) -> None:
        if text := " ".join(written_out(text).split()):
            self._close()
            self._heading = self._trail.enter(level, text)
            self.first_heading = self.first_heading or self._heading
            self.add(text)

    def page(self, number: int) -> None:
        self._close()
        self._page = number

    def add(self, text: str, *, same_paragraph: bool = False) -> None:
        if not (text := written_out(text)).strip():
            return
        self._size += len(text)
        _check_room(self._size)
        if self._size > MAX_CHARACTERS:
            raise UnreadableFile(
                "unpacks_too_large",
                f"The file expands to more than {MAX_CHARACTERS:,} characters. Split it into smaller files.",
            )
        if self._parts:
            self._parts.append("\n" if same_paragraph else "\n\n")
        self._parts.append(clean(text))

    def finish(self) -> list[Section]:
        self._close()
        if self._sections:
            last = self._sections[-1]
            self._sections[-1] = Section(last.text[:-1], last.heading, last.page)
        return self._sections

    def _close(self) -> None:
        if self._parts:
            self._parts.append("\n\n")
            _append(self._sections, Section("".join(self._parts), self._heading, self._page))
            self._parts = []
