"""Reading memories back for a reply."""

from msgspec import Struct

from service.operations.call import Call
from service.store.loading import Memory, load_memories
from service.store.memories import memories_by_id, page_of_memories
from service.store.reach import find_memory
from service.store.selection import Selection
from tenants.database.transaction import Transaction
from tenants.errors import NotFound

PAST_RETENTION = "What is dated before the tenant's `retention_days` has expired at once, and no read will find it."


class MemoryPage(Struct):
    memories: list[Memory]
    next_cursor: str | None


async def read_memory(call: Call, memory_id: str) -> Memory:
    return await call.read(
        lambda tx: load_memories(tx, [find_memory(tx, call.access.reach, memory_id)], call.now, whole=True)[0]
    )


async def read_written(call: Call, memory_id: str) -> Memory:
    """For a write's reply. What is stored with an old date may be past its retention already."""

    def read(tx: Transaction) -> Memory:
        try:
            rows = [find_memory(tx, call.access.reach, memory_id)]
        except NotFound:
            expired = memories_by_id(tx, [memory_id], expired_too=True)
            if not (
                rows := [row for row in expired if row.updated_at >= call.now and call.access.reach.sees(row.owner)]
            ):
                raise
            call.warnings.append(PAST_RETENTION)
        return load_memories(tx, rows, call.now, whole=True)[0]

    return await call.read(read)


async def read_page(
    call: Call, selection: Selection, cursor: str | None, limit: int, *, newest_first: bool = True
) -> MemoryPage:
    def read(tx: Transaction) -> MemoryPage:
        rows, following = page_of_memories(tx, selection, cursor, limit, newest_first=newest_first)
        return MemoryPage(load_memories(tx, rows, call.now), following)

    return await call.read(read)
