"""Reading a time as people and programs write it. What could mean two things is refused, not guessed."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import overload
from zoneinfo import ZoneInfo

from dateutil import parser

from tenants.errors import Invalid

# Unix time in seconds passes this in the year 5138; in milliseconds it passed it in 1973.
_MILLISECONDS_FROM = 1e11
# Digits that start with a year. As Unix time they would all fall in the 1970s, or after 2500.
_COMPACT_DATE = re.compile(r"(?:19|20)(?:\d{6}|\d{12})|20\d{10}")
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:\d\d)?")
_YEARS = range(1000, 9000)
# Abbreviations with one meaning. CST, IST and BST each have several.
_ZONE_HOURS = {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
    "JST": 9,
}
_DEFAULTS = (datetime.fromisoformat("2004-01-01"), datetime.fromisoformat("2008-03-03"))
_REWRITES = (
    # A URL's query turns the plus of an offset into a space.
    (re.compile(r"(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?) (\d\d:?\d\d)$"), r"\1+\2"),
    # dateutil would read the sign of "GMT+8" the POSIX way, which is the opposite of what people mean.
    (re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)", re.IGNORECASE), ""),
    # JavaScript appends the zone's name in brackets.
    (re.compile(r"(?<=[+-]\d{4}) \([^()]*\)$"), ""),
    (re.compile(r"\((\w+)\)"), r" \1 "),
    (re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]"), r"\1-\2-\3 "),
)


@overload
def read_time(value: str | float, zone: ZoneInfo, field: str) -> datetime: ...
@overload
def read_time(value: str | float | None, zone: ZoneInfo, field: str) -> datetime | None: ...
def read_time(value: str | float | None, zone: ZoneInfo, field: str) -> datetime | None:
    """In UTC. A time with no zone is read in `zone`, and a bare date is its midnight."""
    if value is None:
        return None
    try:
        moment = _parse(value.strip()) if isinstance(value, str) else _from_number(value)
        if moment.year not in _YEARS:
            raise ValueError
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except _Unclear as unclear:
        reason = str(unclear)
    except (ValueError, ArithmeticError, OSError):
        reason = "is not a time that can be read"
    raise Invalid(f"`{field}` {value!r} {reason}. Write it like 2026-03-15T14:30:00Z or 15 March 2026 14:30.")


class _Unclear(Exception):
    pass


def _from_number(number: float) -> datetime:
    digits = f"{number:.0f}" if number % 1 == 0 else ""
    return _parse(digits) if _COMPACT_DATE.fullmatch(digits) or _YEAR_OR_MONTH.fullmatch(digits) else _from_unix(number)


def _from_unix(number: float) -> datetime:
    return datetime.fromtimestamp(number / 1000 if number >= _MILLISECONDS_FROM else number, UTC)


def _parse(text: str) -> datetime:
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return _from_unix(float(text))
    if _COMPACT_DATE.fullmatch(text):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if _YEAR_OR_MONTH.fullmatch(text):
        raise _Unclear("lacks the month or the day")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    # Two readings that differ in their defaults, and then in their order, show what the text leaves open.
    first, second = (parser.parse(text, default=default, tzinfos=_zone) for default in _DEFAULTS)
    if first != second:
        raise _Unclear("lacks the year, the month or the day")
    if not re.match(r"\d{4}", text) and first != parser.parse(text, dayfirst=True, tzinfos=_zone):
        raise _Unclear("could have the day or the month first")
    return first


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is not None and name not in _ZONE_HOURS:
        raise _Unclear(f"has the zone {name}, which is unknown or has several meanings")
    return None if name is None else timezone(timedelta(hours=_ZONE_HOURS[name]))
