"""Finding secrets, card numbers, e-mail addresses and phone numbers by their shape. Every search takes linear time."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

REDACTED = "[redacted]"
Span = tuple[int, int]

_KEY_MARK = r"[A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----"
# Up to its end, or if it was cut short, for as long as it looks like base64.
_PRIVATE_KEY = re.compile(
    rf"-----BEGIN {_KEY_MARK}(?:(?:(?!-----(?:END|BEGIN) ).){{0,20000}}+-----END {_KEY_MARK}"
    r"|(?:(?:\s|\\[rn])*+[A-Za-z0-9+/=]{16,}+)*+)",
    re.DOTALL,
)
_TOKEN_SHAPES = (
    r"(?:sk|xai|pplx|m0|glpat|GOCSPX|pypi|xapp|xox[abeprs])-[\w-]{16,}",
    r"(?:[sr]k_(?:live|test)|gh[pousr]|github_pat|hf|npm|gsk|dop_v1|shpat|lsv2|mh[a-z]?)_[\w-]{16,}",
    r"whsec_[\w+/=]{20,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    r"AIza[\w-]{35}",
    r"ya29\.[\w-]{20,}",
    r"SG\.[\w-]{16,}+\.[\w-]{16,}",
    r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
    r"hooks\.slack\.com/services/[\w/]{20,}",
)
# In a tool's JSON, a line break before it is written as two characters.
_TOKEN = re.compile(rf"(?:(?<![\w-])|(?<=\\n))(?:{'|'.join(_TOKEN_SHAPES)})", re.ASCII)
_LABELLED = re.compile(
    r"(?i:bearer |authorization: basic |(?:api[_ -]?key|access[_-]key|secret(?:[_-]key)?|token|password)"
    r"""\\?["']? ?[=:] ?\\?["']?)([\w+/=~-][\w+/=~.-]{14,}[\w+/=~-])""",
    re.ASCII,
)
_IN_URL = re.compile(r"://[^\s/:@]{0,100}+:([^\s/@]{1,200}+)@")
_UNLIKE_WORDS = re.compile(r"[0-9]|[A-Z].*[A-Z]|[a-z]{20}")

_GAP = "[ \u00a0\u2009\u202f\u2010-\u2013-]"
_ALONE, _ENDS = r"(?<![A-Za-z\d_])(?<!\d\.)", r"(?![A-Za-z\d_])"
_CARD = re.compile(rf"{_ALONE}\d{{4}}(?:\d{{9,15}}|(?:{_GAP}{{1,2}}\d{{3,6}}){{1,3}}{_GAP}{{1,2}}\d{{1,6}}){_ENDS}")
_DIGITS = re.compile(r"\d+")

# Scripts with no spaces are left out, or an address would take its sentence with it.
_LETTER = "A-Za-z0-9\u00c0-\u052f"
_LOCAL = f"[{_LETTER}_.%+-]"
_EMAIL = re.compile(
    rf"(?<!{_LOCAL}){_LOCAL}++(?:'{_LOCAL}++)?@(?:[{_LETTER}-]{{1,63}}+\.){{1,8}}[A-Za-z\u0400-\u04ff]{{2,24}}"
)

_PHONE_SHAPES = (
    rf"\+\d(?:(?:{_GAP}|[./])?(?:\(\d{{1,4}}\){_GAP}?)?\d){{6,14}}",
    rf"(?:1[ .-])?(?:\(\d{{3}}\){_GAP}?|\d{{3}}(?:{_GAP}|\.))\d{{3}}(?:{_GAP}|\.)\d{{4}}",
    rf"(?!\d\d-\d\d-\d{{4}}\b)(?:\(0\d{{1,4}}\)|0[1-9])(?:{_GAP}?\d){{7,10}}",
    r"0[1-9](?:\.\d\d){4}",
)
_PHONE = re.compile(rf"{_ALONE}(?<![\dA-Za-z]-)(?:{'|'.join(_PHONE_SHAPES)}){_ENDS}(?!-[\dA-Za-z])")


class Redactor:
    """It counts what it has taken out, by kind."""

    def __init__(self, kinds: Collection[str]) -> None:
        self._finders = [(kind, find) for kind, find in _FINDERS if kind in kinds]
        self.counts = Counter[str]()

    def __bool__(self) -> bool:
        return bool(self._finders)

    def text(self, text: str) -> str:
        for kind, find in self._finders:
            kept, at = [], 0
            for start, stop in find(text):
                kept.append(text[at:start])
                at = stop
            if kept:
                self.counts[kind] += len(kept)
                text = REDACTED.join([*kept, text[at:]])
        return text

    def json(self, value: Any) -> Any:
        """Every string in it but the keys."""
        if isinstance(value, dict):
            return {key: self.json(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.json, value))
        return self.text(value) if isinstance(value, str) else value

    def warnings(self) -> list[str]:
        found = ", ".join(f"{kind} ({count})" for kind, count in self.counts.items())
        return [f"As the tenant's `redact` setting asks, these became {REDACTED}: {found}."] if found else []


def _matches(pattern: re.Pattern[str], *, unlike_words: bool = False) -> Callable[[str], Iterator[Span]]:
    """Of its group, if it has one."""

    def find(text: str) -> Iterator[Span]:
        for found in pattern.finditer(text):
            secret = found[pattern.groups]
            if secret != REDACTED and (not unlike_words or _UNLIKE_WORDS.search(secret[:100])):
                yield found.span(pattern.groups)

    return find


def _cards(text: str) -> Iterator[Span]:
    """Other numbers may stand on either side of one, so each run of groups is tried."""
    at = 0
    while found := _CARD.search(text, at):
        groups = list(_DIGITS.finditer(text, *found.span()))
        at = groups[0].end()
        for count in range(len(groups), 0, -1):
            if _is_card([int(digit) for group in groups[:count] for digit in group[0]]):
                at = groups[count - 1].end()
                yield found.start(), at
                break


def _is_card(digits: list[int]) -> bool:
    """By its length, its issuer's range and Luhn's check digit."""
    checked = sum(digits[::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])
    return 13 <= len(digits) <= 19 and 2 <= digits[0] <= 6 and checked % 10 == 0


_FINDERS: list[tuple[str, Callable[[str], Iterator[Span]]]] = [
    ("secrets", _matches(_PRIVATE_KEY)),
    ("secrets", _matches(_TOKEN, unlike_words=True)),
    ("secrets", _matches(_LABELLED, unlike_words=True)),
    ("secrets", _matches(_IN_URL)),
    ("emails", _matches(_EMAIL)),
    ("cards", _cards),
    ("phones", _matches(_PHONE)),
]
