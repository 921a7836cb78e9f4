"""A list that may be too long to hold in memory."""

import os
import weakref
import zlib
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

import msgspec

T = TypeVar("T")

_FRAME_BYTES = 256 * 1024
_ENCODER = msgspec.json.Encoder()


class Spool(Generic[T]):
    """Items are appended, and read in order as often as needed. All but the last few wait in an unnamed file."""

    def __init__(self, kind: type[T], items: Iterable[T] = ()) -> None:
        self._kind = kind
        self._file: IO[bytes] | None = None
        self._frame_sizes: list[int] = []
        self._open_frame = bytearray()
        self._count = 0
        # Of the items as JSON.
        self.size = 0
        self.extend(items)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        for frame in self.frames():
            yield from msgspec.json.decode(b"[%b]" % frame, type=list[self._kind])  # type: ignore[name-defined]

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        before = len(self._open_frame)
        self._open_frame += b"," if before else b""
        _ENCODER.encode_into(item, self._open_frame, -1)
        self._count += 1
        self.size += len(self._open_frame) - before
        if len(self._open_frame) >= _FRAME_BYTES:
            self._close_frame()

    def frames(self) -> Iterator[bytes]:
        """Some items at a time, as JSON with commas between them."""
        offset = 0
        for size in self._frame_sizes:
            assert self._file is not None
            yield zlib.decompress(os.pread(self._file.fileno(), size, offset))
            offset += size
        if self._open_frame:
            yield bytes(self._open_frame)

    def _close_frame(self) -> None:
        if self._file is None:
            self._file = TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        self._frame_sizes.append(self._file.write(zlib.compress(self._open_frame, 1)))
        self._file.flush()
        self._open_frame = bytearray()
