"""Between Python's values and JSON."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any, Protocol, get_args, get_origin, get_type_hints
from uuid import UUID


class SdkObject(Protocol):
    """A pydantic model, as the SDKs of OpenAI, Anthropic, Gemini and LangChain make messages."""

    def model_dump(self) -> dict[str, Any]: ...


def to_json(value: object) -> str:
    return json.dumps(value, default=plain, separators=(",", ":"), allow_nan=False)


def plain(value: Any) -> Any:
    """What JSON takes in place of a value that it has no form for."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"Memhold cannot be sent a value of type {type(value).__name__}.")


def load(kind: Any, value: Any) -> Any:
    """Fields that a newer server has added are left out."""
    if not isinstance(value, dict | list):
        return value
    if dataclasses.is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        return kind(**{name: load(hint, value[name]) for name, hint in _fields(kind).items() if name in value})
    origin, parts = get_origin(kind), get_args(kind)
    if origin is list and isinstance(value, list):
        return [load(parts[0], item) for item in value]
    if origin is dict and isinstance(value, dict):
        return {name: load(parts[1], item) for name, item in value.items()}
    # Of a union, the member that is no scalar.
    members = [part for part in parts if dataclasses.is_dataclass(part) or get_origin(part) is type(value)]
    return load(members[0], value) if members else value


@cache
def _fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
