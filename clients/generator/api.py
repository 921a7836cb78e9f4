"""What the clients need to know of the OpenAPI document, whatever their language."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml

Schema = dict[str, Any]

NOTICE = "Written by `python -m clients.generator`. Do not edit."
# The SDKs' own types for a message are not the API's, though their values are.
ANY_SDKS = "Message"
_JSON = "application/json"


@dataclass(frozen=True)
class Field:
    name: str
    schema: Schema
    required: bool


@dataclass(frozen=True)
class Shape:
    """A named object. With a `base`, `fields` are those that it adds or narrows."""

    name: str
    description: str
    fields: list[Field]
    base: str | None = None


@dataclass(frozen=True)
class Paging:
    items: str
    item: Schema
    # The argument that takes the result's `next_<position>`.
    position: str


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    verb: str
    path: str
    # Path, query and body together.
    arguments: Shape
    # Where the arguments go: "json", "query", or "lines", which is the query with JSON Lines as the body.
    sends: str
    # "keyed" with an idempotency key, "safe" as it is, or "unsafe".
    repeat: str
    # None for JSON Lines.
    result: str | None
    paging: Paging | None


@dataclass(frozen=True)
class Api:
    methods: list[Method]
    inputs: list[Shape]
    outputs: list[Shape]


def read_api(specification: str) -> Api:
    document = yaml.load(specification, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    shapes = {name: _shape(name, schema) for name, schema in document["components"]["schemas"].items()}
    methods = [
        _method(verb, path, entry, shapes) for path, verbs in document["paths"].items() for verb, entry in verbs.items()
    ]
    inputs = _with_parts([method.arguments for method in methods], shapes)
    outputs = _with_parts([shapes[method.result] for method in methods if method.result], shapes)
    if both := {shape.name for shape in inputs} & {shape.name for shape in outputs}:
        raise ValueError(f"Use one struct for arguments and another for results, in place of: {', '.join(both)}.")
    return Api(methods, inputs, outputs)


def name_of(schema: Schema) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def options_of(schema: Schema) -> list[Schema]:
    """The members of a union, or the schema alone."""
    if isinstance(schema.get("type"), list):
        return [{"type": kind} if kind == "null" else schema | {"type": kind} for kind in schema["type"]]
    options = schema.get("anyOf") or schema.get("oneOf")
    return [inner for option in options for inner in options_of(option)] if options else [schema]


def wrapped(text: str, width: int) -> list[str]:
    return "\n\n".join(textwrap.fill(part, width, break_on_hyphens=False) for part in text.split("\n\n")).splitlines()


def _shape(name: str, schema: Schema) -> Shape:
    base = None
    if "allOf" in schema:
        first, *rest = schema["allOf"]
        base, schema = name_of(first), rest[0] if rest else {}
    required = schema.get("required", ())
    fields = [Field(field, part, field in required) for field, part in schema.get("properties", {}).items()]
    return Shape(name, schema.get("description", ""), fields, base)


def _method(verb: str, path: str, entry: Schema, shapes: dict[str, Shape]) -> Method:
    fields = [
        Field(one["name"], one.get("schema") or one["content"][_JSON]["schema"], one["required"])
        for one in entry["parameters"]
        if "$ref" not in one and (one["in"], one["name"]) != ("path", "tenant")
    ]
    body = entry.get("requestBody", {}).get("content", {})
    if _JSON in body:
        fields += shapes[name_of(body[_JSON]["schema"])].fields
    names = {field.name for field in fields}
    reply = entry["responses"]["200"]["content"]
    result = name_of(reply[_JSON]["schema"]) if _JSON in reply else None
    return Method(
        name=entry["operationId"],
        description=entry["description"],
        verb=verb.upper(),
        path=path,
        arguments=Shape(entry["operationId"].title().replace("_", "") + "Arguments", "", fields),
        sends="json" if _JSON in body else "lines" if body else "query",
        repeat="keyed" if "idempotency_key" in names else "safe" if entry["x-idempotent"] else "unsafe",
        result=result,
        paging=_paging(names, shapes[result]) if result else None,
    )


def _paging(arguments: set[str], result: Shape) -> Paging | None:
    """A page declares its items just before where the next page starts."""
    for items, following in pairwise(result.fields):
        position = following.name.removeprefix("next_")
        if position != following.name and position in arguments and "items" in items.schema:
            return Paging(items.name, items.schema["items"], position)
    if "cursor" in arguments:
        raise ValueError(f"In {result.name}, declare the list of items just before `next_cursor`.")
    return None


def _with_parts(roots: list[Shape], shapes: dict[str, Shape]) -> list[Shape]:
    """Each shape after those that it refers to."""
    ordered: dict[str, Shape] = {}

    def visit(shape: Shape) -> None:
        if shape.name not in ordered:
            parts = [name for field in shape.fields for name in _names_in(field.schema)]
            for name in [shape.base, *parts] if shape.base else parts:
                visit(shapes[name])
            ordered[shape.name] = shape

    for root in roots:
        visit(root)
    return list(ordered.values())


def _names_in(schema: Schema) -> Iterator[str]:
    for option in options_of(schema):
        if "$ref" in option:
            yield name_of(option)
        for key in ("items", "additionalProperties"):
            if isinstance(option.get(key), dict):
                yield from _names_in(option[key])
