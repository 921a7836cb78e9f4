"""From what a caller sent to checked arguments, or to an error that names the field and the fix."""

import difflib
import math
import re
from collections.abc import Mapping, Sequence, Sized
from typing import Any, TypeVar

import msgspec

from service.operations.arguments import PATTERN_MEANINGS, Arguments
from service.operations.limits import UNMARKED, Rules, rules_of
from service.settings import Settings
from tenants.errors import Invalid

A = TypeVar("A", bound=Arguments)

# Postgres cannot store a NUL, and half a surrogate pair is not text at all.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_DEEPEST_ARGUMENTS = 6
_DEEPEST_FOREIGN_JSON = 64
# The caller's own ids, which are often the keys of its database.
_MAY_BE_INTEGERS = ("user_id", "conversation_id", "agent_id")
_OUT_OF_BOUNDS = re.compile(r"Expected `(?P<kind>\w+)`(?: of length)? (?P<sign>[<>]=?) (?P<bound>\S+)")
_COMPARISONS = {">=": "at least", "<=": "at most", ">": "above", "<": "below"}
_UNITS = {"array": "item", "object": "key", "str": "character"}


def parse_arguments(sent: Mapping[str, Any], kind: type[A], settings: Settings) -> A:
    cleaned = _clean(sent, rules_of(kind), "", settings, 0)
    cleaned |= {name: str(cleaned[name]) for name in _MAY_BE_INTEGERS if type(cleaned.get(name)) is int}
    try:
        return msgspec.convert(cleaned, kind)
    except msgspec.ValidationError as error:
        raise Invalid(_explain(str(error), kind)) from None


def mend(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def unknown_field(name: str, where: str, known: Sequence[str]) -> Invalid:
    return Invalid(f"Unknown field `{name[:100]}` in `{where}`.{_guess(name, known) or ' Remove it.'}")


def _guess(name: str, known: Sequence[str]) -> str:
    return "".join(f" Did you mean `{meant}`?" for meant in difflib.get_close_matches(name[:100], known, 1))


def _clean(value: Any, rules: Rules, where: str, settings: Settings, depth: int) -> Any:
    if rules.own_json:
        cleaned = _clean_json(value, where, settings.max_metadata_depth)
        _check_size(where, len(msgspec.json.encode(cleaned)), settings.max_metadata_bytes, "bytes")
        return cleaned
    if rules.foreign_json:
        return _clean_json(value, where, _DEEPEST_FOREIGN_JSON)
    if rules.limit is not None and isinstance(value, rules.limit.of):
        size: Any = len(value) if isinstance(value, Sized) else value
        _check_size(where, size, rules.limit.most(settings), rules.limit.unit)
    if isinstance(value, str):
        if rules.prose:
            return mend(value)
        if not rules.base64 and _UNSTORABLE.search(value):
            raise Invalid(f"`{where}` holds a NUL or a broken character. Remove it.")
        return value
    if depth > _DEEPEST_ARGUMENTS:
        raise Invalid(f"`{where}` is nested more deeply than any argument.")
    if isinstance(value, list):
        each = rules.items or UNMARKED
        return [_clean(item, each, f"{where}[{at}]", settings, depth + 1) for at, item in enumerate(value)]
    if isinstance(value, Mapping):
        prefix = f"{where}." if where else ""
        return {
            mend(key): _clean(item, rules.fields.get(key, UNMARKED), prefix + mend(key), settings, depth + 1)
            for key, item in value.items()
        }
    return _finite(value, where)


def _clean_json(whole: Any, where: str, deepest: int) -> Any:
    def clean(value: Any, depth: int) -> Any:
        if isinstance(value, dict | list):
            _check_size(where, depth, deepest, "levels of nesting")
            if isinstance(value, list):
                return [clean(item, depth + 1) for item in value]
            if any(_UNSTORABLE.search(key) for key in value):
                raise Invalid(f"A key of `{where}` holds a NUL or a broken character. Remove it.")
            return {key: clean(item, depth + 1) for key, item in value.items()}
        return mend(value) if isinstance(value, str) else _finite(value, where)

    return clean(whole, 1)


def _finite(value: Any, where: str) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise Invalid(f"`{where}` holds {value}, which is not a JSON number.")
    return value


def _check_size(where: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise Invalid(f"`{where}` is over the limit of {most} {unit}: it has {size}.", "limit_exceeded")


def _explain(message: str, kind: type[Arguments]) -> str:
    problem, _, place = message.rpartition(" - at `$") if " - at `$" in message else (message, "", "")
    where = place.rstrip("`").lstrip(".")
    inside = f" in `{where}`" if where else ""
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        unknown = f"Unknown field `{found[1][:100]}`{inside}."
        if where:
            return f"{unknown} Remove it."
        meant = _guess(found[1], kind.__struct_fields__)
        return f"{unknown}{meant} The fields are: {', '.join(kind.__struct_fields__) or 'none'}."
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"`{found[1]}` is required{inside}."
    for pattern, meaning in PATTERN_MEANINGS.items():
        if problem.endswith(repr(pattern)):
            return f"`{where}` {meaning}."
    if found := _OUT_OF_BOUNDS.fullmatch(problem):
        amount = f"{_COMPARISONS[found['sign']]} {found['bound']}"
        if (unit := _UNITS.get(found["kind"])) is None:
            return f"`{where}` must be {amount}."
        return f"`{where}` must have {amount} {unit}{'' if found['bound'] == '1' else 's'}."
    if problem.startswith("Invalid enum value"):
        return f"`{where}` must be one of: {', '.join(_choices(kind, where))}."
    return f"`{where}` is not valid. {problem[:200]}."


def _choices(kind: type, where: str) -> list[str]:
    """The values allowed at a path such as `messages[0].role`."""
    found = msgspec.inspect.type_info(kind)
    for name in re.findall(r"[a-z_]+", where):
        assert isinstance(found, msgspec.inspect.StructType)
        found = next(field.type for field in found.fields if field.encode_name == name)
        while inner := getattr(found, "type", None) or getattr(found, "item_type", None) or _first_option(found):
            found = inner
    return [str(value) for value in getattr(found, "values", ())]


def _first_option(found: msgspec.inspect.Type) -> msgspec.inspect.Type | None:
    return found.types[0] if isinstance(found, msgspec.inspect.UnionType) else None
