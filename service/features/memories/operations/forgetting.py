from service.features.memories.consequences import Deleted, warn_of_kin, warn_of_orphans
from service.features.memories.showing import read_memory
from service.operations.arguments import MemoryId, MemoryIds, WriteArguments
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.change import Change
from service.store.erasing import erase_memories, may_repeat
from service.store.loading import Memory
from service.store.reach import find_memories, find_memory
from service.store.states import set_archived


class Forget(WriteArguments, kw_only=True):
    id: MemoryId


class DeleteMemory(WriteArguments, kw_only=True):
    memory_ids: MemoryIds


@operation("POST /memories/{id}/forget", "delete")
async def forget(call: Call, arguments: Forget) -> Memory:
    """Archive a memory that is no longer useful. It leaves search but is kept, and update with
    `archived: false` brings it back. If the user wants it gone for good, use delete_memory.
    """

    def archive(change: Change) -> str:
        set_archived(change, find_memory(change.tx, call.access.reach, arguments.id, to_change=True), True)
        return arguments.id

    return await read_memory(call, await call.commit(archive, str))


@operation("POST /memories/delete", "delete")
async def delete_memory(call: Call, arguments: DeleteMemory) -> Deleted:
    """Erase memories for good, with their history, their links and the facts derived from them alone. Use it
    when the user asks for something to be deleted. It cannot be undone.

    If any id is unknown, nothing is erased.
    """

    def erase(change: Change) -> tuple[int, list[str]]:
        rows = find_memories(change.tx, call.access.reach, arguments.memory_ids, to_change=True)
        kin = may_repeat(change.tx, rows)
        return erase_memories(change, [row.id for row in rows]), kin

    deleted, kin = await call.commit(erase, tuple[int, list[str]])
    warn_of_kin(call, kin)
    await warn_of_orphans(call, kin)
    return Deleted(deleted)


OPERATIONS = [forget, delete_memory]
