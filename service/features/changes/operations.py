from typing import Annotated

from msgspec import Struct

from service.features.changes.showing import MemoryChange, show_change
from service.operations.arguments import Cursor, Limit, OnlySpace, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.feed import KEPT_FOR, change_id, changes_after, number_in, oldest_number
from tenants.counters import counters_of
from tenants.database.transaction import Transaction
from tenants.errors import Invalid, Problem


class ListChanges(UserArguments, kw_only=True):
    space: OnlySpace = None
    limit: Limit = 100
    cursor: Cursor | None = None


class ChangePage(Struct):
    changes: list[MemoryChange]
    next_cursor: Annotated[str, about("Always given. Keep it, and ask again later.")]
    has_more: bool


@operation("GET /changes", "read", tool=False, hot_path=True)
async def list_changes(call: Call, arguments: ListChanges) -> ChangePage:
    """List what has happened to the memories that the caller can reach, oldest first and by their ids only.
    Following `next_cursor` misses nothing. A call that names no user covers every user.
    """
    after = None if arguments.cursor is None else number_in(call.tenant, arguments.cursor)

    def read(tx: Transaction) -> ChangePage:
        last = counters_of(tx).last_change
        if arguments.cursor is not None and (after is None or after > last):
            raise Invalid("`cursor` is not one that this feed gave out. Pass `next_cursor` unchanged.")
        if after is not None and after + 1 < (oldest_number(tx) or last + 1):
            raise Problem(
                410,
                "cursor_expired",
                f"Changes are kept for {KEPT_FOR.days} days, and some after this `cursor` are gone. Read the memories "
                "afresh, and follow the feed again with no `cursor`.",
            )
        rows = changes_after(tx, after or 0, call.access.reach.owners, arguments.limit + 1)
        page, more = rows[: arguments.limit], len(rows) > arguments.limit
        shown = [show_change(call.tenant, row) for row in page]
        return ChangePage(shown, change_id(call.tenant, page[-1].number if more else last), more)

    return await call.read(read)


OPERATIONS = [list_changes]
