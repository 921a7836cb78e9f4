"""Marks that a type carries, which tell `validation` how to treat what is sent for it.

A string that has neither a mark nor a `max_length` gets a default limit, so no field is unbounded by accident.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from msgspec import Meta

from service.settings import Settings

# Prose is mended if it holds broken characters. Any other string names something, and mending could change what.
PROSE = Meta(extra={"prose": True})
# Redaction passes over it: it is never stored, or the handler redacts what it reads from it.
AS_SENT = Meta(extra={"as_sent": True})
# Base64 is long, and is checked when it is decoded.
BASE64 = Meta(extra={"base64": True, "limit": None})
# The caller's own JSON, limited in depth and in bytes.
OWN_JSON = Meta(extra={"own_json": True})
# JSON in another program's shapes, which the handler reads. Only its depth is limited.
FOREIGN_JSON = Meta(extra={"foreign_json": True})
# For a document's text, which only the size of the request bounds.
ANY_LENGTH = Meta(extra={"limit": None})


@dataclass(frozen=True, slots=True)
class Bound:
    # The kind of JSON value that it measures. A value of another kind is refused for that instead.
    of: type
    most: Callable[[Settings], int]
    unit: str


_DEFAULT_LENGTH = Bound(str, lambda _: 10_000, "characters")
MESSAGE_LENGTH = Bound(str, lambda settings: settings.max_message_chars, "characters")
QUERY_LENGTH = Bound(str, lambda settings: settings.max_query_chars, "characters")
MESSAGE_COUNT = Bound(list, lambda settings: settings.max_messages, "messages")
RESULT_COUNT = Bound(int, lambda settings: settings.max_limit, "results")


def up_to(bound: Bound) -> Meta:
    """Bounds a string's or a list's length, or a number, by a setting of the server. The outermost one counts."""
    return Meta(extra={"limit": bound})


@dataclass(frozen=True, slots=True)
class Rules:
    """The marks of one type, and of the types within it."""

    limit: Bound | None = None
    prose: bool = False
    as_sent: bool = False
    base64: bool = False
    own_json: bool = False
    foreign_json: bool = False
    fields: Mapping[str, "Rules"] = field(default_factory=dict)
    items: "Rules | None" = None


UNMARKED = Rules()


@cache
def rules_of(kind: type) -> Rules:
    return Rules(**_marks(msgspec.inspect.type_info(kind)))


def _marks(kind: msgspec.inspect.Type) -> dict[str, Any]:
    match kind:
        case msgspec.inspect.Metadata():
            return _marks(kind.type) | (kind.extra or {})
        case msgspec.inspect.UnionType():
            return {name: mark for option in kind.types for name, mark in _marks(option).items()}
        case msgspec.inspect.StrType(max_length=None):
            return {"limit": _DEFAULT_LENGTH}
        case msgspec.inspect.CollectionType():
            return {"items": Rules(**_marks(kind.item_type))}
        case msgspec.inspect.StructType():
            return {"fields": {part.encode_name: Rules(**_marks(part.type)) for part in kind.fields}}
    return {}
