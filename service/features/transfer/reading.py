"""From the bytes of an upload to its lines."""

import asyncio
import codecs
import json
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

from service.features.transfer.decoding import longest_line
from service.features.transfer.long_lines import LongLine
from service.operations.offloading import offload
from service.settings import Settings
from tenants.errors import Problem

# A line of more than this is read as it arrives, in parts of about this size.
_LONG = 256 * 1024


class Raw(NamedTuple):
    number: int
    data: bytes
    # For a long line, what was taken out of `data`.
    long: LongLine | None = None
    # Why the line could not be read. Such a line is the last.
    fault: Problem | None = None


async def split_lines(body: AsyncIterator[bytes], settings: Settings) -> AsyncIterator[Raw]:
    """Those that are not blank."""
    number, line, long, most = 1, bytearray(), None, min(_LONG, longest_line(settings))
    async for part, ends_line in _parts_of_lines(body):
        line += part
        if len(line) > most or (long is not None and ends_line):
            long = long or LongLine(settings)
            try:
                await offload(partial(long.feed, bytes(line), last=ends_line), _LONG)
            except Problem as fault:
                yield Raw(number, b"", fault=fault)
                return
            line.clear()
        if ends_line:
            if (data := bytes(line if long is None else long.rest)).strip():
                yield Raw(number, data, long)
            number, line, long = number + 1, bytearray(), None


async def _parts_of_lines(body: AsyncIterator[bytes]) -> AsyncIterator[tuple[bytes, bool]]:
    async for part in _as_utf8(body):
        *ends, rest = part.split(b"\n")
        for end in ends:
            yield end, True
        yield rest, False
        # Blank lines wait for nothing else.
        await asyncio.sleep(0)
    yield b"", True


async def _as_utf8(body: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    opening = b""
    async for part in body:
        opening += part
        if len(opening) >= 4:
            break
    encoding = json.detect_encoding(opening)
    # Bytes that are no text stay broken, so that they are refused with the number of their line.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    try:
        yield decoder.decode(opening).encode(errors=errors)
        async for part in body:
            yield decoder.decode(part).encode(errors=errors)
        yield decoder.decode(b"", final=True).encode(errors=errors)
    except UnicodeError:
        yield b"\xff"
