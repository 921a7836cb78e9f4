"""mem0's ids and filters. A run is a conversation, and an app is a tag."""

import ast
import json
from typing import Any

from service.doors.compatible.conditions import Conditions, each_condition
from service.doors.compatible.door import Exchange
from service.doors.compatible.fields import Fields, typed, unsupported
from tenants.errors import Invalid

OUR_NAMES = {"user_id": "user_id", "agent_id": "agent_id", "app_id": "app_id", "run_id": "conversation_id"}
_LONGEST_IN_A_QUERY = 10_000


def read_ids(exchange: Exchange, fields: Fields, *, erasing: bool = False) -> Conditions:
    """The ids at the top level, and everything in `filters`."""
    conditions = Conditions(exchange)
    for name, ours in OUR_NAMES.items():
        conditions.add_id(ours, fields.take(name, str | int), name)
    filters = fields.take("filters", Any)
    if not erasing:
        filters = conditions.unless_empty(filters, "filters")
    for name, value in each_condition(_decoded(filters), "filters") if filters is not None else ():
        if erasing and value in (None, {}):
            raise Invalid(f"`{name[:100]}` in `filters` is empty, so nothing was erased. Set it or leave it out.")
        if value is not None:
            _add(conditions, name, value)
    return conditions


def read_filters(exchange: Exchange, fields: Fields, *, erasing: bool = False) -> Conditions:
    conditions = read_ids(exchange, fields, erasing=erasing)
    if (metadata := fields.take("metadata", Any)) is not None:
        metadata = _decoded(metadata)
        if erasing and not metadata:
            raise Invalid("`metadata` is empty, so nothing was erased. Set it or leave it out.")
        _add(conditions, "metadata", metadata)
    for name, operator in (("start_date", "gte"), ("end_date", "lte")):
        if (bound := fields.take(name)) is not None:
            conditions.add_times(name, {operator: bound})
    fields.refuse("categories", instead="It assigns none. Filter by `metadata`.", unless=())
    return conditions


def _add(conditions: Conditions, name: str, value: Any) -> None:
    if name in OUR_NAMES:
        conditions.add_id(OUR_NAMES[name], value, name)
    elif name == "created_at":
        conditions.add_times(name, value)
    elif name == "metadata":
        for key, wanted in typed(value, dict[str, Any], name).items():
            conditions.add_metadata(key, wanted)
    else:
        raise unsupported(f"a filter on `{name[:100]}`", f"Filter by {', '.join(OUR_NAMES)}, created_at or metadata.")


def _decoded(value: Any) -> Any:
    """In a query an object is JSON or, from the Python client, the `repr` of a dict."""
    if not isinstance(value, str) or len(value) > _LONGEST_IN_A_QUERY:
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        pass
    try:
        # By way of JSON, which refuses sets and bytes.
        return json.loads(json.dumps(ast.literal_eval(value)))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise Invalid("`filters` or `metadata` cannot be read as an object. Send it as JSON.") from None
