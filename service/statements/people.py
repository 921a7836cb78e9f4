"""Telling what is said of other people from what is said of the user."""

import re
from collections.abc import Collection

_RELATION = (
    r"(?:brother|sister|sibling|mother|father|mom|mum|dad|parent|wife|husband|spouse|partner|girlfriend|boyfriend"
    r"|son|daughter|child|children|kid|friend|colleague|coworker|boss|manager|neighbou?r|roommate|aunt|uncle|cousin"
    r"|niece|nephew|grand(?:mother|father|ma|pa|parent)|client|customer|teacher|doctor)s?"
)
_MENTIONED = re.compile(rf"\b{_RELATION}\b", re.IGNORECASE)
_WHOSE = r"(?:my|our|a|the|[\w ]{1,20}'s) (?:\w+ )?"
_AS_SUBJECT = re.compile(rf"(?:he|she|they|his|her|their|(?:{_WHOSE})?{_RELATION})\b", re.IGNORECASE)
_NAMED_SUBJECT = re.compile(
    r"([A-Z]\w+)(?: [A-Z]\w+)?(?:'s (?:favou?rite|birthday)| (?:really |also )?"
    r"(?:likes|loves|prefers|hates|dislikes|enjoys|lives|works (?:at|for|as)|moved to"
    r"|is (?:allergic|vegan|vegetarian)))\b"
)


def is_about_someone_else(text: str, own_names: Collection[str]) -> bool:
    """By the subject of its first sentence. `own_names` are the user's, case-folded."""
    text = text.strip().replace("’", "'")
    if named := _NAMED_SUBJECT.match(text):
        return named[1].casefold() not in {"user", *own_names}
    return _AS_SUBJECT.match(text) is not None


def relations_in(text: str) -> set[str]:
    return {found.lower() for found in _MENTIONED.findall(text)}
