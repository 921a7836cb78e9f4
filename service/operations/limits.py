"""Marks that a type carries, which tell `validation` how to treat what is sent for it.

A string that has neither a mark nor a `max_length` gets the limit of a message, so no field is unbounded by accident.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Meta

from service.settings import Settings

# Prose is mended if it holds broken characters. Any other string names something, and mending could change what.
PROSE = Meta(extra={"prose": True})
# Base64 is long, and is checked when it is decoded.
BASE64 = Meta(extra={"base64": True, "limit": None})
# The caller's own JSON, limited in depth and in bytes.
OWN_JSON = Meta(extra={"own_json": True})
# For a document's text, which only the size of the request bounds.
ANY_LENGTH = Meta(extra={"limit": None})


class Bound(NamedTuple):
    # The kind of JSON value that it measures. A value of another kind is refused for that instead.
    of: type
    most: Callable[[Settings], int]
    unit: str


MESSAGE_LENGTH = Bound(str, lambda settings: settings.max_message_chars, "characters")
QUERY_LENGTH = Bound(str, lambda settings: settings.max_query_chars, "characters")
MESSAGE_COUNT = Bound(list, lambda settings: settings.max_messages, "messages")
RESULT_COUNT = Bound(int, lambda settings: settings.max_limit, "results")


def up_to(bound: Bound) -> Meta:
    """Bounds a string's or a list's length, or a number, by a setting of the server."""
    return Meta(extra={"limit": bound})


@dataclass(frozen=True, slots=True)
class Rules:
    """The marks of one type, and of the types within it."""

    limit: Bound | None = MESSAGE_LENGTH
    prose: bool = False
    base64: bool = False
    own_json: bool = False
    fields: Mapping[str, "Rules"] = field(default_factory=dict)
    items: "Rules | None" = None


UNMARKED = Rules()


@cache
def rules_of(kind: type) -> Rules:
    return _rules(msgspec.inspect.type_info(kind), UNMARKED)


def _rules(kind: msgspec.inspect.Type, found: Rules) -> Rules:
    match kind:
        case msgspec.inspect.Metadata():
            return _rules(kind.type, replace(found, **kind.extra or {}))
        case msgspec.inspect.UnionType():
            for option in kind.types:
                found = _rules(option, found)
            return found
        case msgspec.inspect.StrType(max_length=int()):
            return replace(found, limit=None)
        case msgspec.inspect.CollectionType():
            return replace(found, items=_rules(kind.item_type, UNMARKED))
        case msgspec.inspect.StructType():
            return replace(found, fields={part.encode_name: _rules(part.type, UNMARKED) for part in kind.fields})
    return found
