"""The messages of both protocols, on their way to `add_message`."""

import json
from typing import Any, NamedTuple

from service.doors.compatible.conditions import Conditions, app_tags
from service.doors.compatible.door import Exchange, Json
from service.doors.compatible.fields import Fields
from service.doors.requests import runtime_of
from service.features.messages.reading import Messages, read_messages
from service.operations.arguments import Arguments
from service.operations.offloading import offload, rough_size
from service.operations.validation import parse_arguments


class Turns(NamedTuple):
    messages: list[Json]
    # Of the turns that they make.
    texts: list[str]
    without_text: int


class _Sent(Arguments, kw_only=True):
    messages: Messages


async def read_turns(exchange: Exchange, messages: list[Json], metadata: Json | None, said_at: Any = None) -> Turns:
    settings = runtime_of(exchange.request).settings

    def read() -> Turns:
        checked = parse_arguments({"messages": messages}, _Sent, settings).messages
        ours = [_translated(message, f"messages[{at}]", metadata or {}, said_at) for at, message in enumerate(checked)]
        turns = read_messages(ours, settings).turns
        return Turns(ours, [turn.content for turn in turns], len(ours) - len({turn.message for turn in turns}))

    return await offload(read, rough_size(messages))


async def add_turns(subject: Conditions, turns: Turns, expires_at: str | None = None) -> Json:
    """With no conversation named, calls that open alike continue one, so that what is resent is stored once."""
    ids, exchange = subject.ids, subject.exchange
    opening = json.dumps([ids.get("agent_id"), ids.get("app_id"), "".join(turns.texts[:1])[:10_000]])
    added = await exchange.call(
        "add_message",
        messages=turns.messages,
        user_id=subject.user(),
        agent_id=ids.get("agent_id"),
        conversation_id=ids.get("conversation_id"),
        conversation_first_message=opening,
        expires_at=expires_at,
        tags=subject.tags + app_tags(ids.get("app_id")),
    )
    if turns.without_text:
        exchange.warnings.append(f"{turns.without_text} of the messages had no text, and were left out.")
    if resent := added["skipped"] - turns.without_text:
        exchange.warnings.append(f"{resent} of the messages had been sent before, and were not stored again.")
    return added


def _translated(message: Json, where: str, metadata: Json, said_at: Any) -> Json:
    """These protocols have a time and metadata for the whole call, and keep a message's links as metadata."""
    fields = Fields(message, where)
    links = {name: value for name in ("tool_call_id", "message_id") if (value := fields.take(name, str | int))}
    own = {
        "chat_time": fields.take("chat_time", str | float) or said_at,
        "metadata": metadata | fields.take("metadata", dict, {}) | links,
    }
    return fields.rest() | own
