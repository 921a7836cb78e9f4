"""The signals. Each gives every candidate a value from 0 to 1.

A note or a document is its own surroundings and its own conversation, and no speaker is preferred to it,
so that it competes with turns on equal terms.
"""

from collections.abc import Callable
from datetime import date, datetime, time
from functools import lru_cache
from math import exp
from typing import NamedTuple

from service.language.ranking.evidence import FIRST_POSITION, POSITION_BITS, Candidate
from service.language.ranking.keywords import fold
from service.language.ranking.matching import Matches, by_turn
from service.language.ranking.passage import ASKS, FIRST_PERSON, TELLS_CHANGE, TELLS_HABIT, TELLS_TIME
from service.language.ranking.question import Question

_DAY = 86_400
_LONGEST_PROMPT_WORDS = 80
_LONGEST_BARE_QUESTION_WORDS = 15
_SAME_SUBJECT = 0.5
_MOST_RIVALS = 5
_PRESENT_TENSE_SHARE = 0.6
_NAME_OR_NUMBER_SHARE = 0.6
_OPENING_TURNS = 2


class Search(NamedTuple):
    question: Question
    matches: Matches
    candidates: list[Candidate]
    turns: dict[int, float]
    """How well each turn matches, by its place."""


Signal = Callable[[Search], list[float]]


def dense(search: Search) -> list[float]:
    """It means much the same as the query."""
    values = search.matches.dense
    return [values.get(c.key, 0.0) for c in search.candidates]


def keyword(search: Search) -> list[float]:
    """It has the query's rarer words."""
    values = search.matches.keyword
    return [values.get(c.key, 0.0) for c in search.candidates]


def surroundings(search: Search) -> list[float]:
    """The query's words come up within two turns: people name a subject once, and then say "it"."""
    values = search.matches.keyword
    at = by_turn(values, search.matches.place).get
    return [
        max(at(p - 2, 0.0), at(p - 1, 0.0), at(p, 0.0), at(p + 1, 0.0), at(p + 2, 0.0))
        if (p := c.place)
        else values.get(c.key, 0.0)
        for c in search.candidates
    ]


def reply(search: Search) -> list[float]:
    """It answers a short question that matches: "Where do you live?" "Lisbon."."""
    both = search.matches.both
    asked = {
        c.place + 1: both.get(c.key, 0.0)
        for c in search.candidates
        if c.flags & ASKS and c.place and c.words <= _LONGEST_PROMPT_WORDS
    }
    return [asked.get(c.place, 0.0) if c.role == "user" else 0.0 for c in search.candidates]


def neighbours(search: Search) -> list[float]:
    """The response to it matches, or the turn that it continues, which is the last but one."""
    at, own = search.turns.get, search.matches.both.get
    return [
        (at(c.place + 1, 0.0) + at(c.place - 2, 0.0)) / 2 if c.place else own(c.key, 0.0) for c in search.candidates
    ]


def conversation(search: Search) -> list[float]:
    """Its conversation holds a good match."""
    turns, both = search.turns, search.matches.both
    best = {place >> POSITION_BITS: turns[place] for place in sorted(turns, key=turns.__getitem__)}
    return [best.get(c.place >> POSITION_BITS, 0.0) if c.place else both.get(c.key, 0.0) for c in search.candidates]


def period(search: Search) -> list[float]:
    """It speaks of the days that the query names, or was said in them or soon after."""
    if search.question.days is None:
        return [0.0] * len(search.candidates)
    first, last = search.question.days
    start = datetime.combine(date.fromordinal(first), time.min, search.question.zone).timestamp()
    end = start + (last - first + 1) * _DAY
    widest = max(last - first + 1, 7)

    def fit(c: Candidate) -> float:
        told = 0.0
        if c.first_day and c.last_day and c.first_day <= last and c.last_day >= first:
            # "Last year" says little about one day of it.
            told = min(1.0, widest / (c.last_day - c.first_day + 1))
        if c.said_at < start:
            return told
        return max(told, 1.0 if c.said_at < end else 0.7 * exp((end - c.said_at) / (7 * _DAY)))

    return [fit(c) for c in search.candidates]


