"""From a handler's result to what the caller is shown."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from auth.caller import Identity
from service.operations.call import Call
from service.operations.declaration import Operation

_DERIVED_WARNING = (
    "The user was derived from conversation_first_message, so anyone on this key who opens with the same words "
    "shares this memory. Use a key bound to a user, or pass user_id."
)


class Envelope(Struct):
    """What every reply about a user's memory holds besides its own fields."""

    user_id: str | None
    identity: Identity | None
    warnings: list[str]


class WriteEnvelope(Envelope):
    indexed: bool


def envelope_of(operation: Operation) -> type[Envelope] | None:
    if not operation.for_user:
        return None
    return Envelope if operation.read_only else WriteEnvelope


def shown_without_read(kind: type) -> tuple[str, ...] | None:
    """A result that holds stored content lists, as `WITHOUT_READ`, the fields that hold none."""
    return getattr(kind, "WITHOUT_READ", None)


def build_reply(operation: Operation, call: Call, result: Struct, sent: Mapping[str, Any]) -> dict[str, Any]:
    may_read = "read" in call.caller.scopes and not call.access.reach.unreadable
    reply: dict[str, Any] = msgspec.to_builtins(result if may_read else _withhold(result, sent))
    envelope, user = envelope_of(operation), call.caller.user
    if envelope is not None:
        reply.setdefault("user_id", user and user.id)
        reply["identity"] = user and user.identity
        derived = [_DERIVED_WARNING] if reply["identity"] == "derived" else []
        reply["warnings"] = derived + call.warnings + call.redactor.warnings()
    if envelope is WriteEnvelope:
        reply["indexed"] = call.indexed
    return reply


def _withhold(value: Any, sent: Mapping[str, Any]) -> Any:
    """Keep only ids, counts and what the caller sent."""
    if isinstance(value, list):
        return [_withhold(item, sent) for item in value]
    if not isinstance(value, Struct):
        return value
    shown = shown_without_read(type(value))
    return {
        name: _withhold(item, sent)
        for name, item in msgspec.structs.asdict(value).items()
        if item is not msgspec.UNSET and (shown is None or name in shown or (name in sent and sent[name] == item))
    }
