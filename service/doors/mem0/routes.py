import uuid
from datetime import timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from msgspec import Meta

from service.doors.compatible.conditions import EVERY_USER, Conditions
from service.doors.compatible.door import NULL, Door, Exchange, Json, Route
from service.doors.compatible.fields import Fields, typed, unsupported
from service.doors.compatible.turns import add_turns, read_turns
from service.doors.mem0.filters import OUR_NAMES, read_filters, read_ids
from service.doors.mem0.shapes import UNNAMED_RUN, history_shape, hit_shape, memory_shape
from service.doors.requests import runtime_of
from service.operations.times import read_time
from tenants.errors import Invalid, Problem
from tenants.hashing import keyed_hash

_Batch = Annotated[list[Json], Meta(min_length=1, max_length=1000)]
_ALL_DAYS = 100_000


async def _fields(exchange: Exchange) -> Fields:
    fields = await exchange.fields()
    # The key decides the organisation and the project, and the route the version.
    fields.excuse("org_id", "project_id", "version", "api_version", "source")
    fields.refuse("output_format", instead="Replies have the v1.1 format.", unless=("v1.1",))
    fields.refuse("enable_graph", instead="Memhold's own API has relationships and entities.")
    return fields


def _read_expiry(exchange: Exchange, fields: Fields) -> str | None:
    """A memory lasts through its `expiration_date`, in UTC."""
    text: str = fields.take("expiration_date", str, "").strip()
    if not text:
        return None
    at = read_time(text, ZoneInfo("UTC"), "expiration_date") + timedelta(days=":" not in text)
    if at <= runtime_of(exchange.request).clock():
        raise Invalid(f"`expiration_date` {text!r} has passed. Give a later date, or delete the memory.")
    return at.isoformat()


async def ping(exchange: Exchange) -> Json:
    # No `user_email`, which the client would send to its telemetry.
    return {"status": "ok", "org_id": exchange.tenant.id, "project_id": exchange.tenant.id}


async def add(exchange: Exchange) -> Json:
    fields = await _fields(exchange)
    subject = read_ids(exchange, fields)
    if subject.metadata or subject.after or subject.before:
        raise Invalid(f"When adding, `filters` may hold only {', '.join(OUR_NAMES)}.")
    messages, metadata = fields.require("messages", list[Json]), fields.take("metadata", dict)
    turns = await read_turns(exchange, messages, metadata, fields.take("timestamp", str | float))
    fields.excuse("infer", "async_mode")
    expires_at = _read_expiry(exchange, fields)
    fields.refuse("immutable", instead="Use a key without the `write` scope.")
    steering = ("custom_instructions", "agent_custom_instructions", "custom_categories", "structured_data_schema")
    fields.refuse(*steering, "includes", "excludes", instead="Messages are stored as they were said.")
    fields.finish()
    if len(turns.texts) == 1:
        # One message alone is no resent history: it is being said again, even if it was deleted before.
        subject.ids["user_id"] = subject.user()
        subject.ids.setdefault("conversation_id", UNNAMED_RUN + uuid.uuid4().hex)
    added = await add_turns(subject, turns, expires_at)
    ids = added["memory_ids"]
    texts = await _texts_of(exchange, ids, turns.texts)
    results = [
        {"id": memory_id, "event": "ADD", "memory": text, "data": {"memory": text}}
        for memory_id, text in zip(ids, texts, strict=True)
    ]
    return {"event_id": str(uuid.uuid4()), "status": "SUCCEEDED", "results": results}


async def _texts_of(exchange: Exchange, ids: list[str], sent: list[str]) -> list[str | None]:
    """add_message says how many turns it skipped, but not which."""
    if len(ids) == len(sent):
        return list(sent)
    if "read" not in exchange.caller.scopes:
        return [None] * len(ids)
    return [(await exchange.call("get_memory", id=memory_id))["content"] for memory_id in ids]


def _shown(fields: Fields) -> list[str] | None:
    """The `fields` to return, once the options that searching and listing share are read."""
    fields.excuse("show_expired", "latest_only")
    wanted: list[str] | None = fields.take("fields", list[str])
    fields.finish()
    return wanted


