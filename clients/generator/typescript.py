"""Arguments and results become interfaces, and each operation a method."""

import json

from clients.generator.api import ANY_SDKS, NOTICE, Api, Method, Schema, Shape, name_of, options_of, wrapped

_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
_METHODS = """// {notice}

import type {{ Route }} from "../requests.js";
import {{ type CallOptions, type Lines, Transport }} from "../transport.js";
import type * as types from "./types.js";

const routes = {{
{routes}}} satisfies Record<string, Route>;

export class Methods extends Transport {{
  /** The paged operations again, each giving its items over all pages. */
  readonly iterate = {{
{iterators}  }};
{methods}}}
"""


def files(api: Api) -> dict[str, str]:
    interfaces = [_interface(shape, True) for shape in api.inputs] + [_interface(shape, False) for shape in api.outputs]
    parts = {"routes": _route, "iterators": _iterator, "methods": _method}
    written = {name: "".join(map(write, api.methods)) for name, write in parts.items()}
    return {
        "types.ts": "\n".join([f"// {NOTICE}\n", *interfaces]),
        "methods.ts": _METHODS.format(notice=NOTICE, **written),
    }


def _type(schema: Schema, sent: bool, prefix: str = "") -> str:
    def one(option: Schema) -> str:
        if "$ref" in option:
            name = name_of(option)
            return f"{name} | object" if sent and name == ANY_SDKS else prefix + name
        if "enum" in option:
            return " | ".join(json.dumps(value) for value in option["enum"])
        if option.get("type") == "array":
            item = _type(option.get("items", {}), sent, prefix)
            return f"{'readonly ' * sent}{f'({item})' if ' ' in item else item}[]"
        if option.get("type") == "object":
            values = option.get("additionalProperties")
            return f"Record<string, {_type(values if isinstance(values, dict) else {}, sent, prefix)}>"
        return _SCALARS[option["type"]] if "type" in option else "unknown"

    return " | ".join(dict.fromkeys(map(one, options_of(schema))))


def _comment(text: str, indent: str) -> str:
    lines = wrapped(text.replace("*/", "*\\/"), 112 - len(indent))
    if len(lines) > 1:
        return "".join(f"{indent}{line}".rstrip() + "\n" for line in ["/**", *(f" * {one}" for one in lines), " */"])
    return "".join(f"{indent}/** {line} */\n" for line in lines)


def _interface(shape: Shape, sent: bool) -> str:
    if not shape.fields:
        return f"export type {shape.name} = {shape.base or 'Record<string, never>'};\n"
    fields = "".join(
        _comment(field.schema.get("description", ""), "  ")
        + f"  {field.name}{'?' * (not field.required)}: {_type(field.schema, sent)}"
        + (" | undefined;\n" if sent and not field.required else ";\n")
        for field in shape.fields
    )
    base = f" extends {shape.base}" if shape.base else ""
    return f"{_comment(shape.description, '')}export interface {shape.name}{base} {{\n{fields}}}\n"


def _name(method: Method) -> str:
    first, *rest = method.name.split("_")
    return first + "".join(word.title() for word in rest)


def _route(method: Method) -> str:
    route = f'method: "{method.verb}", path: "{method.path}", sends: "{method.sends}", repeat: "{method.repeat}"'
    return f"  {_name(method)}: {{ {route} }},\n"


def _parameters(method: Method) -> str:
    default = "" if any(field.required for field in method.arguments.fields) else " = {}"
    return f"args: types.{method.arguments.name}{default}, options?: CallOptions"


def _method(method: Method) -> str:
    before, lines = ("lines: Lines, ", ", lines") if method.sends == "lines" else ("", "")
    result, action = (f"types.{method.result}", "call") if method.result else ("ReadableStream<Uint8Array>", "download")
    return (
        f"\n{_comment(method.description, '  ')}"
        f"  {_name(method)}({before}{_parameters(method)}): Promise<{result}> {{\n"
        f"    return this.{action}(routes.{_name(method)}, args, options{lines});\n"
        "  }\n"
    )


def _iterator(method: Method) -> str:
    if (paging := method.paging) is None:
        return ""
    return (
        f"{_comment(method.description, '    ')}"
        f"    {_name(method)}: ({_parameters(method)}): AsyncGenerator<{_type(paging.item, False, 'types.')}> =>\n"
        f'      this.items(routes.{_name(method)}, args, options, "{paging.items}", "{paging.position}"),\n'
    )
