from typing import Annotated

from msgspec import Struct

from auth.users import UserId
from service.features.memories.consequences import Deleted
from service.operations.arguments import AllUsers, Cursor, Limit, Name, UserArguments, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.memories import UserSummary, summarize_users
from service.store.offboarding import erase_user
from service.store.paging import cut_page, word_cursor
from tenants.database.transaction import Transaction


class ListUsers(UserArguments, kw_only=True):
    search: Annotated[Name | None, about("Part of a user's id.")] = None
    limit: Limit = 100
    cursor: Cursor | None = None
    all_users: AllUsers = False


class DeleteUser(WriteArguments, kw_only=True):
    user_id: Annotated[UserId, about("The user to erase.")]


class UserPage(Struct):
    users: list[UserSummary]
    next_cursor: str | None


@operation("GET /users", "read", tool=False)
async def list_users(call: Call, arguments: ListUsers) -> UserPage:
    """List the users who have memories, by id. A call that has a user lists only that one."""
    everyone = call.caller.user is None or arguments.all_users
    owners, after = call.access.owners_to_read(None if everyone else "user", everyone), word_cursor(arguments.cursor)

    def read(tx: Transaction) -> UserPage:
        found = summarize_users(tx, owners, after, arguments.limit + 1, arguments.search)
        return UserPage(*cut_page(found, arguments.limit, lambda user: user.user_id))

    return await call.read(read)


@operation("DELETE /users/{user_id}", "delete", tool=False)
async def delete_user(call: Call, arguments: DeleteUser) -> Deleted:
    """Erase everything stored for a user, in one step and for good. That includes what they wrote in spaces. Their
    memberships and grants end, and their keys stay valid.
    """
    await call.services.observer.meter.flush_for_read(call.tenant.id)
    deleted = await call.commit(lambda change: erase_user(change, arguments.user_id), int)
    call.services.sign_in.grants.refresh()
    await call.services.log_cleaner.clean()
    return Deleted(deleted)


OPERATIONS = [list_users, delete_user]
