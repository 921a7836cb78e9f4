"""Arguments become TypedDicts, results dataclasses, and each operation a method of both clients."""

import json
import keyword

from clients.generator.api import ANY_SDKS, NOTICE, Api, Method, Schema, Shape, name_of, options_of, wrapped

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_TYPES = '''"""{notice}"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Required, TypedDict

from memhold_client.encoding import SdkObject
'''
_ROUTES = '''"""{notice}"""

from memhold_client.calls import Route

'''
_METHODS = '''"""{notice}"""

from collections.abc import {Async}Iterator
from typing import Unpack

from memhold_client.generated import routes, types
from memhold_client.transport import {Async}Lines, {Async}Transport


class {Async}Iterators:
    """Each paged operation, as its items over all pages."""

    def __init__(self, transport: {Async}Transport) -> None:
        self._transport = transport
{iterators}

class {Async}Methods({Async}Transport):
    @property
    def iterate(self) -> {Async}Iterators:
        """The paged operations again, each giving its items over all pages."""
        return {Async}Iterators(self)
{methods}'''


def files(api: Api) -> dict[str, str]:
    classes = [*map(_typed_dict, api.inputs), *map(_dataclass, api.outputs)]
    return {
        "__init__.py": f'"""{NOTICE}"""\n',
        "types.py": "\n\n".join([_TYPES.format(notice=NOTICE), *classes]),
        "routes.py": _ROUTES.format(notice=NOTICE) + "".join(map(_route, api.methods)),
        "methods.py": _methods(api, ""),
        "async_methods.py": _methods(api, "Async"),
    }


def _type(schema: Schema, sent: bool, prefix: str = "") -> str:
    def one(option: Schema) -> str:
        if "$ref" in option:
            name = name_of(option)
            return f"{name} | Mapping[str, Any] | SdkObject" if sent and name == ANY_SDKS else prefix + name
        if "enum" in option:
            return f"Literal[{', '.join(json.dumps(value) for value in option['enum'])}]"
        if option.get("type") == "array":
            item = _type(option.get("items", {}), sent, prefix)
            # A string is a Sequence[str], and `tags="a"` should not pass.
            return f"Sequence[{item}]" if sent and item != "str" else f"list[{item}]"
        if option.get("type") == "object":
            values = option.get("additionalProperties")
            value = _type(values if isinstance(values, dict) else {}, sent, prefix)
            return f"{'Mapping' if sent else 'dict'}[str, {value}]"
        return _SCALARS[option["type"]] if "type" in option else "Any"

    return " | ".join(dict.fromkeys(map(one, options_of(schema))))


def _docstring(text: str, indent: str) -> list[str]:
    lines = wrapped(text.replace("\\", "\\\\").replace('"', "'"), 114 - len(indent))
    if len(lines) > 1:
        return [line and indent + line for line in ['"""' + lines[0], *lines[1:], '"""']]
    return [f'{indent}"""{line}"""' for line in lines]


def _class(head: str, shape: Shape, declarations: list[str]) -> str:
    lines = _docstring(shape.description, "    ")
    for field, declaration in zip(shape.fields, declarations, strict=True):
        if keyword.iskeyword(field.name):
            raise ValueError(f"`{field.name}` in {shape.name} is a keyword of Python. Rename it.")
        lines += [f"    {field.name}: {declaration}", *_docstring(field.schema.get("description", ""), "    ")]
    return "\n".join([head, *(lines or ["    pass"])]) + "\n"


def _typed_dict(shape: Shape) -> str:
    kinds = [("Required[{}]" if field.required else "{}").format(_type(field.schema, True)) for field in shape.fields]
    return _class(f"class {shape.name}(TypedDict, total=False):", shape, kinds)


def _dataclass(shape: Shape) -> str:
    kinds = [
        _type(field.schema, False)
        if field.required
        else _type(field.schema, False).removesuffix(" | None") + " | None = None"
        for field in shape.fields
    ]
    base = f"({shape.base})" if shape.base else ""
    return _class(f"@dataclass(kw_only=True)\nclass {shape.name}{base}:", shape, kinds)


def _route(method: Method) -> str:
    values = (method.verb, method.path, method.sends, method.repeat)
    return f"{method.name.upper()} = Route({', '.join(map(json.dumps, values))})\n"


def _methods(api: Api, flavour: str) -> str:
    iterators = "".join(_iterator(method, flavour) for method in api.methods)
    methods = "".join(_method(method, flavour) for method in api.methods)
    return _METHODS.format(notice=NOTICE, Async=flavour, iterators=iterators, methods=methods)


def _method(method: Method, flavour: str) -> str:
    route = f"routes.{method.name.upper()}"
    if method.result is None:
        return _function("def", method, "", f"{flavour}Iterator[bytes]", f"self._download({route}, arguments)")
    before, lines = (f"lines: {flavour}Lines, /, ", ", lines") if method.sends == "lines" else ("", "")
    call = f"{'await ' * bool(flavour)}self._call({route}, arguments, types.{method.result}{lines})"
    return _function("async def" if flavour else "def", method, before, f"types.{method.result}", call)


def _iterator(method: Method, flavour: str) -> str:
    if (paging := method.paging) is None:
        return ""
    given = f'routes.{method.name.upper()}, arguments, types.{method.result}, "{paging.items}", "{paging.position}"'
    returns = f"{flavour}Iterator[{_type(paging.item, False, 'types.')}]"
    return _function("def", method, "", returns, f"self._transport._items({given})")


def _function(opening: str, method: Method, before: str, returns: str, value: str) -> str:
    arguments = f"self, {before}**arguments: Unpack[types.{method.arguments.name}]"
    head = f"    {opening} {method.name}({arguments if method.arguments.fields else 'self'}) -> {returns}:"
    if not method.arguments.fields:
        value = value.replace(", arguments", ", {}")
    return "\n".join(["", head, *_docstring(method.description, " " * 8), f"        return {value}", ""])
