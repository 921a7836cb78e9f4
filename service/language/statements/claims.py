"""What a sentence plainly says about the user. Patterns hold at its start, so "He said I like it" says nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from service.language.ranking.keywords import question_weights
from service.language.text.units import plain, sentences


class Claim(NamedTuple):
    text: str
    preference: bool
    # What it is about, if only one value can be true at a time: a later claim in the same slot replaces it.
    slot: str | None
    value: frozenset[str]


_LONGEST_SENTENCE = 400
_QUOTED = re.compile(r"```.*?(?:```|$)|\"[^\"\n]{0,2000}\"|“[^”]{0,2000}”|(?<![^\n])>[^\n]*", re.DOTALL)
_LEAD_IN = re.compile(
    r"(?:(?:hi|hello|hey|ok|okay|so|well|oh|and|but|also|yes|yeah|no|nope|sorry|actually|anyway|btw|by the way|fyi"
    r"|correction|update|for the record|these days|now|please|that(?:'s| is) (?:wrong|not right))\b[\s,:;!-]*)+",
    re.IGNORECASE,
)
_ASKS_TO_REMEMBER = re.compile(
    r"(?:remember|keep in mind|(?:don't|do not) forget)(?: that |[:,] ?| (?=I\b|my ))", re.IGNORECASE
)
_CLAUSE_BREAK = re.compile(r"(?:[,;]? (?:and|but)|[,;]) (?=(?:I|my)\b)", re.IGNORECASE)
_DOUBTFUL = re.compile(r"\b(?:if|maybe|perhaps|might|kidding|hypothetically|pretend)\b", re.IGNORECASE)

_I = r"(?:I|(?:the )?user)"
_MY = r"(?:my|(?:the )?user's)"
_AM = r"(?:'m| am| is)"
_HOW = r"(?:(?:really|also|just|still|now|currently|recently|actually|usually|always|generally|much|absolutely) )*"
_NOT = r"(?:(?:don't|do not|doesn't|does not|no longer|never) )?"
# "I like it" and "I love your idea" are remarks about the conversation.
_THING = r"(?!(?:it|that|this|these|those|them|him|her|you|your|how|what|when|the (?:idea|way|sound|look))\b)"
_SINGLE_VALUED = (
    "name|nickname|surname|age|birthday|date of birth|address|email|email address|phone|phone number|job|job title"
    "|role|employer|time ?zone|pronouns|blood type|native language|hometown|nationality"
)
# A slot, whether it is a preference, and the pattern. `{topic}` in a slot is filled from the sentence.
_FORMS = [
    (slot, preference, re.compile(pattern + r"(?P<value>.+)", re.IGNORECASE))
    for slot, preference, pattern in (
        ("favourite {topic}", True, rf"{_MY} (?:favou?rite|preferred) (?P<topic>[\w -]{{1,40}}?) (?:is|are) "),
        ("{topic}", False, rf"{_MY} (?:new |current )?(?P<topic>{_SINGLE_VALUED}) (?:is|are) "),
        ("nickname", True, r"(?:you can )?call me (?=(?-i:[A-Z]))"),
        ("home", False, rf"{_I}(?:'ve| have| has)? {_HOW}{_NOT}(?:lives? in|moved to|relocated to) "),
        ("home", False, rf"{_I}{_AM} {_HOW}(?:living|based) in "),
        ("employer", False, rf"{_I} {_HOW}{_NOT}works? (?:at|for) (?!night|home|hours)"),
        ("job", False, rf"{_I} {_HOW}{_NOT}works? as "),
        ("age", False, rf"{_I}{_AM} (?=\d+ years old)"),
        ("hometown", False, rf"{_I}{_AM} (?:originally )?from "),
        ("diet", False, rf"{_I}{_AM} {_HOW}(?:not |no longer )?(?:an? )?(?=vegan|vegetarian|pescatarian)"),
        ("allergy {value}", False, rf"{_I}{_AM} {_HOW}(?:not |no longer |severely )?(?:allergic|intolerant) to "),
        (
            "liking {value}",
            True,
            rf"{_I} {_HOW}{_NOT}{_HOW}(?:prefer|like|love|enjoy|hate|dislike|can't stand)s? {_THING}",
        ),
        (
            None,
            False,
            rf"{_I}{_AM} an? (?!bit|little|lot|tad|big|huge)(?=(?:[\w-]+ ){{0,2}}[\w-]+(?:[.,!]|$| at | in ))",
        ),
        (None, False, rf"{_I} (?:speaks?|was born) "),
        (
            None,
            False,
            rf"{_I} (?:have|has|own|owns) (?=(?:an?|\d+|two|three|four) (?:\w+ )?(?:dog|cat|child|kid|son|daughter))",
        ),
    )
]
_NO_PART_OF_A_VALUE = frozenset(question_weights("anymore longer now currently nowadays"))


def terms_of(text: str) -> frozenset[str]:
    return frozenset(question_weights(text)) - _NO_PART_OF_A_VALUE


def statements_in(text: str) -> Iterator[str]:
    """The sentences that could be the writer's own statements: not quoted, not asked, without their lead-in."""
    for block in sentences(_QUOTED.sub("…", text.replace("’", "'"))):
        for line in block.splitlines():
            sentence = plain(line)
            if 0 < len(sentence) <= _LONGEST_SENTENCE and "…" not in sentence and not sentence.endswith("?"):
                lead_in = _LEAD_IN.match(sentence)
                yield sentence[lead_in.end() :] if lead_in else sentence


def claims_in(text: str) -> Iterator[Claim]:
    for sentence in statements_in(text):
        if request := _ASKS_TO_REMEMBER.match(sentence):
            wanted = sentence[request.end() :]
            yield from list(_claims_of_sentence(wanted)) or [Claim(wanted, False, None, terms_of(wanted))]
        elif not _DOUBTFUL.search(sentence):
            yield from _claims_of_sentence(sentence)


def clauses_of(sentence: str) -> list[str]:
    return _CLAUSE_BREAK.split(sentence)


def _claims_of_sentence(sentence: str) -> Iterator[Claim]:
    for at, clause in enumerate(clauses_of(sentence)):
        if (claim := _claim_of(clause)) is not None:
            yield claim
        elif not at and not clause.startswith("I"):
            # "Eva wrote back, I love jazz" may go on in someone else's voice.
            return


def _claim_of(clause: str) -> Claim | None:
    for slot, preference, pattern in _FORMS:
        if found := pattern.match(clause):
            value = terms_of(found["value"])
            topic = found.groupdict().get("topic", "").lower()
            return Claim(clause, preference, slot and slot.format(topic=topic, value=" ".join(sorted(value))), value)
    return None
