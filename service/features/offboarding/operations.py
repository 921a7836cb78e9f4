from datetime import datetime
from typing import Annotated

from msgspec import Struct
from sqlalchemy import func

from auth.users import UserId
from service.features.memories.operations.forgetting import Deleted
from service.operations.arguments import AllUsers, Cursor, Limit, UserArguments, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.change import Change
from service.store.erasing import erase_matching
from service.store.paging import cut_page, word_cursor
from service.store.tables import memories
from tenants.database.schema import metadata
from tenants.database.transaction import Transaction


class ListUsers(UserArguments, kw_only=True):
    limit: Limit = 100
    cursor: Cursor | None = None
    all_users: AllUsers = False


class DeleteUser(WriteArguments, kw_only=True):
    user_id: Annotated[UserId, about("The user to erase.")]


class UserSummary(Struct):
    user_id: str
    memories: int
    bytes: int
    last_written_at: datetime


class UserPage(Struct):
    users: list[UserSummary]
    next_cursor: str | None


@operation("GET /users", "read", tool=False)
async def list_users(call: Call, arguments: ListUsers) -> UserPage:
    """List the users who have memories, by id. A call that has a user lists only that one."""
    everyone = call.caller.user is None or arguments.all_users
    owners, after = call.owners_to_read(None if everyone else "user", everyone), word_cursor(arguments.cursor)

    def read(tx: Transaction) -> UserPage:
        totals = (func.count(), func.sum(memories.c.size + memories.c.history_size), func.max(memories.c.updated_at))
        query = tx.select(memories, memories.c.owner, *totals).where(memories.c.owner > after)
        if owners is not None:
            query = query.where(memories.c.owner.in_(owners))
        rows = tx.all(query.group_by(memories.c.owner).order_by(memories.c.owner).limit(arguments.limit + 1))
        found = [UserSummary(owner, count, int(size), at) for owner, count, size, at in rows]
        return UserPage(*cut_page(found, arguments.limit, lambda user: user.user_id))

    return await call.read(read)


@operation("DELETE /users/{user_id}", "delete", tool=False)
async def delete_user(call: Call, arguments: DeleteUser) -> Deleted:
    """Erase everything stored for a user, in one step and for good. Keys bound to the user stay valid."""
    deleted = await call.commit(lambda change: _erase_user(change, arguments.user_id), int)
    await call.runtime.vacuum_log()
    return Deleted(deleted)


def _erase_user(change: Change, owner: str) -> int:
    count = erase_matching(change, memories.c.owner == owner)
    # Found by their column, so that no table can be left out, now or later.
    for table in reversed(metadata.sorted_tables):
        if "owner" in table.c:
            change.tx.delete(table, table.c.owner == owner)
    change.erased_text = True
    return count


OPERATIONS = [list_users, delete_user]
