"""Our memories, hits and events in the shapes that mem0's clients expect."""

from datetime import datetime, timedelta

from service.doors.compatible.conditions import split_tags
from service.doors.compatible.door import NO_USER, Json

# How the ids begin that the server makes up for a conversation with no `run_id`.
UNNAMED_RUN = "conversation-"
_HASH_LENGTH = 32


def memory_shape(memory: Json) -> Json:
    """Without the `read` scope, `memory` holds only its id and what the caller sent."""
    app_id, tags = split_tags(memory.get("tags", []))
    user_id, run_id = memory.get("user_id"), memory.get("conversation_id")
    unnamed = run_id and run_id.startswith(UNNAMED_RUN) and len(run_id) == len(UNNAMED_RUN) + _HASH_LENGTH
    return {
        "id": memory["id"],
        "memory": memory.get("content"),
        "user_id": None if user_id == NO_USER else user_id,
        "agent_id": memory.get("agent_id"),
        "app_id": app_id,
        "run_id": None if unnamed else run_id,
        "metadata": memory.get("metadata"),
        "categories": tags,
        "expiration_date": _last_day(memory.get("expires_at")),
    } | {name: memory.get(name) for name in ("role", "created_at", "updated_at")}


def hit_shape(hit: Json, user_id: str) -> Json:
    return memory_shape(hit | {"content": hit["text"], "user_id": user_id}) | {"score": hit["score"]}


def history_shape(memory: Json, updates: list[Json]) -> list[Json]:
    """Oldest first. `updates` are newest first, and each holds the values that it replaced."""
    text, metadata = memory["content"], memory["metadata"]
    steps = []
    for update in updates:
        previous = update.get("previous", {})
        earlier = previous.get("content", text)
        steps.append(("UPDATE", earlier, text, metadata, update["timestamp"]))
        text, metadata = earlier, previous.get("metadata", metadata)
    steps.append(("ADD", None, text, metadata, memory["created_at"]))
    about = {"memory_id": memory["id"], "user_id": memory_shape(memory)["user_id"], "created_at": memory["created_at"]}
    names = ("event", "old_memory", "new_memory", "metadata", "updated_at")
    return [
        {"id": f"{memory['id']}:{number}", **about, **dict(zip(names, step, strict=True))}
        for number, step in enumerate(reversed(steps))
    ]


def _last_day(expires_at: str | None) -> str | None:
    return expires_at and (datetime.fromisoformat(expires_at) - timedelta.resolution).date().isoformat()
