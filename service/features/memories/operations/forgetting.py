from msgspec import Struct

from service.features.memories.operations.reading import read_memory
from service.operations.arguments import MemoryId, MemoryIds, WriteArguments
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.change import Change
from service.store.editing import set_archived
from service.store.erasing import erase_memories, may_repeat
from service.store.loading import Memory
from service.store.reach import find_memories, find_memory

_MOST_NAMED = 50


class Forget(WriteArguments, kw_only=True):
    id: MemoryId


class DeleteMemory(WriteArguments, kw_only=True):
    memory_ids: MemoryIds


class Deleted(Struct):
    deleted: int


@operation("POST /memories/{id}/forget", "delete")
async def forget(call: Call, arguments: Forget) -> Memory:
    """Archive a memory that is no longer useful. It leaves search but is kept, and update with
    `archived: false` brings it back. If the user wants it gone for good, use delete_memory.
    """

    def archive(change: Change) -> str:
        set_archived(change, find_memory(change.tx, call.reach, arguments.id, to_change=True), True)
        return arguments.id

    return await read_memory(call, await call.commit(archive, str))


@operation("POST /memories/delete", "delete")
async def delete_memory(call: Call, arguments: DeleteMemory) -> Deleted:
    """Erase memories for good, with their history, their links and the facts derived from them alone. Use it
    when the user asks for something to be deleted. It cannot be undone.

    If any id is unknown, nothing is erased.
    """

    def erase(change: Change) -> tuple[int, list[str]]:
        rows = find_memories(change.tx, call.reach, arguments.memory_ids, to_change=True)
        kin = may_repeat(change.tx, rows)
        return erase_memories(change, [row.id for row in rows]), kin

    deleted, kin = await call.commit(erase, tuple[int, list[str]])
    warn_of_kin(call, kin)
    return Deleted(deleted)


def warn_of_kin(call: Call, ids: list[str]) -> None:
    if ids:
        more = f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else ""
        call.warnings.append(
            "These memories remain and may say the same, as its sources, facts drawn from it, or its earlier or "
            f"later versions: {', '.join(ids[:_MOST_NAMED])}{more}. Delete them too if it must be gone entirely."
        )


OPERATIONS = [forget, delete_memory]
