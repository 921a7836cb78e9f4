"""From chat messages in OpenAI's shape, which both protocols take, to ours."""

import json
from typing import Any

from service.doors.compatible.conditions import Conditions, app_tags
from service.doors.compatible.door import Exchange, Json
from service.doors.compatible.fields import Fields, typed, unsupported
from tenants.errors import Invalid

_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "developer": "system", "function": "tool"}


def read_turns(exchange: Exchange, messages: list[Json], metadata: Json | None, said_at: Any = None) -> list[Json]:
    turns = [_read_turn(message, f"messages[{at}]", metadata or {}, said_at) for at, message in enumerate(messages)]
    with_text = [turn for turn in turns if turn["content"].strip()]
    if not with_text:
        raise Invalid("`messages` holds no text to store.")
    if len(with_text) < len(turns):
        exchange.warnings.append(f"{len(turns) - len(with_text)} of the messages had no text, and were left out.")
    return with_text


async def add_turns(subject: Conditions, turns: list[Json]) -> Json:
    """With no conversation named, calls that open alike continue one, so that what is resent is stored once."""
    ids, exchange = subject.ids, subject.exchange
    opening = json.dumps([ids.get("agent_id"), ids.get("app_id"), turns[0]["content"][:10_000]])
    added = await exchange.call(
        "add_message",
        messages=turns,
        user_id=subject.user(),
        agent_id=ids.get("agent_id"),
        conversation_id=ids.get("conversation_id"),
        conversation_first_message=opening,
        tags=subject.tags + app_tags(ids.get("app_id")),
    )
    if added["skipped"]:
        exchange.warnings.append(f"{added['skipped']} of the messages had been sent before, and were not stored again.")
    return added


def _read_turn(message: Json, where: str, metadata: Json, said_at: Any) -> Json:
    fields = Fields(message, where)
    role = fields.require("role").lower()
    content = fields.take("content", Any, "")
    parts = content if isinstance(content, list) else [content]
    texts = [_text_of(part, f"{where}.content") for part in parts]
    if calls := fields.take("tool_calls", list):
        texts.append(json.dumps({"tool_calls": calls}, ensure_ascii=False))
    links = {name: value for name in ("tool_call_id", "message_id") if (value := fields.take(name, str | int))}
    turn = {
        "role": _ROLES.get(role, role),
        "content": "\n\n".join(filter(None, texts)),
        "name": fields.take("name") or None,
        "chat_time": fields.take("chat_time", str | float) or said_at,
        "metadata": metadata | fields.take("metadata", dict, {}) | links,
    }
    fields.refuse("refusal", "annotations", "audio", "function_call", instead="Put what should be kept in `content`.")
    fields.finish()
    return turn


def _text_of(part: Any, where: str) -> str:
    if isinstance(part, dict) and part.get("type") != "text":
        raise unsupported(f"images, files or links in `{where}`", "The server fetches no URL. Send text.")
    return str(typed(part.get("text") if isinstance(part, dict) else part, str, where))
