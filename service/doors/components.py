"""The named schemas of the OpenAPI document, in forms that code generators give usable types from."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec.structs import fields

from service.doors.schemas import Schema, each_schema, schemas_of, structs_of
from service.operations.declaration import Download, Operation
from service.operations.replies import envelope_of, shown_without_read

_SCHEMAS = "#/components/schemas/"


def reference(name: str) -> Schema:
    return {"$ref": _SCHEMAS + name}


class Components:
    """An operation's own schemas are named after it. What they hold is named after its struct."""

    def __init__(self, operations: list[Operation], *others: type) -> None:
        inputs = [operation.input for operation in operations]
        envelopes = [envelope for operation in operations if (envelope := envelope_of(operation))]
        outputs = [*(operation.output for operation in operations if operation.output is not Download), *envelopes]
        _, definitions = schemas_of([*inputs, *outputs, *others], _SCHEMAS + "{name}")
        self._as_declared = definitions
        self._nested = set(_references(definitions))
        self._schemas = {name: plain(schema) for name, schema in definitions.items()}
        # What is left of a result for a credential without `read`.
        self._partial: dict[str, Schema] = {}
        for struct in structs_of(outputs) - structs_of(inputs):
            schema, declared = self._schemas[struct.__name__], definitions[struct.__name__]["properties"]
            omits = struct.__struct_config__.omit_defaults
            always = {
                field.encode_name
                for field in fields(struct)
                if field.required or (not omits and "default" in declared[field.encode_name])
            }
            if shown_without_read(struct) is not None:
                self._partial[struct.__name__] = schema
            self._schemas[struct.__name__] = schema | {"required": [name for name in declared if name in always]}

    def arguments(self, operation: Operation) -> Schema:
        return self._as_declared[operation.input.__name__]

    def request(self, operation: Operation, body: Schema, ending: str = "Request") -> Schema:
        body = plain(body)
        for name, field in body["properties"].items():
            # Items that no struct declares, as those of `messages`, are named after their field.
            if "properties" in field.get("items", {}):
                field["items"] = self._add(_title(name.removesuffix("s")), field["items"])
        return self._add(_title(operation.name) + ending, body)

    def response(self, operation: Operation) -> Schema:
        name, envelope = operation.output.__name__, envelope_of(operation)
        kept = name if operation.need == "read" else self._without_read(name)
        own = self._schemas[kept]
        added = self._schemas[envelope.__name__] if envelope else {"properties": {}, "required": []}
        if name in self._nested:
            # So that a generated response is also a `Memory`, say.
            rest = [{key: value for key, value in added.items() if key != "description"}] if envelope else []
            schema: Schema = {"allOf": [reference(kept), *rest]}
        else:
            required = list(dict.fromkeys([*own["required"], *added["required"]]))
            schema = own | {"properties": added["properties"] | own["properties"], "required": required}
        return self._add(_title(operation.name) + "Response", schema)

    def used_by(self, document: object) -> dict[str, Schema]:
        used: set[str] = set()
        found = set(_references(document))
        while new := found - used:
            used |= new
            found = set(_references([self._schemas[name] for name in new]))
        return {name: self._schemas[name] for name in sorted(used)}

    def _without_read(self, name: str) -> str:
        def swap(schema: Schema) -> Schema:
            if "$ref" not in schema:
                return schema
            return schema | reference(self._without_read(schema["$ref"].removeprefix(_SCHEMAS)))

        schema = each_schema(self._partial.get(name, self._schemas[name]), swap)
        if schema == self._schemas[name]:
            return name
        self._add(f"Partial{name}", schema)
        return f"Partial{name}"

    def _add(self, name: str, schema: Schema) -> Schema:
        if self._schemas.setdefault(name, schema) != schema:
            raise ValueError(f"The document needs the name {name}. Rename that struct.")
        return reference(name)


def plain(schema: Schema) -> Schema:
    return each_schema(schema, _plain)


def _plain(schema: Schema) -> Schema:
    schema = dict(schema)
    match schema.get("anyOf"):
        case [only]:
            del schema["anyOf"]
            schema = only | schema
        # Generators make a class of each option that has constraints, but not of a type that may be null.
        case [{"type": str(kind)} as only, {"type": "null"}] if "enum" not in only:
            del schema["anyOf"]
            schema = only | schema | {"type": [kind, "null"]}
    # A generator looks for a field's description beside its options, and not within one.
    for option in schema.get("anyOf", ()):
        if "description" in option:
            schema.setdefault("description", option.pop("description"))
    # Generators take a field with a default to be always there, and would make callers pass it.
    if (default := schema.pop("default", None)) is not None:
        schema["description"] = f"{schema.get('description', '')} Default: `{json.dumps(default)}`.".strip()
    if "pattern" in schema:
        # Only Python's `$` needs this, and some languages have no lookahead.
        schema["pattern"] = schema["pattern"].replace(r"$(?!\n)", "$")
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema = {"type": "string"} | schema
    if schema.get("type") == "object" and "properties" not in schema:
        schema.setdefault("additionalProperties", True)
    return schema


def _title(name: str) -> str:
    return name.title().replace("_", "")


def _references(value: Any) -> Iterator[str]:
    """The name of every schema that a part of the document refers to."""
    if isinstance(value, dict):
        if str(value.get("$ref")).startswith(_SCHEMAS):
            yield value["$ref"].removeprefix(_SCHEMAS)
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _references(part)
