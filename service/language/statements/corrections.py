"""Whether one text clearly corrects another. When in doubt the answer is no."""

import re

from service.language.statements.claims import claims_in, clauses_of, statements_in, terms_of
from service.language.statements.people import relations_in

_DENIAL = re.compile(
    r"\b(?:not|no longer|instead of|rather than|don't|doesn't|isn't|aren't|never|stopped|quit)\b([^,;.]+)",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(
    r"((?:the|our|my) [^,;]{1,60}?) (?:is|are|has moved to|was moved to|changed to) (.+)", re.IGNORECASE
)
# A thing has one value of each of these kinds at a time, where "brown" and "friendly" can both be true.
_KINDS_OF_VALUE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day",
        r"\b(?:january|february|march|april|june|july|august|september|october|november|december)\b",
        r"^(?:now |at )*\W?\d[\d:.,]* ?(?:am|pm)?\W*$",
        r"\S@\S",
        r"^(?:now )?(?:called|named) ",
    )
]


def corrects(feedback: str, memory: str) -> bool:
    stated = [clause for sentence in statements_in(memory) for clause in clauses_of(sentence) if clause.strip(".!")]
    # Superseding a memory that says several things would hide those that are still true.
    if len(stated) != 1 or re.search(r"\b(?:and|but)\b", stated[0]) or relations_in(feedback) != relations_in(memory):
        return False
    old = stated[0]
    return _fills_its_slot(feedback, old) or any(
        _denies(new, old) or _changes_value(new, old) for new in statements_in(feedback)
    )


def _fills_its_slot(feedback: str, old: str) -> bool:
    """ "I moved to Oslo" against "I live in Lisbon". A denial is judged by what it denies."""
    before = {claim.slot: claim.value for claim in claims_in(old) if claim.slot}
    return any(
        claim.slot in before and not before[claim.slot] <= claim.value and not claim.value <= before[claim.slot]
        for claim in claims_in(feedback)
        if not _DENIAL.search(claim.text)
    )


def _denies(new: str, old: str) -> bool:
    """ "The meeting is on Thursday, not Tuesday" against "The meeting is on Tuesday"."""
    if _DENIAL.search(old) or _subject(new) != _subject(old):
        return False
    was, shared = terms_of(old), terms_of(old) & terms_of(new)
    covered = (len(shared) >= 2 and len(shared) * 2 >= len(was)) or shared == was
    return covered and any(terms_of(denied) <= was for denied in _DENIAL.findall(new))


def _changes_value(new: str, old: str) -> bool:
    """ "The launch is on Friday" against "The launch is on Monday"."""
    now, then = _ATTRIBUTE.match(new), _ATTRIBUTE.match(old)
    if now is None or then is None or terms_of(now[1]) != terms_of(then[1]) or _DENIAL.search(new):
        return False
    same_kind = any(kind.search(now[2]) and kind.search(then[2]) for kind in _KINDS_OF_VALUE)
    return same_kind and not terms_of(then[2]) <= terms_of(now[2])


def _subject(sentence: str) -> frozenset[str]:
    if attribute := _ATTRIBUTE.match(sentence):
        return terms_of(attribute[1]) - {"user"}
    first = re.sub(r"^the |'.*", "", sentence.lower()).partition(" ")[0]
    return frozenset() if first in ("i", "user") else frozenset({first})
