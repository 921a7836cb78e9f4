"""Finds the days that a text speaks of. Relative phrases are understood in English only."""

import calendar
import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

Days = tuple[int, int]
"""The first and the last day, as date ordinals."""


class Mention(NamedTuple):
    days: Days
    start: int
    end: int


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_COUNTS |= {"eight": 8, "nine": 9, "ten": 10, "couple": 2, "few": 3, "several": 4}
_NAMED_DAYS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "today": 0, "tonight": 0}
_NAMED_DAYS |= {"this morning": 0, "this afternoon": 0, "this evening": 0}
_NAMED_DAYS |= {"tomorrow": 1, "day after tomorrow": 2}
_STEPS = {"last": -1, "past": -1, "this past": -1, "this": 0, "next": 1}
_UNIT_DAYS = {"day": 1, "week": 7, "weekend": 7, "month": 30, "year": 365}

_MONTH = (
    "(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = "(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thur?s?|fri)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_UNIT = "(?P<unit>day|weekend|week|month|year)s?"
_STEP = f"(?P<step>{'|'.join(_STEPS)})"

Parts = dict[str, str]


def _calendar_date(parts: Parts, today: date) -> Days:
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"][:3]) + 1
    months_ahead = month - today.month
    if "year" in parts:
        year = int(parts["year"])
    elif parts.get("step") == "last":
        year = today.year - (months_ahead >= 0)
    elif parts.get("step") == "next":
        year = today.year + (months_ahead <= 0)
    elif parts["tense"] == "past":
        year = today.year - (months_ahead > 0)
    else:
        year = today.year - (months_ahead > 6) + (months_ahead < -6)
    if "day" not in parts:
        return _month(year, month)
    day = date(year, month, int(parts["day"])).toordinal()
    return day, day


def _whole_year(parts: Parts, today: date) -> Days:
    return _shift(date(int(parts["year"]), 1, 1), "year", 0)


def _named_day(parts: Parts, today: date) -> Days:
    return _shift(today, "day", _NAMED_DAYS[parts["name"]])


def _weekday(parts: Parts, today: date) -> Days:
    ahead = _WEEKDAYS.index(parts["weekday"][:3]) - today.weekday()
    if step := _STEPS.get(parts["step"]):
        return _shift(today, "day", step * (step * ahead % 7 or 7))
    return _shift(today, "day", -(-ahead % 7) if parts["tense"] == "past" else ahead % 7)


def _adjacent(parts: Parts, today: date) -> Days:
    return _shift(today, parts["unit"], _STEPS[parts["step"]])


def _ago(parts: Parts, today: date) -> Days:
    if parts["unit"] == "week":  # People round, so it is the week around that day.
        day = today.toordinal() - 7 * _count(parts)
        return day - 3, day + 3
    return _shift(today, parts["unit"], -_count(parts))


def _ahead(parts: Parts, today: date) -> Days:
    return _shift(today, parts["unit"], _count(parts))


def _up_to_today(parts: Parts, today: date) -> Days:
    return today.toordinal() - _count(parts) * _UNIT_DAYS[parts["unit"]], today.toordinal()


def _count(parts: Parts) -> int:
    count = parts.get("count", "one")
    return _COUNTS.get(count) or int(count)


def _month(year: int, month: int) -> Days:
    first = date(year, month, 1).toordinal()
    return first, first + calendar.monthrange(year, month)[1] - 1


def _shift(today: date, unit: str, count: int) -> Days:
    """The calendar day, weekend, week, month or year that lies `count` of them from today's."""
    if unit == "day":
        return today.toordinal() + count, today.toordinal() + count
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
        return _month(year, month + 1)
    if unit == "year":
        return date(today.year + count, 1, 1).toordinal(), date(today.year + count, 12, 31).toordinal()
    monday = today.toordinal() - today.weekday() + 7 * count
    return monday + (5 if unit == "weekend" else 0), monday + 6


# Where two rules match at one place, the earlier wins.
_RULES: list[tuple[str, Callable[[Parts, date], Days]]] = [
    (rf"{_YEAR}[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)(?:日|t\d\d)?", _calendar_date),
    (rf"{_DAY}(?: of)? {_MONTH}(?:,? ?{_YEAR})?", _calendar_date),
    (rf"{_MONTH}\.? {_DAY}(?:(?:, ?| ){_YEAR})?", _calendar_date),
    (rf"{_MONTH}(?:,| of)? {_YEAR}", _calendar_date),
    (rf"(?P<step>in|during|of|early|late|mid|last|next) {_MONTH}(?!,? \d| of \d)", _calendar_date),
    (rf"(?:in|during|of|spring|summer|autumn|fall|winter) {_YEAR}(?![-/]\d)", _whole_year),
    (f"(?P<name>{'|'.join(_NAMED_DAYS)})", _named_day),
    (f"(?P<step>on|{'|'.join(_STEPS)}) {_WEEKDAY}", _weekday),
    (f"(?:last|past) {_COUNT} {_UNIT}", _up_to_today),
    (f"the past {_UNIT}", _up_to_today),
    (f"{_STEP} (?P<unit>weekend|week|month|year)(?! of )", _adjacent),
    (f"{_COUNT} {_UNIT} (?:ago|back)", _ago),
    (f"in {_COUNT} {_UNIT}", _ahead),
]
# One pass over the text: each rule's groups are prefixed with its number, since names cannot repeat.
_ANY_RULE = re.compile(
    r"\b(?=\w)(?:"
    + "|".join(f"(?P<r{i}>{rule.replace('?P<', f'?P<r{i}_')})" for i, (rule, _) in enumerate(_RULES))
    + r")\b",
    re.ASCII,
)
_CUE = re.compile(
    rf"\d|day|week|month|year|night|morning|noon|evening|tomorrow|last|next|{'|'.join(_MONTHS)}|this [mtwf]"
)
_RANGE = re.compile(r" ?(?:and|to|through|until|till|[-–]) ?(?:the )?")
_OFFSET = re.compile(rf"\b(?:{_COUNT} )?(?:{_UNIT}|{_WEEKDAY}) (?P<side>before|prior to|after) (?:the )?$")
_LONGEST_OFFSET = 40
# Settles which March or Friday is meant, when the text does not say.
_PAST_TENSE = re.compile(r"\b(?:did|was|were|had|went|got|met|saw|said|took|made|happened|(?:i|we) \w+[^e\W]ed)\b")


def find_mentions(lowered: str, today: date) -> list[Mention]:
    """Every date and relative time in a lower-cased text that was said on `today`."""
    if not _CUE.search(lowered):
        return []
    matches = list(_ANY_RULE.finditer(lowered))
    tense = "past" if matches and _PAST_TENSE.search(lowered) else "other"
    # From the end, since a range gives its year last and "the week before" is told before its date.
    mentions: list[Mention] = []
    for match in reversed(matches):
        following = mentions[-1] if mentions else None
        if following and match.end() > following.start:
            continue
        resolve = _RULES[int(str(match.lastgroup)[1:])][1]
        parts = {name.partition("_")[2]: value for name, value in match.groupdict().items() if value}
        try:
            if following and "month" in parts and _RANGE.fullmatch(lowered, match.end(), following.start):
                days = resolve(parts | {"tense": "past"}, date.fromordinal(following.days[1]))
            else:
                days = resolve(parts | {"tense": tense}, today)
        except ValueError:  # February 30, or a year outside the calendar.
            continue
        mentions.append(_with_offset(lowered, Mention(days, match.start(), match.end())))
    return mentions[::-1]


def _with_offset(lowered: str, mention: Mention) -> Mention:
    """Widens "May 3" to all that "the week before May 3" or "two days after May 3" may mean."""
    offset = _OFFSET.search(lowered, max(0, mention.start - _LONGEST_OFFSET), mention.start)
    if offset is None:
        return mention
    parts = {name: value for name, value in offset.groupdict().items() if value}
    reach, (first, last) = _count(parts) * _UNIT_DAYS[parts.get("unit", "week")], mention.days
    if parts["side"] == "after":
        return Mention((first, min(last + reach, date.max.toordinal())), offset.start(), mention.end)
    return Mention((max(first - reach, date.min.toordinal()), last), offset.start(), mention.end)


def span(mentions: list[Mention]) -> Days:
    return min(m.days[0] for m in mentions), max(m.days[1] for m in mentions)
