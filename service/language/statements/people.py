"""Telling what is said of other people from what is said of the user."""

import re
from collections.abc import Collection

_KIN = (
    r"(?:brother|sister|sibling|mother|father|mom|mum|dad|wife|husband|spouse|girlfriend|boyfriend|son|daughter"
    r"|aunt|uncle|cousin|niece|nephew|grand(?:mother|father|ma|pa|parent))s?"
)
# These are someone else only as somebody's: a note that begins "Customer prefers" is about the user.
_OTHERS = (
    r"(?:parent|partner|child|children|kid|friend|colleague|coworker|boss|manager|neighbou?r|roommate|client"
    r"|customer|teacher|doctor)s?"
)
_MENTIONED = re.compile(rf"\b(?:{_KIN}|{_OTHERS})\b", re.IGNORECASE)
_WHOSE = r"(?:my|our|a|[\w ]{1,20}'s) (?:\w+ )?"
_AS_SUBJECT = re.compile(rf"(?:he|she|they|his|her|their|(?:{_WHOSE})?{_KIN}|{_WHOSE}{_OTHERS})\b", re.IGNORECASE)
_WORDS_FOR_THE_USER = frozenset({"user", "customer", "client", "patient", "student", "member", "guest"})
_NAMED_SUBJECT = re.compile(
    r"([A-Z]\w+)(?: [A-Z]\w+)?(?:'s (?:favou?rite|birthday)| (?:really |also )?"
    r"(?:likes|loves|prefers|hates|dislikes|enjoys|lives|works (?:at|for|as)|moved to"
    r"|is (?:allergic|vegan|vegetarian)))\b"
)


def is_about_someone_else(text: str, own_names: Collection[str] | None) -> bool:
    """By the subject of its first sentence. `own_names` are the user's, case-folded; with None, any name may be."""
    text = text.strip().replace("’", "'")
    if _AS_SUBJECT.match(text):
        return True
    named = _NAMED_SUBJECT.match(text)
    return bool(named and own_names is not None and named[1].casefold() not in {*_WORDS_FOR_THE_USER, *own_names})


def relations_in(text: str) -> set[str]:
    return {found.lower() for found in _MENTIONED.findall(text)}
