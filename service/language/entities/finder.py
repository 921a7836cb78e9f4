"""People, projects and things in text, from capitals, word shapes and neighbouring words.

The rules are for English. Names in lower case, or in a script without capitals, are not found.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

import msgspec

from service.language.entities import known_names as known
from service.language.entities.ordinary_words import CALENDAR, COMMON_WORDS, FUNCTION_WORDS

MAX_ENTITIES = 20
_MAX_WORDS = 5
MAX_LENGTH = 80

EntityType = Literal["person", "project", "thing"]

_CAPITALS = "".join(chr(point) for point in (*range(0x530), *range(0x1E00, 0x1F00)) if chr(point).isupper())
_REST = r"\w*+(?:(?:['’&]|\.(?=[a-z\d])|-(?=[" + _CAPITALS + r"\d]))\w++)*+(?:\+\+|#(?!\w))?"
_WORD = rf"(?:(?:Mrs?|M[sx]|Dr|Prof|St|(?!I)[A-Z])\.(?= )|(?:[A-Z]\.){{2,5}}|[a-z]{{0,3}}[{_CAPITALS}]{_REST})"
_PARTICLES = ("of", "van", "von", "der", "de", "da", "del", "la", "bin", "&")
_CANDIDATE = re.compile(
    r"(?P<ignored>https?://\S++|```\w*+)"
    r"|`(?P<code>[A-Za-z_][\w./-]{2,60}+)(?:\(\))?`"
    r"|(?<![\w@.+-])(?P<email>[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)++)"
    r"|(?<![\w@])@(?P<handle>[A-Za-z][\w-]++)(?![.(/]\w|\()"
    r"|\b(?P<numbered>(?:PEP|RFC|ISO|ADR) \d{1,5})\b"
    rf"|(?<![\w\\])(?<!\w['’])(?P<run>{_WORD}(?: (?:(?:{'|'.join(_PARTICLES)}) ){{0,2}}{_WORD})*+)"
    r"|(?<![\w.-])(?P<call>__[a-z]\w++|[a-z]\w++(?:\.\w++)*+(?=\(\)))"
    r"|(?<![\w.-])(?P<identifier>[a-z][a-z\d]*+(?:_\w++|(?:-[a-z\d]++){0,5}+\.(?:py|js|ts|md|json|ya?ml|toml)\b)"
    r"(?:\.[a-z]\w++)*+)"
)
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b|(?<=s)['’](?!\w)", re.IGNORECASE)
_CONTRACTION = re.compile(r"['’](?:s|m|d|ll|re|ve)$")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_SYMBOL_RUN = re.compile(r"[^\w\x00-\x7f]{30,}")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_LETTERS = re.compile(r"[^\W\d]+")
_NEXT_WORD = re.compile(r" ([a-z]{1,20})\b")
_ORDINARY_ENDING = re.compile(r"\w{3}(?:ing|ed|ly|tions?|sions?|ments?|ness|ity|ities|ize|ful|ous|ive|able)$")
_NAME_PREFIXES = known.TITLES | {"the", "project"}
_LINKING_VERBS = {"is", "was", "has", "had", "and", "will", "works", "moved", "went", "uses", "owns", "runs"}


class Entity(msgspec.Struct, frozen=True):
    key: str
    name: str
    type: EntityType


class _Mention(NamedTuple):
    name: str
    type: EntityType


class _Setting(NamedTuple):
    """What surrounds a run of capitalised words."""

    before: str
    after: str
    opens_sentence: bool
    in_heading: bool
    addressed: bool


def entity_key(name: str) -> str:
    """The same key for "José", "JOSE'S" and "Dr. Jose", and for "Apollo" and "the Project Apollo"."""
    parts = _POSSESSIVE.sub("", _fold(name)).replace(".", " ").strip(" @`\"'?!,;:").split()
    start = 0
    while start < len(parts) - 1 and parts[start] in _NAME_PREFIXES:
        start += 1
    return " ".join(parts[start:])


def find_entities(text: str) -> list[Entity]:
    """One entity for each key, in order of first mention. Past the limit, the most mentioned are kept."""
    found: dict[str, Entity] = {}
    counts: Counter[str] = Counter()
    for name, entity_type in _mentions(_normalize("NFC", text)):
        if 1 < len(name) <= MAX_LENGTH and (key := entity_key(name)):
            counts[key] += 1
            # "thing" only means that nothing said otherwise, so a later mention may know better.
            if key not in found or (found[key].type == "thing" and entity_type != "thing"):
                found[key] = Entity(key, name, entity_type)
    if len(found) <= MAX_ENTITIES:
        return list(found.values())
    kept = set(sorted(found, key=lambda key: (-counts[key], found[key].type == "thing"))[:MAX_ENTITIES])
    return [entity for key, entity in found.items() if key in kept]


def _normalize(form: Literal["NFC", "NFKD"], text: str) -> str:
    # Normalising is quadratic in a run of combining marks, and no name holds a long one.
    return text if text.isascii() else unicodedata.normalize(form, _SYMBOL_RUN.sub(" ", text))


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", _normalize("NFKD", text).casefold()).translate(_STROKED)


def _mentions(text: str) -> Iterator[_Mention]:
    for match in _CANDIDATE.finditer(text):
        kind = match.lastgroup
        if kind == "run":
            if match[0].lower() not in FUNCTION_WORDS or match[0] == "US":
                yield from _names_in_run(match[0].split(" "), _setting(text, *match.span()))
        elif kind == "handle":
            yield _Mention(match[kind], "person")
        elif kind and kind != "ignored" and not _is_filler(match[kind]):
            setting = _setting(text, *match.span())
            yield _Mention(match[kind], "project" if _is_project(setting) else "thing")


def _setting(text: str, start: int, end: int) -> _Setting:
    line = text[max(0, start - 60) : start].rpartition("\n")[2]
    lead = line.rstrip(" \t*_\"“‘'([")
    opens = not lead or not (lead[-1].isalnum() or lead[-1] in ",;/&`")
    previous = _LETTERS.findall(lead[-24:])
    following = _NEXT_WORD.match(text, end)
    return _Setting(
        before=previous[-1].lower() if previous and not opens else "",
        after=following[1] if following else "",
        opens_sentence=opens,
        in_heading=line.startswith("#") or line.count("**") % 2 == 1,
        addressed=lead.endswith(",") and lead.count(",") == 1 and text[end : end + 1] in ("!", "?"),
    )


def _is_filler(word: str) -> bool:
    lower = word.lower()
    return word != "US" and (lower in FUNCTION_WORDS or lower in CALENDAR or lower.endswith(("n't", "n’t")))


def _is_ordinary(word: str) -> bool:
    lower = _fold(word)
    if lower in COMMON_WORDS or lower.removesuffix("s") in COMMON_WORDS or lower in _PARTICLES:
        return True
    return "-" in lower and lower.partition("-")[0] in COMMON_WORDS


def _is_distinctive(word: str) -> bool:
    """Whether a word is a name wherever it stands: a known one, or shaped like GitHub, AWS or S3."""
    lower = _fold(word)
    if lower in known.GIVEN_NAMES or lower in known.KNOWN_THINGS:
        return True
    if word.isupper() and word.isalpha():
        return 1 < len(word) <= 6 and not _is_ordinary(word)
    return not word.replace("-", "").isalpha() or not (word.istitle() or word.islower() or "-" in word)


def _names_in_run(words: list[str], setting: _Setting) -> Iterator[_Mention]:
    """Split a run such as "Hey Ana I'm" or "Ana's Toyota" where one name cannot go on."""
    name: list[str] = []
    for index, word in enumerate(words):
        bare = _CONTRACTION.sub("", word)
        surname_follows = bare.lower() in ("april", "june", "may") and index + 1 < len(words)
        filler = _is_filler(bare) and not (surname_follows and not _is_filler(words[index + 1]))
        if bare == "of" and name:
            filler = name[-1].lower() not in known.THING_PARTS and not _is_ordinary(name[-1])
        elif bare in _PARTICLES:
            filler = not name or (bare == "&" and _is_distinctive(name[-1]))
        if not filler:
            name.append(bare)
        last = index == len(words) - 1
        if filler or bare != word or last:
            here = setting if last and bare == word and not filler else setting._replace(after="")
            if name and (mention := _judge(name, here, possessive=bare != word and not filler)):
                yield mention
            name = []
            if not last:
                setting = setting._replace(before=bare.lower(), opens_sentence=False)


def _judge(words: list[str], setting: _Setting, *, possessive: bool) -> _Mention | None:
    first = _fold(words[0]).rstrip(".")
    if len(words) > 1 and first in known.TITLES:
        return _Mention(" ".join(words[1:]), "person")
    if len(words) > 1 and first == "project" and not _looks_ordinary(words[1]):
        return _Mention(" ".join(words[1:]), "project")
    if setting.opens_sentence and len(words) > 1 and _opens_by_chance(words):
        rest = setting._replace(before=first, opens_sentence=False)
        return _judge(words[1:], rest, possessive=possessive)
    while words and words[-1] in _PARTICLES:
        words = words[:-1]
    if not words or len(words) > _MAX_WORDS or first in known.TITLES:
        return None
    if setting.in_heading and (not _is_distinctive(words[0]) or any(map(_looks_ordinary, words))):
        # Headings and bold labels capitalise every word.
        words = [word for word in words if _is_distinctive(word)][:1]
    if not words or not _is_name(words, setting, possessive):
        return None
    return _Mention(" ".join(words), _type(words, setting))


def _looks_ordinary(word: str) -> bool:
    return _is_ordinary(word) or bool(_ORDINARY_ENDING.search(word))


def _opens_by_chance(words: list[str]) -> bool:
    """Whether the first word is capitalised only for its place, as in "Visited Paris"."""
    if _is_distinctive(words[0]) or words[0] in ("New", "Will", "Great"):
        return False
    return _looks_ordinary(words[0]) or _fold(words[0]) in known.PERSON_BEFORE or _is_distinctive(words[1])


def _is_name(words: list[str], setting: _Setting, possessive: bool) -> bool:
    if all(word.isupper() and word.isalpha() and not _is_distinctive(word) for word in words):
        return False
    if any(map(_is_distinctive, words)):
        return any(len(word.rstrip(".")) > 1 for word in words)
    if len(words) > 1:
        return not (setting.opens_sentence and all(map(_looks_ordinary, words)))
    if not setting.opens_sentence:
        return not _is_ordinary(words[0]) or (words[0] == "Will" and setting.before in known.PERSON_BEFORE)
    if _looks_ordinary(words[0]):
        return False
    acts = setting.after in known.PERSON_AFTER or setting.after in _LINKING_VERBS
    return possessive or (acts and not (setting.after == "and" and words[0].endswith("s")))


def _is_project(setting: _Setting) -> bool:
    return setting.before in known.PROJECT_WORDS or setting.after in known.PROJECT_AFTER


def _type(words: list[str], setting: _Setting) -> EntityType:
    folded = [_fold(word).rstrip(".") for word in words]
    if folded[0] in known.KNOWN_THINGS or not known.THING_PARTS.isdisjoint(folded):
        return "thing"
    if _is_project(setting):
        return "project"
    if folded[0] in known.GIVEN_NAMES:
        return "person"
    cued = setting.addressed or setting.before in known.PERSON_BEFORE or setting.after in known.PERSON_AFTER
    return "person" if cued and words[0].istitle() and words[0].isalpha() else "thing"
