import hashlib
from typing import Any

from service.doors.compatible.conditions import app_tags, only_value
from service.doors.compatible.door import Exchange, Json
from service.doors.compatible.fields import unsupported
from service.doors.compatible.turns import add_turns, read_turns
from service.doors.memos.filters import SAID, add_filter, read_fields, read_subject, read_views, refuse_sharing
from service.doors.memos.receipts import made_for, new_id
from tenants.errors import Conflict, Invalid, Problem

_TASK, _INDEXED, _QUEUED = "task", "indexed", "queued"


def _task(exchange: Exchange, written: Json) -> Json:
    """The write is committed either way. A running task is one that search does not find yet."""
    label, status = (_INDEXED, "completed") if written["indexed"] else (_QUEUED, "running")
    return {"success": True, "task_id": new_id(exchange, _TASK, label), "status": status}


async def get_status(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    task_id = fields.require("task_id")
    fields.finish()
    if made_for(exchange, _TASK, task_id) is None:
        raise Problem(404, "no_task", "There is no such `task_id`. Ask with the key that started the task.")
    jobs, status = await exchange.call("get_status"), "completed"
    if task_id.startswith(_QUEUED):
        status = "running" if jobs["pending"] else "failed" if jobs["failed"] else "completed"
    return {"task_id": task_id, "status": status}


async def add_message(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    subject = read_subject(exchange, fields, "app_id", "conversation_id")
    subject.tags = fields.take("tags", list[str], [])
    turns = await read_turns(exchange, fields.require("messages", list[Json]), fields.take("info", dict))
    fields.excuse("async_mode")
    if "detail_factual" not in read_views(fields, "allow_memory_view"):
        raise unsupported("`allow_memory_view` without detail_factual", "Messages are stored as they were said.")
    refuse_sharing(fields)
    fields.finish()
    added = await add_turns(subject, turns)
    return _task(exchange, added) | {name: added[name] for name in ("conversation_id", "memory_ids")}


async def add_feedback(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    subject, text = read_subject(exchange, fields, "app_id"), fields.require("feedback_content")
    fields.excuse("conversation_id")
    if fields.take("feedback_time", str | float):
        exchange.warnings.append("Feedback counts from when it arrives, not from `feedback_time`.")
    refuse_sharing(fields)
    fields.finish()
    about = {"agent_id": subject.ids.get("agent_id"), "tags": app_tags(subject.ids.get("app_id")) or None}
    done = await exchange.call("add_feedback", feedback_content=text, user_id=subject.user(), **about)
    # The clients also report a deletion after making it. That passes when nothing like it is left.
    if done["memory"] is None and (done["candidates"] or "read" not in exchange.caller.scopes):
        ids = ", ".join(hit["id"] for hit in done["candidates"]) or "unknown to a key without the `read` scope"
        raise Conflict(
            "nothing_erased",
            "Feedback cannot erase a memory, and this was not stored. If the memory is not deleted yet, delete it "
            f"by its id. The nearest ones, which may be about something else, are {ids}.",
        )
    return _task(exchange, done) | {"superseded": done["superseded"]}


async def erase_by_id(exchange: Exchange, ids: list[str], user_id: Any = None) -> Json:
    # No id is ever used again, so the same list is the client's retry of a call that may have succeeded.
    retry = None if exchange.visit.idempotency_header else hashlib.sha256(ascii(ids).encode()).hexdigest()
    done = await exchange.call("delete_memory", memory_ids=ids, user_id=user_id, idempotency_key=retry)
    return {"success": True, "deleted": done["deleted"]}


async def update_memory(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    memory_id, status = fields.require("memory_id"), fields.take("status")
    change = {"content": fields.take("content"), "title": fields.take("title")}
    fields.finish()
    if status == "deleted":
        return await erase_by_id(exchange, [memory_id])
    states = {None: {}, "archived": {"archived": True}, "activated": {"archived": False, "superseded": False}}
    if status not in states:
        raise unsupported("this `status`", "Use activated, archived or deleted.")
    await exchange.call("update", id=memory_id, **change, **states[status])
    return {"success": True}


async def delete_memory(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    conditions, ids = read_subject(exchange, fields), fields.take("memory_ids", list[str])
    owners, tree = fields.take("user_ids", list[str | int]), fields.take("filter", Any)
    fields.refuse("memory_type", instead="Delete by id, or by `filter`.", unless=())
    fields.finish()
    if ids is None:
        if owners is not None:
            raise Invalid("`user_ids` only says whose `memory_ids` are. To erase a user's memories, send `user_id`.")
        add_filter(conditions, tree)
        return {"success": True, "deleted": await conditions.erase(forms=SAID)}
    if tree is not None or conditions.narrowing():
        raise Invalid("`memory_ids` cannot be combined with `agent_id` or `filter`. Send one of them.")
    if owners is not None:
        conditions.add_id("user_id", only_value("user_ids", owners), "user_ids")
    return await erase_by_id(exchange, ids, conditions.ids.get("user_id"))
