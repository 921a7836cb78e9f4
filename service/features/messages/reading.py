"""The one reader of messages, for `add_message` and for the routes of mem0 and MemOS."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from service.features.messages import vocabulary as words
from service.features.messages.parts import (
    REASONING,
    Json,
    Part,
    fields_of,
    is_item,
    listed,
    read_parts,
    read_typed_part,
    read_use,
    result_parts,
    text_at,
)
from service.language.text.redaction import Redactor
from service.operations.arguments import TIME_FORMS, Arguments, Metadata, Name, Time
from service.operations.limits import FOREIGN_JSON, MESSAGE_COUNT, MESSAGE_LENGTH, PROSE, up_to
from service.operations.validation import parse_arguments
from service.settings import Settings
from service.store.values import Role
from tenants.errors import Invalid

_LONGEST_TOOL_TURN = 1000
# Times the limit on a call's messages.
_MOST_TURNS = 4
_MOST_KINDS_NAMED = 5


def _optional(description: str, *options: Json) -> Json:
    return {"description": description, "anyOf": [*options, {"type": "null"}], "default": None}


# No struct could take every SDK's fields and still refuse a misspelt one, so the reader does the checking.
_MESSAGE_SCHEMA = {
    "description": "A message of OpenAI, Anthropic, Gemini, the Vercel AI SDK or LangChain, as its SDK serialises it.",
    "properties": {
        "role": _optional("`user`, `assistant`, `system` or `tool`.", {"type": "string"}),
        "content": _optional("Text, or a list of parts.", {"type": "string"}, {"type": "array", "items": {}}),
        "id": _optional("Your id for it, by which a resend is known for certain.", {"type": "string"}),
        "name": _optional("Who said it.", {"type": "string"}),
        "chat_time": _optional(f"When it was said. {TIME_FORMS}", {"type": "string"}, {"type": "number"}),
        "metadata": _optional("Your own JSON. It is returned and can be filtered by.", {"type": "object"}),
    },
    "additionalProperties": True,
}
Messages = Annotated[
    list[Annotated[dict[str, Any], FOREIGN_JSON, Meta(extra_json_schema=_MESSAGE_SCHEMA)]],
    Meta(min_length=1, description="The turns, in order."),
    up_to(MESSAGE_COUNT),
]


class Turn(Struct, frozen=True):
    # The position of the message that it comes from. A message with tool calls makes several turns.
    message: int
    role: Role
    content: str
    name: str | None
    chat_time: str | float | None
    metadata: Json
    # The message's id, and how many of its turns were the same before this one.
    id: tuple[str, int] | None


class Reading(NamedTuple):
    turns: list[Turn]
    warnings: list[str]


class _Kept(Struct):
    """What is stored of a message, and so has limits."""

    content: Annotated[str, PROSE, up_to(MESSAGE_LENGTH)]
    id: Annotated[str, Meta(max_length=1000)] | int | None = None
    name: Name | None = None
    chat_time: Time | None = None
    metadata: Metadata | None = None


class _AllKept(Arguments, kw_only=True):
    messages: list[_Kept]


def read_messages(messages: Sequence[Json], settings: Settings, redactor: Redactor | None = None) -> Reading:
    """`messages` have been checked as `Messages`."""
    read = [_read(message, f"messages[{at}]") for at, message in enumerate(messages)]
    if redactor:
        # Before a tool's turn is cut short, which could leave the start of a secret.
        read = [_redacted(redactor, *message) for message in read]
    own = [
        {name: fields[name] for name in words.OWN_FIELDS if fields.get(name, "") != ""}
        | {"content": "".join(part.text for part in parts if part.kind == "text")}
        for fields, _, parts in read
    ]
    kept = parse_arguments({"messages": own}, _AllKept, settings).messages
    turns = [turn for at, (_, role, parts) in enumerate(read) for turn in _turns(at, role, parts, kept[at])]
    if len(turns) > (most := _MOST_TURNS * settings.max_messages):
        detail = f"`messages` is over the limit of {most} turns, with its tool calls and results: it has {len(turns)}."
        raise Invalid(detail, "limit_exceeded")
    return Reading(turns, _warnings([part for _, _, parts in read for part in parts]))


def _read(message: Json, where: str) -> tuple[Json, Role, list[Part]]:
    message = _unwrapped(message, where)
    kind = "message" if message.get("type") is None else text_at(message, "type", where)
    if kind not in words.STEP_ROLES and is_item(kind):
        item = fields_of(message, where, words.ITEM_FIELDS)
        # Its `name` is the tool's.
        return item | {"name": ""}, "assistant", list(read_typed_part(item, where))
    fields = fields_of(message, where, words.MESSAGE_FIELDS)
    if kind == "remove":
        return fields, "system", []
    role = _role(fields, kind, where)
    if "created_at" in fields:
        fields.setdefault("chat_time", fields["created_at"])
    return fields, role, _once_each(_parts(fields, role, where))


def _redacted(redactor: Redactor, fields: Json, role: Role, parts: list[Part]) -> tuple[Json, Role, list[Part]]:
    own = {name: redactor.json(fields[name]) for name in ("name", "metadata") if name in fields}
    return fields | own, role, [part._replace(text=redactor.text(part.text)) for part in parts]


def _unwrapped(message: Json, where: str) -> Json:
    """LangChain's `message_to_dict` and `dumpd` put the fields one level down."""
    own = {name: message[name] for name in ("chat_time", "metadata") if message.get(name) is not None}
    rest = message.keys() - {"chat_time", "metadata"}
    if rest == {"type", "data"} and isinstance(message["data"], dict):
        return {"type": message["type"]} | message["data"] | own
    if rest == {"lc", "type", "id", "kwargs"} and isinstance(message["kwargs"], dict):
        if not (path := listed(message["id"])):
            raise Invalid(f"`{where}.id` must name a class of message.")
        return {"type": str(path[-1])} | message["kwargs"] | own
    return message


