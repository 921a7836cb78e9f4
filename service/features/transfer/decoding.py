"""From the bytes of one line to a checked line."""

import json
from typing import Any

from service.features.transfer.format import FORMAT, LINES, VERSION, Line
from service.language.parsing.raw_json import has_more_values
from service.operations.validation import parse_arguments
from service.settings import Settings
from tenants.errors import Invalid, Problem

# A document is one line, and its text may be several times the size of its file.
_FILES_IN_A_LINE = 8
_MOST_VALUES = 100_000


def longest_line(settings: Settings) -> int:
    return _FILES_IN_A_LINE * max(settings.max_file_bytes, settings.max_body_bytes)


def line_too_large(settings: Settings) -> Problem:
    detail = f"It is over the limit of {longest_line(settings)} bytes, which follows from MEMHOLD_MAX_FILE_BYTES."
    return Problem(413, "line_too_large", detail)


def check_values(data: bytes | bytearray) -> None:
    if has_more_values(data, _MOST_VALUES):
        detail = f"Apart from its chunks, it is over the limit of {_MOST_VALUES} JSON keys and values."
        raise Problem(413, "line_too_large", detail)


def decode_object(data: bytes) -> dict[str, Any]:
    check_values(data)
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
    return fields


def parse_line(data: bytes, settings: Settings) -> Line:
    fields = decode_object(data)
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
