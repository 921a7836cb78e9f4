"""From the bytes of an upload to checked lines."""

import codecs
import json
from collections.abc import AsyncIterator
from typing import NamedTuple

from service.features.transfer.format import FORMAT, LINES, VERSION, Line
from service.operations.validation import parse_arguments
from service.settings import Settings
from tenants.errors import Invalid, Problem

# A document is one line, and its text may be several times the size of its file.
_FILES_IN_A_LINE = 8


class Raw(NamedTuple):
    number: int
    data: bytes


def longest_line(settings: Settings) -> int:
    return _FILES_IN_A_LINE * max(settings.max_file_bytes, settings.max_body_bytes)


async def split_lines(body: AsyncIterator[bytes], limit: int) -> AsyncIterator[Raw]:
    """Those that are not blank. One that is over the limit comes cut off just past it, and is the last."""
    number, line = 1, bytearray()
    async for part in _as_utf8(body):
        *ends, rest = part.split(b"\n")
        for end in ends:
            line += end
            if line.strip():
                yield Raw(number, bytes(line))
            number, line = number + 1, bytearray()
        line += rest
        if len(line) > limit:
            break
    if len(line) > limit or line.strip():
        yield Raw(number, bytes(line))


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


def parse_line(data: bytes, settings: Settings) -> Line:
    if len(data) > (limit := longest_line(settings)):
        detail = f"It is over the limit of {limit} bytes, which follows from MEMHOLD_MAX_FILE_BYTES."
        raise Problem(413, "line_too_large", detail)
    try:
        fields = json.loads(data.decode())
    except UnicodeDecodeError:
        raise Invalid("It is not UTF-8 or UTF-16 text. If the file is compressed, unpack it.") from None
    except json.JSONDecodeError as error:
        raise Invalid(f"It is not JSON, or the file was cut short: {error.msg} (column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise Invalid("It is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(fields, dict):
        raise Invalid("It is not a JSON object.")
    if fields.get("format") == FORMAT and isinstance(version := fields.get("version"), int) and version > VERSION:
        raise Invalid(
            f"The file is {FORMAT} version {version}, and this server reads up to version {VERSION}. Upgrade it.",
            "unsupported_version",
        )
    name = fields.pop("line", None)
    if not isinstance(name, str) or name not in LINES:
        raise Invalid(f"It is no line of a Memhold export: `line` must be one of {', '.join(map(str, LINES))}.")
    line = parse_arguments(fields, LINES[name], settings)
    line.check(settings)
    return line
