"""Reading arguments as models write them: with JSON inside strings, and with something in every optional one."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from service.doors.requests import decode_json
from service.doors.schemas import REST_ONLY, Schema, flat_schema, types_of
from service.operations.declaration import Operation
from tenants.errors import Invalid, Problem

_KINDS = {"array": (list,), "object": (dict,), "boolean": (bool,), "integer": (int, float), "number": (int, float)}
# `decode_json` bounds each text. Once the texts together may have held this many values, no more are read.
_MOST_VALUES = 500_000


def read_tool_arguments(
    operation: Operation, sent: Mapping[str, Any], *, null_may_clear: bool
) -> tuple[dict[str, Any], list[str]]:
    """The arguments as REST would have them, and warnings. What cannot be read is left for validation to refuse."""
    if REST_ONLY in sent:
        raise Invalid(f"`{REST_ONLY}` is available by REST only. Name one user.")
    schema = _schema_of(operation)
    arguments = _Reader().read(dict(sent), schema, "")
    optional = {name: part for name, part in schema["properties"].items() if name not in schema["required"]}
    nulls = {name: optional[name] for name, value in sent.items() if value is None and name in optional}
    # A program sends null only where it is declared, and then it clears a field. A model sends it everywhere.
    if null_may_clear and all("null" in types_of(part) for part in nulls.values()):
        arguments |= dict.fromkeys(nulls)
    empty = [name for name, value in arguments.items() if operation.read_only and name in optional and _is_empty(value)]
    warnings = [f"Ignored, because empty: {', '.join(f'`{name}`' for name in empty)}."] if empty else []
    return {name: value for name, value in arguments.items() if name not in empty}, warnings


@cache
def _schema_of(operation: Operation) -> Schema:
    return flat_schema(operation.input)


def _is_empty(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value in ([], {})


class _Reader:
    def __init__(self) -> None:
        self._values = 0

    def read(self, value: Any, schema: Schema, where: str) -> Any:
        types = types_of(schema)
        if isinstance(value, str) and types and "string" not in types:
            value = self._decoded(value, types, where)
        options = schema.get("anyOf", [schema])
        if isinstance(value, float) and value.is_integer() and "integer" in types:
            # Gemini has no other kind of number.
            return int(value)
        if isinstance(value, list):
            each: Schema = next((option["items"] for option in options if "items" in option), {})
            if types_of(each) - {"string"}:
                return [self.read(item, each, f"{where}[{at}]") for at, item in enumerate(value)]
        if isinstance(value, dict):
            for option in options:
                if "properties" in option:
                    return self._fields(value, option, f"{where}." if where else "")
        return value

    def _fields(self, fields: dict[str, Any], schema: Schema, prefix: str) -> dict[str, Any]:
        known, required = schema["properties"], schema.get("required", ())
        read = {name: self.read(value, known.get(name, {}), prefix + name) for name, value in fields.items()}
        return {
            name: value for name, value in read.items() if value is not None or name in required or name not in known
        }

    def _decoded(self, text: str, types: set[str], where: str) -> Any:
        if self._values > _MOST_VALUES:
            raise Problem(413, "body_too_large", "The arguments hold too much JSON as text. Send less in one call.")
        self._values += sum(map(text.count, "[{,:"))
        try:
            value = decode_json(text.lower() if "boolean" in types else text, f"`{where}`")
        except Invalid:
            return text
        return value if value is None or any(type(value) in _KINDS.get(kind, ()) for kind in types) else text
