from datetime import datetime, timedelta
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from service.operations.arguments import AllUsers, Cursor, Limit, Name, OnlySpace, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.briefs import load_briefs
from service.store.history import EventFilter, page_of_events
from service.store.reach import find_memory
from service.store.values import EventType
from tenants.database.transaction import Transaction


class QueryTimeline(UserArguments, kw_only=True):
    since_days: Annotated[float, Meta(gt=0, le=100_000, description="How far back to look.")] = 7
    event_type: EventType | None = None
    memory_id: Annotated[Name | None, about("Only this memory's history.")] = None
    scope: ReadScope = None
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    limit: Limit = 50
    cursor: Cursor | None = None
    all_users: AllUsers = False


class Event(Struct):
    """`summary` is of the memory as it is now. `related_id` is its successor, or the other end of a link."""

    event_type: EventType
    timestamp: datetime
    memory_id: str
    related_id: str | None
    summary: str
    # The rest are left out where they do not apply.
    previous: Annotated[dict[str, Any], about("The earlier values of what changed.")] | UnsetType = UNSET
    reason: str | UnsetType | None = UNSET
    relationship_id: str | UnsetType = UNSET
    relationship_type: str | UnsetType = UNSET
    confidence: float | UnsetType = UNSET


class Timeline(Struct):
    events: list[Event]
    next_cursor: str | None


@operation("GET /timeline", "read")
async def query_timeline(call: Call, arguments: QueryTimeline) -> Timeline:
    """List what happened to memories, newest first: what was stored, changed, superseded, archived or linked, with
    earlier text and reasons. Use it to see what changed lately, or with `memory_id` for one memory's history.
    """
    if arguments.memory_id is None:
        owners = call.access.owners_to_read(arguments.visibility, arguments.all_users)
    else:
        owners = call.access.owners_to_read(arguments.visibility) if arguments.visibility else call.access.reach.owners
    # An id is reached whatever the connection's scope, as it is by get_memory.
    labels = scope_labels(call, arguments.scope) if arguments.scope or arguments.memory_id is None else []
    since = call.now - timedelta(days=arguments.since_days)
    wanted = EventFilter(since, owners, labels, arguments.event_type, arguments.memory_id)

    def read(tx: Transaction) -> Timeline:
        if arguments.memory_id is not None:
            find_memory(tx, call.access.reach, arguments.memory_id)
        rows, following = page_of_events(tx, wanted, arguments.cursor, arguments.limit)
        briefs = load_briefs(tx, {row.memory_id for row in rows})
        found = [
            Event(
                row.event_type, row.at, row.memory_id, row.related_id, briefs[row.memory_id].summary, **row.detail or {}
            )
            for row in rows
        ]
        return Timeline(found, following)

    return await call.read(read)


OPERATIONS = [query_timeline]
