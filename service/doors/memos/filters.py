"""MemOS's subjects, filters and views."""

from typing import Any

from service.doors.compatible.conditions import Conditions, each_condition, only_value
from service.doors.compatible.door import Exchange
from service.doors.compatible.fields import Fields, typed, unsupported
from tenants.errors import Invalid

# What MemOS calls memories. Documents are reached through knowledge bases.
SAID = ["turn", "note"]
_IDS = ("user_id", "agent_id", "app_id", "conversation_id")
_NOT_FILTERED = ("update_time", "related_id", "memory_type", "agent", "public", "knowledgebase", "user")
_VIEWS = {"detail_factual", "preference"}


async def read_fields(exchange: Exchange, *, files: bool = False) -> Fields:
    fields = await exchange.fields(files=files)
    # The directory in which the user found the client.
    fields.excuse("source")
    return fields


def read_subject(exchange: Exchange, fields: Fields, *names: str) -> Conditions:
    conditions = Conditions(exchange)
    for name in ("user_id", "agent_id", *names):
        conditions.add_id(name, fields.take(name, Any))
    return conditions


def add_filter(conditions: Conditions, tree: Any) -> None:
    if tree is None:
        return
    for name, value in each_condition(tree["user"] if is_for_user_only(tree) else tree, "filter"):
        if value is None:
            raise Invalid(f"`{name[:100]}` in `filter` is null. Set it or leave it out.")
        if name in _IDS:
            conditions.add_id(name, value)
        elif name == "create_time":
            conditions.add_times(name, value)
        elif name == "tags":
            if not isinstance(value, dict) or value.keys() != {"contains"}:
                raise unsupported("this condition on `tags`", "Use `contains`.")
            conditions.tags.append(typed(only_value(name, value["contains"]), str, name))
        elif name in _NOT_FILTERED:
            raise unsupported(f"`{name}` in `filter`", f"Use {', '.join(_IDS)}, tags, create_time or a key of `info`.")
        else:
            conditions.add_metadata(name, value)


def is_for_user_only(tree: Any) -> bool:
    return isinstance(tree, dict) and tree.keys() == {"user"}


def read_views(fields: Fields, name: str) -> set[str]:
    views = set(fields.take(name, list[str], _VIEWS))
    if not views or views - _VIEWS:
        raise unsupported(f"this `{name}`", "The views are detail_factual and preference.")
    return views


def refuse_sharing(fields: Fields) -> None:
    fields.refuse("allow_public", instead="Share a note through Memhold's own API, with `visibility` tenant.")
    fields.refuse("allow_knowledgebase_ids", instead="A knowledge base holds only the files added to it.")