def _cut(shapes: list[Json], wanted: list[str] | None) -> list[Json]:
    return [{name: shape.get(name) for name in ("id", *wanted)} for shape in shapes] if wanted else shapes


async def search(exchange: Exchange) -> Json:
    fields = await _fields(exchange)
    conditions = read_filters(exchange, fields)
    query, threshold = fields.require("query"), fields.take("threshold", float)
    limit = fields.take("top_k", int, fields.take("limit", int))
    fields.excuse("keyword_search")
    fields.refuse("rerank", "filter_memories", instead="Hits are already ranked by meaning, keywords and dates.")
    fields.refuse("reference_date", instead="Dates in a query count from now. Filter by `created_at`.")
    wanted, user = _shown(fields), conditions.user()
    found = await exchange.call(
        "search_memory",
        query=query,
        limit=limit,
        min_score=threshold,
        user_id=user,
        visibility="user",
        **conditions.narrowing(),
    )
    return {"results": _cut([hit_shape(hit, user) for hit in found["hits"]], wanted)}


def _number(fields: Fields, name: str, default: int) -> int:
    value = fields.take(name, int | str, default)
    digits = isinstance(value, str) and value.isdecimal() and len(value) < 10
    return int(typed(int(value) if digits else value, Annotated[int, Meta(ge=1)], name))


async def get_all(exchange: Exchange) -> Json:
    fields = await _fields(exchange)
    conditions = read_filters(exchange, fields)
    most = min(100, runtime_of(exchange.request).settings.max_limit)
    page, size = _number(fields, "page", 1), _number(fields, "page_size", _number(fields, "top_k", most))
    wanted = _shown(fields)
    found = await exchange.listing(
        "page_memories", page=page, limit=size, user_id=conditions.user(), visibility="user", **conditions.narrowing()
    )
    return {
        "count": found["total"],
        "next": f"?page={page + 1}&page_size={size}" if page * size < found["total"] else None,
        "previous": f"?page={page - 1}&page_size={size}" if page > 1 else None,
        "results": _cut([memory_shape(memory) for memory in found["memories"]], wanted),
    }


async def get(exchange: Exchange) -> Json:
    (await _fields(exchange)).finish()
    return memory_shape(await exchange.call("get_memory", id=exchange.path["id"]))


def _read_change(exchange: Exchange, fields: Fields) -> Json:
    change = {"content": fields.take("text"), "metadata": fields.take("metadata", dict)}
    change["expires_at"] = NULL if fields.is_null("expiration_date") else _read_expiry(exchange, fields)
    fields.refuse("timestamp", instead="When a memory was said cannot be changed. Add it again.", unless=())
    fields.finish()
    if all(value is None for value in change.values()):
        raise Invalid("Nothing to change. Pass `text`, `metadata` or `expiration_date`.")
    return change


async def update(exchange: Exchange) -> Json:
    memory = await exchange.call("update", id=exchange.path["id"], **_read_change(exchange, await _fields(exchange)))
    return memory_shape(memory) | {"text": memory.get("content")}


async def _every(exchange: Exchange, operation: str, key: str, **arguments: Any) -> list[Json]:
    limit, cursor, found = min(100, runtime_of(exchange.request).settings.max_limit), None, []
    while True:
        page = await exchange.call(operation, limit=limit, cursor=cursor, **arguments)
        found += page[key]
        if (cursor := page["next_cursor"]) is None:
            return found


async def history(exchange: Exchange) -> list[Json]:
    (await _fields(exchange)).finish()
    memory = await exchange.call("get_memory", id=exchange.path["id"])
    which = {"memory_id": memory["id"], "event_type": "updated", "since_days": _ALL_DAYS}
    return history_shape(memory, await _every(exchange, "query_timeline", "events", **which))


async def delete(exchange: Exchange) -> Json:
    fields = await _fields(exchange)
    fields.refuse("delete_linked", instead="Delete each memory by its id.", unless=(False, "false", "False"))
    fields.finish()
    done = await exchange.call("delete_memory", memory_ids=[exchange.path["id"]])
    return {"message": "Memory deleted successfully!", "deleted": done["deleted"]}


