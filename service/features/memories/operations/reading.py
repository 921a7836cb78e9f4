from typing import Annotated, Literal

from service.features.memories.showing import MemoryPage, read_memory, read_page
from service.operations.arguments import AllUsers, Cursor, Limit, MemoryId, Name, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, select
from service.store.loading import Memory
from service.store.memories import cursor_before
from service.store.reach import find_memory
from tenants.database.transaction import Transaction


class GetMemory(UserArguments, kw_only=True):
    id: MemoryId


class ListMemories(Filters, kw_only=True):
    include_superseded: bool = False
    order: Annotated[Literal["newest", "oldest"], about("Which come first, by when they were said.")] = "newest"
    around: Annotated[Name | None, about("A memory's id. The first page is then the one around it.")] = None
    limit: Limit = 50
    cursor: Cursor | None = None
    all_users: AllUsers = False


@operation("GET /memories/{id}", "read")
async def get_memory(call: Call, arguments: GetMemory) -> Memory:
    """Read one memory whole. Use it when a search hit shows only part of a long text, or for its chunk ids."""
    return await read_memory(call, arguments.id)


@operation("GET /memories", "read")
async def list_memories(call: Call, arguments: ListMemories) -> MemoryPage:
    """List memories by when they were said, a page at a time. Use it to browse, or to reread a conversation.
    To find something by its meaning, use search_memory.
    """
    selection = select(call, arguments, all_users=arguments.all_users, include_superseded=arguments.include_superseded)
    cursor, newest_first = arguments.cursor, arguments.order == "newest"
    if cursor is None and (around := arguments.around) is not None:

        def find_start(tx: Transaction) -> str | None:
            row = find_memory(tx, call.access.reach, around)
            return cursor_before(tx, selection, row, (arguments.limit - 1) // 2, newest_first=newest_first)

        cursor = await call.read(find_start)
    return await read_page(call, selection, cursor, arguments.limit, newest_first=newest_first)


OPERATIONS = [get_memory, list_memories]
