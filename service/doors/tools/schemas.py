"""Input schemas within what OpenAI, Anthropic and Gemini all take. One keyword too many can cost the whole list.

A schema here may say less than the server takes, never more. The server does the checking.
"""

import re

from service.doors.schemas import Schema, tool_input_schema
from service.operations.declaration import Operation

_NEEDED = ("type", "description", "enum", "items", "properties", "required", "anyOf")
_BOUNDS = ("default", "minimum", "maximum", "minItems", "maxItems", "maxLength")
# A model writes plain messages, not an SDK's.
_MESSAGE = {
    "role": {"type": "string", "enum": ["user", "assistant", "system", "tool"]},
    "content": {"type": "string"},
}

# What a brief list leaves out. It is all still taken.
_FOR_PROGRAMS = {"idempotency_key", "explain", "if_updated_at"}
_NAMING_THE_USER = {"user_id", "conversation_first_message"}
_FINE_FILTERS = {"types", "forms", "kind", "roles", "metadata", "agent_id", "visibility", "min_score"}
_SELDOM_NEEDED = {
    "recall": _FINE_FILTERS | {"include_archived", "conversation_id", "source", "limit", "profile"},
    "search_memory": _FINE_FILTERS | {"exclude_conversation_id"},
    "add_message": {"agent_id", "tags", "expires_at"},
    "add_feedback": {"agent_id", "tags"},
}
# The arguments of the core tools whose names do not say enough. The others lose their descriptions.
_EXPLAINED = {"after", "as_of", "derived_from", "feedback_content", "memory_id", "mode", "type", "conversation_id"}
_FIRST_SENTENCE = re.compile(r".*?\.(?= [A-Z`]|$)|.*", re.DOTALL)


def portable_schema(operation: Operation) -> Schema:
    schema = tool_input_schema(operation)
    if (messages := schema["properties"].get("messages")) is not None:
        properties = messages["items"]["properties"] | _MESSAGE
        messages["items"] = {"type": "object", "properties": properties, "required": list(_MESSAGE)}
    return _portable(schema)


def brief_schema(operation: Operation, *, bound: bool) -> Schema:
    """`bound` says that the connection has its user."""
    schema = portable_schema(operation)
    unlisted = _FOR_PROGRAMS | _SELDOM_NEEDED.get(operation.name, set())
    if bound:
        # With no id for its conversation, add_message needs the first message.
        unlisted |= {"user_id"} if operation.name == "add_message" else _NAMING_THE_USER
    if "messages" in schema["properties"]:
        schema["properties"]["messages"]["items"]["properties"] = _MESSAGE
    schema["properties"] = {name: part for name, part in schema["properties"].items() if name not in unlisted}
    return _brief(schema, "", operation.core)


def _portable(schema: Schema) -> Schema:
    options = schema.get("anyOf", ())
    if options and {"type": "null"} not in options:
        # A time, which may be a number too.
        schema = {key: value for key, value in schema.items() if key != "anyOf"} | options[0]
    kept = {key: value for key, value in schema.items() if key in _NEEDED + _BOUNDS and value != []}
    if "exclusiveMinimum" in schema:
        kept["minimum"] = schema["exclusiveMinimum"]
    if "anyOf" in kept:
        kept["anyOf"] = list(map(_portable, kept["anyOf"]))
    if "items" in kept:
        kept["items"] = _portable(kept["items"])
    if "properties" in kept:
        kept["properties"] = {name: _portable(part) for name, part in kept["properties"].items()}
    return kept


def _brief(schema: Schema, name: str, core: bool) -> Schema:
    if "anyOf" in schema:
        return _brief(schema["anyOf"][0], name, core)
    if schema["type"] == "object" and "properties" not in schema:
        # OpenAI's strict mode and some of Gemini's models take no object whose keys are free.
        return {"type": "string", "description": "A JSON object."}
    kept = {key: schema[key] for key in _NEEDED if key in schema and key != "description"}
    if "description" in schema and name and (name in _EXPLAINED or not core):
        kept["description"] = _FIRST_SENTENCE.findall(schema["description"])[0] if core else schema["description"]
    if schema["type"] == "number" and "maximum" in schema:
        kept |= {"minimum": schema["minimum"], "maximum": schema["maximum"]}
    if "items" in kept:
        kept["items"] = _brief(kept["items"], "", core)
    if "properties" in kept:
        kept["properties"] = {name: _brief(part, name, core) for name, part in kept["properties"].items()}
    return kept
