"""Reads what a query asks for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from service.ranking.dates import Days, Mention, find_mentions, span
from service.ranking.english import STOP_WORDS
from service.ranking.keywords import MINOR_WEIGHT, fold, question_weights
from service.ranking.passage import TELLS_NAME, TELLS_NUMBER, TELLS_TIME

# The middle of a very long query is pasted material. What is asked comes before or after it.
_END_CHARACTERS = 2000
# People tell of an event in the days after it.
_REPORTING_DAYS = 4
_LOOK_UP_WORDS = 3

_WANTS = {
    TELLS_TIME: re.compile(
        r"^when\b|\b(?:when (?:did|do|does|is|are|was|were|will|has|have)|how long"
        r"|(?:what|which) (?:year|month|day|date|time)|how many (?:days|weeks|months|years))\b"
    ),
    TELLS_NUMBER: re.compile(r"\bhow (?:many|much|old|long)\b"),
    TELLS_NAME: re.compile(r"\b(?:where|who|which|names?|called|city|country)\b"),
}
_ABOUT_NOW = re.compile(r"\b(?:now|nowadays|current|currently|these days|still|latest|at the moment)\b")
_ABOUT_REPLIES = re.compile(
    r"\b(?:(?:did|have) you|your (?:advice|answer|suggestion|recommendation)s?|assistant|summar\w+|recap"
    r"|you (?:\w+ed|said|told|gave|wrote|made|sent|found)|we (?:discussed|talked))\b"
)
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    """What to embed."""
    terms: dict[str, float]
    period: Days | None
    """The days to fetch: those that the query names, and the days after in which they may be told of."""
    days: Days | None
    """The days that the query names."""
    only_days: bool
    """It has no subject but its days: "what did I do yesterday?"."""
    zone: ZoneInfo
    words: tuple[str, ...]
    """As written, but in lower case and without accents, to find a speaker's name among."""
    wants: int
    """The flags of `Traits` that an answer is likely to have."""
    about_now: bool
    about_replies: bool
    """It asks what the assistant said, or for an account of both sides."""
    looks_up: bool
    """It is a few bare keywords: it wants the text that has them, not the turns around it."""


def read_question(query: str, now: datetime, zone: ZoneInfo, speakers: Collection[str] = ()) -> Question:
    """`speakers` are the names on the user's turns, if the caller knows them."""
    if len(query) > 2 * _END_CHARACTERS:
        query = f"{query[:_END_CHARACTERS]} {query[-_END_CHARACTERS:]}"
    lowered = fold(query).lower().strip()
    mentions = find_mentions(lowered, now.astimezone(zone).date())
    days = span(mentions) if mentions else None
    text = _in_first_person(query, speakers)
    terms = question_weights(text)
    # A memory's "yesterday" is seldom the query's, so the days count and the word hardly does.
    date_terms = _date_terms(lowered, mentions) & terms.keys()
    terms.update(dict.fromkeys(date_terms, MINOR_WEIGHT))
    spaced = lowered.split()
    return Question(
        text=text,
        terms=terms,
        period=(days[0], days[1] + _REPORTING_DAYS) if days else None,
        days=days,
        only_days=days is not None and max(terms.values(), default=0) <= MINOR_WEIGHT,
        zone=zone,
        words=tuple(_WORD.findall(lowered)),
        wants=sum(flag for flag, pattern in _WANTS.items() if pattern.search(lowered)),
        about_now=days is None and bool(_ABOUT_NOW.search(lowered)),
        about_replies=bool(_ABOUT_REPLIES.search(lowered)),
        looks_up=len(spaced) <= _LOOK_UP_WORDS and STOP_WORDS.isdisjoint(spaced) and lowered[-1:] not in "?？",
    )


def _date_terms(lowered: str, mentions: list[Mention]) -> set[str]:
    return set(question_weights(" ".join(lowered[m.start : m.end] for m in mentions))) if mentions else set()


def _in_first_person(query: str, speakers: Collection[str]) -> str:
    """Speakers say "I", and their name matches every greeting. The speaker signal takes the name's place."""
    names = [re.escape(name) for name in speakers if name and name in query]
    if not names:
        return query
    pattern = rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})(['’]s)?\b"
    reworded = re.sub(pattern, lambda match: "my" if match[1] else "I", query)
    # "Who is Ana?" has no subject but the name.
    return query if STOP_WORDS.issuperset(_WORD.findall(reworded.lower())) else reworded
