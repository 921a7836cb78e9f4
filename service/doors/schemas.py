"""JSON Schema for an operation's input and output, as OpenAPI and MCP each want it."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from service.operations.declaration import Operation
from service.operations.replies import envelope_of, shown_without_read

Schema = dict[str, Any]

# `all_users` is a REST matter: an agent works for one user.
REST_ONLY = "all_users"


def schemas_of(kinds: list[type], ref_template: str) -> tuple[list[Schema], dict[str, Schema]]:
    """A reference to each kind, and the definitions that they need."""
    references, definitions = msgspec.json.schema_components(kinds, ref_template=ref_template)
    for struct in structs_of(kinds):
        definition = definitions[struct.__name__]
        del definition["title"]
        if "description" in definition:
            definition["description"] = " ".join(definition["description"].split())
        if (shown := shown_without_read(struct)) is not None:
            definition["required"] = list(shown)
    return list(references), definitions


def flat_schema(kind: type) -> Schema:
    """With no references, which several MCP clients mishandle."""
    (reference,), definitions = schemas_of([kind], "{name}")

    def inline(schema: Schema) -> Schema:
        rest = {key: value for key, value in schema.items() if key != "$ref"}
        return each_schema(definitions[schema["$ref"]], inline) | rest if "$ref" in schema else schema

    return each_schema(reference, inline)


def reply_schema(operation: Operation, own: Schema) -> Schema:
    """`own` is the schema of the handler's result, to which the envelope's fields are added."""
    envelope = envelope_of(operation)
    if envelope is None:
        return own
    added = flat_schema(envelope)
    required = list(dict.fromkeys([*own.get("required", ()), *added["required"]]))
    return own | {"properties": added["properties"] | own["properties"], "required": required}


def tool_input_schema(operation: Operation) -> Schema:
    """Kept plain for models: an optional argument is simply not required, and patterns are left to the server."""

    def simplify(schema: Schema) -> Schema:
        schema = {key: value for key, value in schema.items() if key != "pattern"}
        if schema.get("default", ...) is None:
            del schema["default"]
            schema["anyOf"] = [option for option in schema["anyOf"] if option != {"type": "null"}]
            if len(schema["anyOf"]) == 1:
                schema = schema.pop("anyOf")[0] | schema
        return {"type": "string"} | schema if "enum" in schema else schema

    schema = each_schema(flat_schema(operation.input), simplify)
    schema["properties"].pop(REST_ONLY, None)
    return schema


def types_of(schema: Schema) -> set[str]:
    own = {schema["type"]} if "type" in schema else {"string"} if "enum" in schema else set()
    return own.union(*map(types_of, schema.get("anyOf", ())))


def each_schema(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """Apply `change` to every schema within, innermost first."""
    inner: Schema = {}
    if "properties" in schema:
        inner["properties"] = {name: each_schema(part, change) for name, part in schema["properties"].items()}
    if "anyOf" in schema:
        inner["anyOf"] = [each_schema(option, change) for option in schema["anyOf"]]
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            inner[key] = each_schema(schema[key], change)
    return change(schema | inner)


def structs_of(kinds: list[type]) -> set[type[msgspec.Struct]]:
    """The kinds, and every struct within them."""
    seen: set[type] = set()
    return {found for kind in kinds for found in _structs_in(msgspec.inspect.type_info(kind), seen)}


def _structs_in(info: msgspec.inspect.Type, seen: set[type]) -> Iterator[type[msgspec.Struct]]:
    inner: list[msgspec.inspect.Type] = list(getattr(info, "types", ()))
    inner += [getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name)]
    if isinstance(info, msgspec.inspect.StructType) and info.cls not in seen:
        seen.add(info.cls)
        yield info.cls
        inner += [field.type for field in info.fields]
    for part in inner:
        yield from _structs_in(part, seen)
