"""What a message is made of, whichever SDK made it: text, tool calls, their results, and things to leave out."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from service.features.messages import vocabulary as words
from service.operations.validation import unknown_field
from tenants.errors import Invalid

Json = dict[str, Any]

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Part(NamedTuple):
    kind: Literal["text", "call", "result", "left out"]
    # For what is left out, what it was.
    text: str
    tool: str | None = None
    call_id: str | None = None


REASONING = Part("left out", "reasoning")


def fields_of(value: Any, where: str, known: frozenset[str] | None = None) -> Json:
    """Those that are not null, in snake case."""
    if not isinstance(value, dict):
        raise Invalid(f"`{where}` must be an object.")
    fields = {}
    for spelled, item in value.items():
        name = spelled if spelled.islower() else _WORD_START.sub("_", spelled).lower()
        if known is not None and name not in known:
            raise unknown_field(spelled, where, sorted(known))
        if item is not None:
            fields[name] = item
    return fields


def listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def is_item(kind: str) -> bool:
    """Whether a `type` is that of something which may stand between messages."""
    left_out = kind in words.BOOKKEEPING_TYPES or kind in words.REASONING_TYPES
    return left_out or kind.endswith(words.CALL_ENDINGS + words.RESULT_ENDINGS)


def read_parts(content: Any, where: str) -> Iterator[Part]:
    for at, part in enumerate(listed(content)):
        place = f"{where}[{at}]" if isinstance(content, list) else where
        if isinstance(part, str):
            yield Part("text", part)
        elif not isinstance(part, dict):
            raise Invalid(f'`{place}` must be text or a part, such as {{"type": "text", "text": "..."}}.')
        elif part.get("type") is None:
            yield from _read_gemini_part(fields_of(part, place, words.PART_FIELDS | {"type"}), place)
        else:
            yield from read_typed_part(fields_of(part, place), place)


def read_typed_part(part: Json, where: str) -> Iterator[Part]:
    kind = text_at(part, "type", where)
    if kind in words.TEXT_TYPES or kind == "refusal":
        yield Part("text", text_at(part, "refusal" if kind == "refusal" else "text", where))
    elif kind in words.BOOKKEEPING_TYPES or kind.startswith("data-"):
        return
    elif kind in words.REASONING_TYPES:
        yield REASONING
    elif kind in words.DOCUMENT_TYPES:
        yield Part("left out", kind)
    elif kind == "image_generation_call":
        yield read_call(part, where)
        yield Part("left out", "image")
    elif kind == "tool-invocation":
        yield from read_use(part.get("tool_invocation"), f"{where}.toolInvocation")
    elif kind == "dynamic-tool" or (kind.startswith("tool-") and kind not in ("tool-call", "tool-result")):
        # Vercel's parts for the screen have the tool's name in their type.
        yield from read_use({"tool_name": kind.removeprefix("tool-")} | part, where)
    elif kind.endswith(words.CALL_ENDINGS):
        yield from read_use(part, where)
    elif kind.endswith(words.RESULT_ENDINGS):
        yield from _read_result(part)
    elif "text" in part:
        # Its words would be lost.
        raise Invalid(f"`{where}.type` is {kind[:100]!r}, which no SDK defines. For text, it is `text`.")
    else:
        yield Part("left out", kind)


def read_use(use: Any, where: str) -> Iterator[Part]:
    """A call, and its result if it has it."""
    call = fields_of(use, where)
    if call.get("state") not in ("input-streaming", "partial-call"):
        made = read_call(call, where)
        yield made
        for part in _read_result(call, made.tool):
            yield part._replace(call_id=made.call_id) if part.kind == "result" else part


def read_call(call: Json, where: str) -> Part:
    for nested in ("function", "custom"):
        if nested in call:
            call = call | fields_of(call[nested], f"{where}.{nested}")
    tool = _tool_of(call) or str(call.get("type", "a tool")).removesuffix("_call")
    arguments = _first(call, words.ARGUMENT_FIELDS)
    call_id = _first(call, ("call_id", "tool_call_id", "id"))
    text = f"Called {tool}({'' if arguments is None else _as_text(arguments)})"
    return Part("call", text, tool, call_id if isinstance(call_id, str) else None)


def text_at(fields: Json, name: str, where: str) -> str:
    if not isinstance(fields.get(name), str):
        raise Invalid(f"`{where}.{name}` must be text.")
    return str(fields[name])


def _read_gemini_part(part: Json, where: str) -> Iterator[Part]:
    if "text" in part:
        yield REASONING if part.get("thought") else Part("text", text_at(part, "text", where))
    for name, value in part.items():
        if name in ("function_call", "tool_call", "executable_code"):
            yield read_call({"type": name} | fields_of(value, f"{where}.{name}"), where)
        elif name in ("function_response", "tool_response", "code_execution_result"):
            yield from _read_result(fields_of(value, f"{where}.{name}"))
        elif name in ("inline_data", "file_data", "audio_transcription"):
            yield Part("left out", name)


def _read_result(result: Json, tool: str | None = None) -> Iterator[Part]:
    if (value := _first(result, words.VALUE_FIELDS)) is not None:
        yield from result_parts(value, tool or _tool_of(result))


def result_parts(value: Any, tool: str | None) -> Iterator[Part]:
    """A tool may return any JSON, so nothing in it is refused."""
    if isinstance(value, dict) and value.keys() - {"providerOptions"} == {"type", "value"}:
        value = value["value"] if value["type"] in words.WRAPPER_TYPES else value
    texts = []
    for item in value if isinstance(value, list) and any(map(_is_content, value)) else [value]:
        if not _is_content(item):
            texts.append(_as_text(item))
        elif item["type"] in words.TEXT_TYPES:
            texts.append(_as_text(item.get("text", "")))
        else:
            yield Part("left out", item["type"])
    yield Part("result", "\n".join(texts), tool)


def _is_content(item: Any) -> bool:
    kind = item.get("type") if isinstance(item, dict) else None
    if not isinstance(kind, str):
        return False
    if kind in words.TEXT_TYPES:
        return "text" in item
    return kind in words.MEDIA_TYPES and not item.keys().isdisjoint(words.MEDIA_FIELDS)


def _tool_of(fields: Json) -> str | None:
    name = _first(fields, ("name", "tool_name", "tool_type"))
    return name if isinstance(name, str) and 0 < len(name) <= 256 and name.isprintable() else None


def _first(fields: Json, names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if name in fields), None)


def _as_text(value: Any) -> str:
    """Alike however the SDK or the caller's database ordered its keys and wrote its nulls, so that a resend matches."""
    return value if isinstance(value, str) else json.dumps(_readable(value), ensure_ascii=False, sort_keys=True)


def _readable(value: Any) -> Any:
    if isinstance(value, dict):
        kept = ((key, item) for key, item in value.items() if item is not None and not key.startswith("encrypted_"))
        return {key: _readable(item) for key, item in kept}
    return [_readable(item) for item in value] if isinstance(value, list) else value