def speaker(search: Search) -> list[float]:
    """It was said by the first speaker whom the query names."""
    words = search.question.words
    names = {c.name for c in search.candidates if c.name}
    named = {name: words.index(word) for name in names if (word := _first_name(name)) in words}
    if not named:
        return [0.0] * len(search.candidates)
    first = min(named.values())
    return [float(not c.place or named.get(c.name or "") == first) for c in search.candidates]


def user(search: Search) -> list[float]:
    """The user said it. An assistant repeats the user's subject at length, and would crowd the user out."""
    if search.question.about_replies or search.question.looks_up:
        return [0.0] * len(search.candidates)
    return [float(c.role is None or c.role == "user") for c in search.candidates]


def first_person(search: Search) -> list[float]:
    """Users tell of themselves, as opposed to asking or commenting."""
    return [1.0 if c.role is None or (c.flags & FIRST_PERSON and _user_states(c)) else 0.0 for c in search.candidates]


def answer_kind(search: Search) -> list[float]:
    """It has a time for "when", a number for "how many", a name for "who" or "where"."""
    wants = search.question.wants
    # Names and numbers turn up in passing more often than times do.
    share = 1.0 if wants & TELLS_TIME else _NAME_OR_NUMBER_SHARE
    return [share if c.flags & wants else 0.0 for c in search.candidates]


def opening(search: Search) -> list[float]:
    """It is in a conversation's first exchange, where people tell their news or what they came for."""
    positions, end = 1 << POSITION_BITS, FIRST_POSITION + _OPENING_TURNS
    return [1.0 if c.place % positions < end else 0.0 for c in search.candidates]


def habit(search: Search) -> list[float]:
    """It states a preference or a standing rule."""
    return [1.0 if c.flags & TELLS_HABIT else 0.0 for c in search.candidates]


def newest(search: Search) -> list[float]:
    """Asked about now, it is the latest statement on that subject, above all if it tells of a change."""
    values = [0.0] * len(search.candidates)
    about_now = search.question.about_now
    if not (about_now or search.question.in_present):
        return values
    # A change is told in new words ("moved" for "live"), so meaning decides what is on the subject.
    closeness = dense(search) if search.matches.dense else keyword(search)
    own = [i for i, c in enumerate(search.candidates) if closeness[i] > 0 and _user_states(c)]
    own.sort(key=closeness.__getitem__, reverse=True)
    rivals = [i for i in own[:_MOST_RIVALS] if closeness[i] >= _SAME_SUBJECT * closeness[own[0]]]
    rivals.sort(key=lambda i: (search.candidates[i].said_at, search.candidates[i].place), reverse=True)
    if about_now:
        for age, i in enumerate(rivals):
            values[i] = 0.5**age * (1.0 if search.candidates[i].flags & TELLS_CHANGE else 0.15)
    elif rivals and rivals[0] != own[0] and search.candidates[rivals[0]].flags & TELLS_CHANGE:
        # The tense is only a hint, so it takes a change that was told after the best match.
        values[rivals[0]] = _PRESENT_TENSE_SHARE
    return values


def _user_states(c: Candidate) -> bool:
    """Earlier askings of the query are stored too, and match it better than its answer does."""
    return c.role in (None, "user") and not (c.flags & ASKS and c.words <= _LONGEST_BARE_QUESTION_WORDS)


@lru_cache(maxsize=1024)
def _first_name(name: str) -> str:
    return fold(name).lower().partition(" ")[0]


# These add up to a candidate's relevance.
RELEVANCE: tuple[Signal, ...] = (dense, keyword, surroundings, reply, neighbours, conversation)
# These multiply it, so none of them can lift what is beside the point.
PREFERENCES: tuple[Signal, ...] = (period, speaker, user, first_person, answer_kind, opening, habit, newest)
