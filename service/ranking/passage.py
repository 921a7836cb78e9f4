"""What is indexed for a chunk, and the traits that are stored beside it so that ranking needs no text."""

import re
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from service.ranking.dates import find_mentions, span
from service.ranking.keywords import count_words

# Bits of `Traits.flags`. They are stored, so a bit never changes its meaning.
ASKS = 1
TELLS_TIME = 2

# Dates further apart than this are separate events, and the days between them belong to neither.
_LONGEST_EVENT_DAYS = 31


class Traits(NamedTuple):
    flags: int
    words: int
    first_day: int | None
    last_day: int | None


def indexed_text(text: str, name: str | None, heading: str | None) -> str:
    """The text to embed and take keywords from. "I" means little without the name of who said it."""
    spoken = f"{name}: {text}" if name else text
    return f"{heading}\n{spoken}" if heading else spoken


def describe(text: str, said_at: datetime, zone: ZoneInfo) -> Traits:
    """The traits of a chunk's own text, without its speaker or heading."""
    mentions = find_mentions(text.lower(), said_at.astimezone(zone).date())
    flags = ASKS * bool(re.search("[?？]", text)) | TELLS_TIME * bool(mentions)
    if not mentions:
        return Traits(flags, count_words(text), None, None)
    first, last = span(mentions)
    if last - first > _LONGEST_EVENT_DAYS:
        first, last = min((m.days for m in mentions), key=lambda days: days[1] - days[0])
    return Traits(flags, count_words(text), first, last)