def _role(fields: Json, kind: str, where: str) -> Role:
    of_class = kind.lower().removesuffix("chunk").removesuffix("message")
    named = text_at(fields, "role", where).lower() if "role" in fields else None
    if role := words.ROLES.get(named or of_class) or words.STEP_ROLES.get(kind):
        return role
    if named and of_class == "chat":
        # LangChain's ChatMessage takes any role. It is a speaker, and not the user.
        fields.setdefault("name", fields["role"])
        return "assistant"
    if named is None and "type" in fields:
        raise Invalid(f"`{where}` has no `role`, and its `type` {kind[:100]!r} is none that an SDK defines.")
    if named is None and "parts" in fields:
        # Gemini's default.
        return "user"
    raise Invalid(f"`{where}.role` must be one of: {', '.join(words.ROLES)}.")


def _parts(fields: Json, role: Role, where: str) -> Iterator[Part]:
    if role == "tool" and "tool_call_id" in fields:
        yield from result_parts(fields.get("content", ""), None)
        return
    # Where both are given, `content` is only the text of the parts.
    name = next(
        (name for name in ("parts", "content", "content_parts", "content_blocks") if fields.get(name)), "content"
    )
    yield from read_parts(fields.get(name), f"{where}.{name}")
    if fields.get("refusal"):
        yield Part("text", text_at(fields, "refusal", where))
    for name in ("function_call", "tool_calls", "invalid_tool_calls", "tool_invocations"):
        for at, call in enumerate(listed(fields.get(name))):
            yield from read_use(call, f"{where}.{name}[{at}]")
    if any(fields.get(name) for name in ("reasoning", "reasoning_content", "reasoning_details", "thinking_blocks")):
        yield REASONING
    for name, what in (("audio", "audio"), ("experimental_attachments", "file")):
        if fields.get(name):
            yield Part("left out", what)


def _once_each(parts: Iterator[Part]) -> list[Part]:
    """LangChain and Vercel list a call both among the parts and in a field of its own."""
    once = {(part.kind, part.tool, part.call_id) if part.call_id else at: part for at, part in enumerate(parts)}
    return list(once.values())


def _turns(at: int, role: Role, parts: Sequence[Part], kept: _Kept) -> Iterator[Turn]:
    said: list[tuple[Role, str | None, str]] = []
    with_text = (part for part in parts if part.kind != "left out" and part.text.strip())
    for kind, run in groupby(with_text, lambda part: part.kind):
        if kind == "text":
            said.append((role, kept.name, "\n\n".join(part.text for part in run)))
        elif kind == "call":
            said += [("assistant", kept.name if role == "assistant" else None, _short(part.text)) for part in run]
        else:
            tool = kept.name if role == "tool" else None
            said += [("tool", tool or part.tool, _short(part.text)) for part in run]
    before: Counter[object] = Counter()
    for one in said:
        speaker, name, text = one
        turn_id = None if kept.id is None else (str(kept.id), before[one])
        before[one] += 1
        yield Turn(at, speaker, text, name, kept.chat_time, kept.metadata or {}, turn_id)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_TOOL_TURN else text[:_LONGEST_TOOL_TURN] + " […]"


def _warnings(parts: Sequence[Part]) -> list[str]:
    warnings = []
    if left_out := Counter(part.text[:40] for part in parts if part.kind == "left out"):
        kinds = ", ".join(f"{kind} ({count})" for kind, count in left_out.most_common(_MOST_KINDS_NAMED))
        warnings.append(f"Only text is stored, so these were left out: {kinds}.")
    if cut := sum(part.kind in ("call", "result") and len(part.text) > _LONGEST_TOOL_TURN for part in parts):
        warnings.append(f"{cut} of the tool calls and results were cut to {_LONGEST_TOOL_TURN} characters.")
    return warnings
