"""The records of a JSON file, one at a time.

Streaming libraries refuse the halves of surrogate pairs that these exports hold, and the standard decoder does not.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

# The keys under which a list of records may come.
_LISTS = ("conversations", "results", "memories", "data")
_BLOCK = 1024 * 1024
# A value that ends or fails this near to the end of what has been read may only be cut off.
_MARGIN = 32
_NEXT = re.compile(r"[^\s,:]")


class NotJson(Exception):
    pass


def read_records(text: TextIO) -> Iterator[Any]:
    """Of a list, of a list in an object, or of JSON Lines."""
    reader = _Reader(text)
    if not reader.peek():
        raise NotJson("it is empty")
    while reader.peek():
        if reader.take("["):
            yield from reader.items()
        elif reader.take("{"):
            fields, holds_records = {}, False
            while not reader.take("}"):
                if (key := reader.value()) in _LISTS and reader.take("["):
                    holds_records = True
                    yield from reader.items()
                else:
                    fields[str(key)] = reader.value()
            if not holds_records:
                yield fields
        else:
            raise NotJson("it is not JSON")


class _Reader:
    def __init__(self, text: TextIO) -> None:
        self._text, self._buffer, self._at = text, "", 0
        self._decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)

    def peek(self) -> str:
        """The next character that is no separator. Empty at the end."""
        while (found := _NEXT.search(self._buffer, self._at)) is None:
            self._at = len(self._buffer)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def take(self, mark: str) -> bool:
        taken = self.peek() == mark
        self._at += taken
        return taken

    def items(self) -> Iterator[Any]:
        while not self.take("]"):
            yield self.value()

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                if error.pos < len(self._buffer) - _MARGIN and not error.msg.startswith("Unterminated"):
                    raise NotJson(f"its JSON is broken ({error.msg})") from None
                if not self._read_more():
                    raise NotJson("it was cut short") from None
            except (ValueError, RecursionError):
                raise NotJson("it is nested too deeply, or holds a number that is too long") from None
            else:
                if end < len(self._buffer) - _MARGIN or not self._read_more():
                    self._at = end
                    return value

    def _read_more(self) -> bool:
        """As much again as is unread, so that a long record is decoded only a few times."""
        if more := self._text.read(max(_BLOCK, len(self._buffer) - self._at)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)
