"""The OpenAPI document, from the declarations."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

import msgspec
import yaml

from service.doors.components import Components, plain, reference
from service.doors.downloads import JSON_LINES
from service.doors.multipart import FORM_DATA, form_schema
from service.doors.problems import PROBLEM_JSON, ProblemDocument
from service.doors.schemas import Schema, types_of
from service.operations.declaration import Download, Operation
from tenants.tenant import TENANT_ID_PATTERN

_NEEDS = {
    "operator": "the operator key",
    "operator_or_admin": "the operator key or the `admin` scope",
    "any": "any of the tenant's keys",
}
_ERRORS = {
    "400": "The request is not valid; `detail` names the field and the fix.",
    "401": "The credential is missing, wrong, expired or another tenant's.",
    "403": "The credential may not do this, or a quota is used up.",
    "404": "There is no such id within the caller's reach.",
    "409": "It conflicts with what is stored.",
    "413": "The body is too large.",
    "429": "A rate limit was reached; see `Retry-After`.",
    "503": "The database cannot be reached; try again.",
}
_HEADERS = {
    "X-Memhold-User": "Binds the request to this user, as a bound key would.",
    "X-Memhold-Scope": "The project for a call that names no `scope`.",
    "Idempotency-Key": "The same as the `idempotency_key` argument.",
}
_LINES = {JSON_LINES: {"schema": {"type": "string"}}}


def openapi_yaml(operations: Iterable[Operation]) -> str:
    # The round trip through JSON's types unshares objects, which YAML would otherwise write as anchors.
    document = msgspec.json.decode(msgspec.json.encode(_document(list(operations))))
    return yaml.safe_dump(document, sort_keys=False, width=110)


def _document(operations: list[Operation]) -> Schema:
    components = Components(operations, ProblemDocument)
    paths: dict[str, Schema] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _entry(operation, components)
    problem = {PROBLEM_JSON: {"schema": reference("ProblemDocument")}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Memhold",
            "version": version("memhold"),
            "description": "Long-term memory for AI agents.",
        },
        "security": [{"bearer": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
            "parameters": {
                name: {
                    "name": name,
                    "in": "header",
                    "description": text,
                    "schema": {"type": "string", "minLength": 1},
                }
                for name, text in _HEADERS.items()
            },
            "responses": {status: {"description": text, "content": problem} for status, text in _ERRORS.items()},
            "schemas": components.used_by([paths, problem]),
        },
    }


def _headers_of(operation: Operation) -> list[str]:
    if not operation.for_user:
        return []
    headers = ["X-Memhold-User", "X-Memhold-Scope"]
    return headers if operation.read_only else [*headers, "Idempotency-Key"]


def _entry(operation: Operation, components: Components) -> Schema:
    arguments = components.arguments(operation)
    fields, required = dict(arguments["properties"]), arguments["required"]
    parameters = [_parameter(name, "path", fields.pop(name), True) for name in operation.path_arguments]
    if "{tenant}" in operation.path:
        parameters.insert(0, _parameter("tenant", "path", {"type": "string", "pattern": TENANT_ID_PATTERN}, True))
    parameters += [{"$ref": f"#/components/parameters/{name}"} for name in _headers_of(operation)]
    need = _NEEDS.get(operation.need, f"the `{operation.need}` scope")
    entry: Schema = {
        "operationId": operation.name,
        "description": f"{operation.description}\n\nNeeds {need}.",
        "tags": ["memory" if operation.tool else "administration"],
        # Whether a call whose reply was lost may be sent again as it is.
        "x-idempotent": operation.idempotent,
        "parameters": parameters,
    }
    if operation.method in ("GET", "DELETE") or operation.body == "lines":
        parameters += [_parameter(name, "query", schema, name in required) for name, schema in fields.items()]
        if operation.body == "lines":
            entry["requestBody"] = {"required": True, "content": _LINES}
    elif fields:
        body = arguments | {"properties": fields, "required": [name for name in required if name in fields]}
        entry["requestBody"] = {
            "required": bool(body["required"]),
            "content": {"application/json": {"schema": components.request(operation, body)}},
        }
        if operation.body == "files":
            form = components.request(operation, form_schema(body), "Form")
            entry["requestBody"]["content"][FORM_DATA] = {"schema": form}
    result: Schema = _LINES
    if operation.output is not Download:
        result = {"application/json": {"schema": components.response(operation)}}
    errors = {status: {"$ref": f"#/components/responses/{status}"} for status in _ERRORS}
    return entry | {"responses": {"200": {"description": "Done.", "content": result}} | errors}


def _parameter(name: str, where: str, schema: Schema, required: bool) -> dict[str, Any]:
    # A URL has no null: an optional parameter is left out.
    if "anyOf" in schema:
        schema = schema | {"anyOf": [option for option in schema["anyOf"] if option != {"type": "null"}]}
    default = {} if schema.get("default") is None else {"default": schema["default"]}
    schema = plain(schema | {"default": None}) | default
    shape = (
        {"content": {"application/json": {"schema": schema}}} if "object" in types_of(schema) else {"schema": schema}
    )
    return {"name": name, "in": where, "required": required} | shape