async def _erase(conditions: Conditions) -> Json:
    user_id = conditions.ids.get("user_id")
    if user_id in (None, EVERY_USER) or conditions.narrowing():
        deleted = await conditions.erase()
    else:
        deleted = (await conditions.exchange.call("delete_user", user_id=user_id))["deleted"]
    return {"message": "Memories deleted successfully!", "deleted": deleted}


async def delete_all(exchange: Exchange) -> Json:
    fields = await _fields(exchange)
    conditions = read_filters(exchange, fields, erasing=True)
    fields.finish()
    return await _erase(conditions)


async def users(exchange: Exchange) -> Json:
    (await _fields(exchange)).finish()
    # All on one page, since the client's reset() erases only what its first reply lists.
    results = [
        {
            "id": user["user_id"],
            "name": user["user_id"],
            "type": "user",
            "total_memories": user["memories"],
            "updated_at": user["last_written_at"],
        }
        for user in await _every(exchange, "list_users", "users")
    ]
    return {"count": len(results), "next": None, "previous": None, "results": results}


async def delete_entity(exchange: Exchange) -> Json:
    (await _fields(exchange)).finish()
    name, conditions = f"{exchange.path['type']}_id", Conditions(exchange)
    if name not in OUR_NAMES:
        raise unsupported("this type of entity", "Use user, agent, app or run.")
    conditions.add_id(OUR_NAMES[name], exchange.path["name"], name)
    return await _erase(conditions)


async def _read_batch(exchange: Exchange) -> list[Fields]:
    fields = await _fields(exchange)
    items = fields.require("memories", _Batch)
    fields.finish()
    return [Fields(item, f"memories[{at}]") for at, item in enumerate(items)]


async def batch_update(exchange: Exchange) -> Json:
    changes = [{"id": item.require("memory_id")} | _read_change(exchange, item) for item in await _read_batch(exchange)]
    # One key stands for one write, so each update gets its own.
    key, exchange.visit.idempotency_header = exchange.visit.idempotency_header, None
    for at, change in enumerate(changes):
        try:
            await exchange.call("update", **change, idempotency_key=key and keyed_hash(b"", key, str(at)))
        except Problem as problem:
            detail = f"`memories[{at}]` failed: {problem.detail} The {at} before it were updated, and none after it."
            raise Problem(problem.status, problem.code, detail, problem.headers) from None
    return {"message": f"Successfully updated {len(changes)} memories"}


async def batch_delete(exchange: Exchange) -> Json:
    ids = []
    for item in await _read_batch(exchange):
        ids.append(item.require("memory_id"))
        item.finish()
    deleted = (await exchange.call("delete_memory", memory_ids=ids))["deleted"]
    return {"message": f"Successfully deleted {deleted} memories", "deleted": deleted}


def _word_result(result: Any, warnings: list[str]) -> Any:
    return result | {"warnings": warnings} if warnings and isinstance(result, dict) else result


MEM0 = Door(
    "mem0",
    [
        Route("GET", "/v1/ping/", None, ping),
        Route("POST", "/v3/memories/add/", "add_message", add),
        Route("POST", "/v3/memories/search/", "search_memory", search),
        Route("POST", "/v3/memories/", "page_memories", get_all),
        Route("GET", "/v1/memories/{id}/", "get_memory", get),
        Route("PUT", "/v1/memories/{id}/", "update", update),
        Route("GET", "/v1/memories/{id}/history/", "query_timeline", history),
        Route("DELETE", "/v1/memories/{id}/", "delete_memory", delete),
        Route("DELETE", "/v1/memories/", "delete_matching", delete_all),
        Route("GET", "/v1/entities/", "list_users", users),
        Route("DELETE", "/v2/entities/{type}/{name}/", "delete_matching", delete_entity),
        Route("PUT", "/v1/batch/", "update", batch_update),
        Route("DELETE", "/v1/batch/", "delete_memory", batch_delete),
    ],
    _word_result,
    lambda problem: {"detail": problem.detail, "code": problem.code},
)
