"""Reading a line that is too long to decode whole. A memory's chunks and an event's earlier text are taken out of it
as it arrives, and what is left is short.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from service.adapters.spool import Spool
from service.features.documents.room import is_too_large, too_large
from service.features.transfer.decoding import check_values, decode_object, line_too_large, longest_line
from service.features.transfer.format import Passage
from service.language.parsing.raw_json import STRING, decode_piece
from service.language.text.chunking import Chunk
from service.language.text.headings import TRAIL_SEPARATOR, trail_of
from service.language.text.sharing import share_chunks
from service.language.text.units import CHUNK_TOKENS
from service.operations.validation import mend, parse_arguments
from service.settings import Settings
from tenants.errors import Invalid, Problem

_TOKEN = re.compile(rb'[^"\[\]{}]++|[\[\]{}]|"' + STRING + rb'"', re.DOTALL)
_CHUNK = re.compile(rb'\s*+(\{(?:[^"\[\]{}]++|"' + STRING + rb'")*+\})\s*+([,\]])', re.DOTALL)
_TO_EARLIER_TEXT = [b"", b'"detail"', b'"previous"']
# Neither a chunk nor a line without its long parts has any use for more.
_LONGEST_PART = 8 * 1024 * 1024
# More than `decode_piece` reads.
_PIECE_BYTES = 300_000
# An earlier release made a chunk of every heading. If there are too many, they are joined to each size in turn.
_SHARED_TOKENS = (CHUNK_TOKENS, 2 * CHUNK_TOKENS)


class LongLine:
    def __init__(self, settings: Settings) -> None:
        # The line, with only the first chunk and an empty earlier text.
        self.rest = bytearray()
        self.chunks = Spool(Chunk)
        self.text = Spool(str)
        # How often the chunks had to be joined.
        self.joinings = 0
        self._settings = settings
        self._unread = b""
        self._size = 0
        self._step = self._read_token
        # The keys of the open objects and lists, and the last string.
        self._path: list[bytes] = []
        self._key = b""

    def feed(self, data: bytes, *, last: bool = False) -> None:
        self._size += len(data)
        data, at, self._last = self._unread + data, 0, last
        while at < len(data) and (end := self._step(data, at)) is not None:
            at = end
        self._unread = data[at:]
        check_values(self.rest)
        if self._size > longest_line(self._settings):
            raise line_too_large(self._settings)
        if len(self.rest) + len(self._unread) > _LONGEST_PART:
            detail = f"Apart from chunks and earlier text, or in one chunk, it has over {_LONGEST_PART} bytes."
            raise Problem(413, "line_too_large", detail)
        if last and (self._unread or self._path):
            raise Invalid("It is not JSON, holds a chunk that is no flat object, or the file was cut short.")

    def _read_token(self, data: bytes, at: int) -> int | None:
        """Each step returns where it ended, or None if it needs more."""
        first = data[at : at + 1]
        if first == b'"' and self._path == _TO_EARLIER_TEXT and self._is_value_of(b'"text"'):
            self.rest += b'""'
            self._step = self._read_text
            return at + 1
        if (token := _TOKEN.match(data, at)) is None:
            return None
        if first == b"[" and len(self._path) == 1 and self._is_value_of(b'"chunks"'):
            self._step = self._read_chunks
        elif first in b"[{":
            self._path.append(self._key)
        elif first in b"]}":
            del self._path[-1:]
        elif first == b'"':
            self._key = token[0]
        self.rest += token[0]
        return token.end()

    def _is_value_of(self, key: bytes) -> bool:
        return self._key == key and self.rest[-100:].rstrip().endswith(b":")

    def _read_text(self, data: bytes, at: int) -> int | None:
        if data[at : at + 1] == b'"':
            self._step, self._key = self._read_token, b""
            return at + 1
        if len(data) - at < _PIECE_BYTES and not self._last:
            return None
        try:
            piece, end = decode_piece(data, at)
        except ValueError:
            raise Invalid("Its earlier `text` holds a bad escape, or is not UTF-8.") from None
        self.text.append(mend(piece))
        return end if end > at else None

    def _read_chunks(self, data: bytes, at: int) -> int | None:
        parts: list[Chunk] = []
        while self._step == self._read_chunks and (found := _CHUNK.match(data, at)):
            if not parts and not self.chunks:
                self.rest += found[1]
            parts.append(self._chunk_of(found[1]))
            at = found.end()
            if found[2] == b"]":
                self.rest += b"]"
                self._step, self._key = self._read_token, b""
        if not parts:
            return None
        # An earlier release repeated trails of any length, and they made no line too long for it to write.
        self._size -= sum(len((part.heading or "").encode()) for part in parts)
        self.chunks.extend(self._joined(parts) if self.joinings else parts)
        while is_too_large(self.chunks):
            self.joinings += 1
            if self.joinings > len(_SHARED_TOKENS):
                raise too_large()
            self.chunks = Spool(Chunk, self._joined(self.chunks))
        return at

    def _chunk_of(self, data: bytes) -> Chunk:
        try:
            part = parse_arguments(decode_object(data), Passage, self._settings)
            part.check(self._settings)
        except Problem as problem:
            raise Problem(problem.status, problem.code, f"In one of its `chunks`: {problem.detail}") from None
        return Chunk(**structs.asdict(part))

    def _joined(self, parts: Iterable[Chunk]) -> Iterator[Chunk]:
        for part in share_chunks(parts, _SHARED_TOKENS[self.joinings - 1]):
            part.heading = part.heading and (trail_of(part.heading.split(TRAIL_SEPARATOR)) or None)
            yield part
