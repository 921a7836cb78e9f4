"""What reading a file gives, and how it fails."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

import msgspec

from service.language.text.chunking import Section

MIB = 1024 * 1024
MAX_FILE_BYTES = 25 * MIB

ErrorCode = Literal[
    "empty_file",
    "file_too_large",
    "unpacks_too_large",
    "unsupported_format",
    "corrupt_file",
    "encrypted_file",
    "scanned_pdf",
    "parse_timeout",
    "parse_memory",
    "parser_crashed",
    "quota_exceeded",
]

# The characters that the caller has room for. Reading gives up at more, as a small archive may take a minute.
ROOM: ContextVar[int | None] = ContextVar("room", default=None)


@contextmanager
def with_room_for(characters: int | None) -> Iterator[None]:
    token = ROOM.set(characters)
    try:
        yield
    finally:
        ROOM.reset(token)


class Parsed(msgspec.Struct, frozen=True):
    media_type: str
    title: str | None
    # They can be read more than once.
    sections: Iterable[Section]
    warnings: list[str] = []

    @property
    def text(self) -> str:
        """The whole readable content. Sections carry their own separators."""
        return "".join(section.text for section in self.sections)


class UnreadableFile(Exception):
    """The message names the cause and the fix. It never quotes content, so it is safe to log."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def unsupported(kind: str) -> UnreadableFile:
    advice = "Send text, a PDF, or an office document, and an archive's files one by one."
    return UnreadableFile("unsupported_format", f"The file is {kind}, which cannot be read. {advice}")
