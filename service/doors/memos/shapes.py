"""Our memories, hits and errors in the shapes that MemOS's clients expect."""

from typing import Any

from numpy import interp

from service.doors.compatible.conditions import split_tags
from service.doors.compatible.door import NO_USER, Json
from tenants.errors import Problem

# Unrelated text scores below about 0.2 here, and below 0.45 there, which is the bar that MemOS's users set.
_SCORES, _RELATIVITIES = (0, 0.2, 1), (0, 0.45, 1)
_TYPES = {"turn": "WorkingMemory", "note": "UserMemory", "document": "LongTermMemory"}
_TITLE_LENGTH = 60
_CODES = {"no_knowledge_base": 50120, "no_task": 50131, "quota_exceeded": 40304, "unsupported_format": 40007}
_CODES_BY_STATUS = {401: 40132, 403: 40100, 404: 40001, 429: 40300, 500: 50000, 503: 50004}


def score_of(relativity: float) -> float:
    return float(interp(relativity, _RELATIVITIES, _SCORES))


def word_result(data: Any, warnings: list[str]) -> Json:
    return {"code": 0, "message": " ".join(warnings) or "ok", "data": data}


def word_problem(problem: Problem) -> Json:
    code = _CODES.get(problem.code) or _CODES_BY_STATUS.get(problem.status, 40000)
    return {"code": code, "message": problem.detail, "data": None, "error": problem.code}


def lists(facts: list[Json], preferences: list[Json]) -> Json:
    never_made = {f"{view}_detail_list": list[Json]() for view in ("tool_memory", "skill", "profile", "event")}
    return {"memory_detail_list": facts, "preference_detail_list": preferences} | never_made


def fact_shape(memory: Json) -> Json:
    """Of a memory or a hit."""
    text = memory["text"] if "text" in memory else memory["content"]
    return {
        "id": memory["id"],
        "memory_key": memory.get("title") or memory.get("path") or " ".join(text[:_TITLE_LENGTH].split()),
        "memory_value": text,
        "memory_type": _TYPES[memory["form"]],
        # Turns are stored as said, so readers need to know whose words these are.
        "role": memory["role"],
        "conversation_id": memory["conversation_id"],
        "status": "archived" if memory.get("archived") or memory.get("valid_until") else "activated",
        "confidence": 1.0,
        "tags": split_tags(memory["tags"])[1],
        "info": memory["metadata"],
        "create_time": memory["created_at"],
        "update_time": memory.get("updated_at", memory["created_at"]),
        "relativity": round(float(interp(memory["score"], _SCORES, _RELATIVITIES)), 6) if "score" in memory else None,
    }


def preference_shape(memory_id: str, text: str, said_at: str) -> Json:
    return {
        "id": memory_id,
        "preference": text,
        "preference_type": "explicit_preference",
        "reasoning": "",
        "status": "activated",
        "create_time": said_at,
        "update_time": said_at,
    }


def whole_shape(memory: Json) -> Json:
    fact = fact_shape(memory)
    return (
        {name: memory[name] for name in ("id", "content", "agent_id", "created_at", "updated_at")}
        | {name: fact[name] for name in ("role", "conversation_id", "status", "tags", "info")}
        | {
            "memory_view": "detail_factual",
            "title": fact["memory_key"],
            "message_ids": memory["derived_from"],
            "user_id": None if memory["user_id"] == NO_USER else memory["user_id"],
        }
    )
