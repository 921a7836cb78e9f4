"""Reading memories back for a reply."""

from msgspec import Struct

from service.operations.call import Call
from service.store.loading import Memory, load_memories
from service.store.memories import page_of_memories
from service.store.reach import find_memory
from service.store.selection import Selection
from tenants.database.transaction import Transaction


class MemoryPage(Struct):
    memories: list[Memory]
    next_cursor: str | None


async def read_memory(call: Call, memory_id: str) -> Memory:
    return await call.read(
        lambda tx: load_memories(tx, [find_memory(tx, call.access.reach, memory_id)], call.now, whole=True)[0]
    )


async def read_page(
    call: Call, selection: Selection, cursor: str | None, limit: int, *, newest_first: bool = True
) -> MemoryPage:
    def read(tx: Transaction) -> MemoryPage:
        rows, following = page_of_memories(tx, selection, cursor, limit, newest_first=newest_first)
        return MemoryPage(load_memories(tx, rows, call.now), following)

    return await call.read(read)
