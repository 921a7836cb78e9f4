"""Arguments from a URL's query, where everything is text and the operation's schema says what is meant."""

from functools import cache
from typing import Any
from urllib.parse import parse_qs

import msgspec

from service.doors.requests import decode_json
from service.doors.schemas import flat_schema, types_of
from tenants.errors import Invalid


def query_values(query_string: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(query_string.decode(), keep_blank_values=True, errors="strict", max_num_fields=2000)
    except ValueError:
        raise Invalid("The query string is not percent-encoded UTF-8, or has too many parameters.") from None


def typed_arguments(values: dict[str, list[str]], kind: type) -> dict[str, Any]:
    """A list is a repeated parameter, and an object is JSON."""
    types = _types_by_field(kind)
    return {name: _typed(name, texts, types.get(name, set())) for name, texts in values.items()}


@cache
def _types_by_field(kind: type) -> dict[str, set[str]]:
    return {name: types_of(schema) for name, schema in flat_schema(kind)["properties"].items()}


def _typed(name: str, texts: list[str], types: set[str]) -> Any:
    if "array" in types:
        return texts
    if len(texts) > 1:
        raise Invalid(f"`{name}` was given more than once. Give it once.")
    if "string" in types or not types:
        return texts[0]
    if "object" in types:
        return decode_json(texts[0], f"`{name}`")
    try:
        return msgspec.convert(texts[0], bool if "boolean" in types else int | float, strict=False)
    except msgspec.ValidationError:
        # Left as text, so that the usual check words the error.
        return texts[0]
