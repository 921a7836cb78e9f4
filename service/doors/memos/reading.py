import math
from typing import Annotated, Any

from msgspec import Meta

from service.doors.compatible.door import Exchange, Json
from service.doors.compatible.fields import Fields
from service.doors.memos.filters import SAID, add_filter, is_for_user_only, read_fields, read_subject, read_views
from service.doors.memos.knowledge_bases import filters_for_searching
from service.doors.memos.shapes import fact_shape, lists, preference_shape, score_of, whole_shape
from service.operations.arguments import Fraction

_Count = Annotated[int, Meta(ge=1)]


def _views(fields: Fields) -> set[str]:
    views = read_views(fields, "include_memory_view")
    return views if fields.take("include_preference", bool, True) else views - {"preference"}


async def search_memory(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    conditions = read_subject(exchange, fields)
    tree = conditions.unless_empty(fields.take("filter", Any), "filter")
    add_filter(conditions, tree)
    limit, relativity = fields.take("memory_limit_number", _Count, 9), fields.take("relativity", Fraction, 0)
    asked = {"query": fields.require("query"), "limit": limit, "min_score": score_of(relativity)}
    views, most_preferences = _views(fields), fields.take("preference_limit_number", Annotated[int, Meta(ge=0)], 9)
    bases = fields.take("knowledgebase_ids", Annotated[list[str], Meta(max_length=20)], [])
    # In MemOS the conversation does not narrow a search either.
    fields.excuse("conversation_id", "tool_memory_limit_number", "skill_limit_number")
    fields.refuse("include_tool_memory", "include_skill", instead="Tool messages are found among the other memories.")
    fields.refuse("context_format", instead="Use `memory`.", unless=("memory",))
    fields.finish()
    user, narrowing = conditions.user(), conditions.narrowing()
    searches = [narrowing | {"forms": SAID, "visibility": "user"}]
    # A document has no agent, and a filter under `user` is not meant for it.
    for_files = (
        {} if is_for_user_only(tree) else {name: value for name, value in narrowing.items() if name != "agent_id"}
    )
    searches += [for_files | base for base in await filters_for_searching(exchange, bases, user)]
    hits = [
        hit
        for search in searches
        for hit in (await exchange.call("search_memory", user_id=user, **asked, **search))["hits"]
    ]
    hits = sorted(hits, key=lambda hit: -hit["score"])[:limit]
    facts = [fact_shape(hit) for hit in hits] if "detail_factual" in views else []
    preferred = [hit for hit in hits if hit.get("kind") == "preference" and "preference" in views]
    preferences = [preference_shape(hit["id"], hit["text"], hit["created_at"]) for hit in preferred]
    return lists(facts, preferences[:most_preferences]) | {"preference_note": ""}


async def get_memory(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    conditions = read_subject(exchange, fields)
    add_filter(conditions, conditions.unless_empty(fields.take("filter", Any), "filter"))
    page, size = fields.take("page", _Count, fields.take("current", _Count, 1)), fields.take("size", _Count, 10)
    views = _views(fields)
    # True is the client's default, and there are none to include.
    fields.excuse("include_tool_memory")
    fields.finish()
    user, narrowing = conditions.user(), conditions.narrowing()
    found: Json = {"memories": [], "total": 0}
    if "detail_factual" in views:
        which = narrowing | {"user_id": user, "forms": SAID, "visibility": "user"}
        found = await exchange.listing("page_memories", page=page, limit=size, **which)
    # The profile takes no filter, so under one it would show what was filtered out.
    unfiltered = "preference" in views and not narrowing
    stated = (await exchange.call("get_user_profile", user_id=user))["preferences"] if unfiltered else []
    preferences = [preference_shape(entry["sources"][0], entry["text"], entry["said_at"]) for entry in stated]
    total = max(found["total"], len(preferences))
    shown = lists([fact_shape(memory) for memory in found["memories"]], preferences[(page - 1) * size : page * size])
    return shown | {"total": total, "size": size, "current": page, "pages": math.ceil(total / size)}


async def get_memory_by_id(exchange: Exchange) -> Json:
    (await read_fields(exchange)).finish()
    return whole_shape(await exchange.call("get_memory", id=exchange.path["id"]))


async def get_message(exchange: Exchange) -> Json:
    fields = await read_fields(exchange)
    conditions = read_subject(exchange, fields)
    conditions.add_id("conversation_id", fields.require("conversation_id"))
    limit = fields.take("message_limit_number", _Count, 6)
    # Only one conversation is ever read.
    fields.excuse("conversation_limit_number")
    fields.finish()
    which = conditions.narrowing() | {"user_id": conditions.user(), "forms": ["turn"], "visibility": "user"}
    newest = await exchange.listing("list_memories", limit=limit, include_superseded=True, **which)
    messages = [
        {
            "role": turn["role"],
            "content": turn["content"],
            "create_time": turn["created_at"],
            "update_time": turn["updated_at"],
        }
        for turn in reversed(newest["memories"])
    ]
    return {"message_detail_list": messages}
