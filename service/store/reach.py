"""Finding a memory or a chunk by its id, within what the caller may reach."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from auth.caller import Scope, membership_lacks
from service.store.memories import memories_by_id
from service.store.rows import ChunkRow, MemoryRow
from service.store.tables import chunks
from service.store.values import SHARED, space_of
from tenants.database.transaction import Transaction
from tenants.errors import Forbidden, NotFound

_MOST_IDS_NAMED = 5


@dataclass(frozen=True, slots=True)
class Reach:
    # None is every owner: an unbound credential that names no user may act on any id.
    owners: tuple[str, ...] | None
    may_change_shared: bool
    # What the user may do in each space, and the scope that the call needs.
    memberships: Mapping[str, Collection[Scope]] = field(default_factory=dict)
    need: Scope = "write"
    # Spaces that the call has reached into, though the user may not read there. Its reply is then withheld.
    unreadable: set[str] = field(default_factory=set)

    def sees(self, owner: str) -> bool:
        if self.owners is not None and owner not in self.owners:
            return False
        if space := self._space_without("read", owner):
            self.unreadable.add(space)
        return True

    def check_may_change(self, owner: str, scope: Scope | None = None) -> None:
        if owner == SHARED and not self.may_change_shared:
            raise Forbidden(
                "shared_memory",
                "What the tenant shares (`visibility` tenant) can be created, changed or linked only with a "
                "credential that is not bound to a user.",
            )
        if space := self._space_without(scope or self.need, owner):
            raise membership_lacks(scope or self.need, space)

    def _space_without(self, scope: Scope, owner: str) -> str | None:
        space = space_of(owner) or ""
        return space if space in self.memberships and scope not in self.memberships[space] else None


def chunk_id(form: str, memory_id: str, chunk_index: int) -> str:
    return f"{form}s/{memory_id}:{chunk_index}"


def find_memories(tx: Transaction, reach: Reach, ids: Sequence[str], *, to_change: bool = False) -> list[MemoryRow]:
    """In the order asked, each once. Another's memory is refused just like one that does not exist."""
    wanted = list(dict.fromkeys(ids))
    found = {row.id: row for row in memories_by_id(tx, wanted) if reach.sees(row.owner)}
    if missing := [memory_id for memory_id in wanted if memory_id not in found]:
        named = ", ".join(map(repr, missing[:_MOST_IDS_NAMED]))
        more = f" and {len(missing) - _MOST_IDS_NAMED} more" if len(missing) > _MOST_IDS_NAMED else ""
        outcome = " Nothing was changed." if to_change else ""
        raise NotFound(f"There is no memory with the id {named}{more}.{outcome}")
    if to_change:
        for row in found.values():
            reach.check_may_change(row.owner)
            tx.hold(row.owner)
    return [found[memory_id] for memory_id in wanted]


def find_memory(tx: Transaction, reach: Reach, memory_id: str, *, to_change: bool = False) -> MemoryRow:
    return find_memories(tx, reach, [memory_id], to_change=to_change)[0]


def find_chunk_to_change(tx: Transaction, reach: Reach, wanted: str) -> tuple[MemoryRow, ChunkRow]:
    path, _, index = wanted.rpartition(":")
    memory = next(iter(memories_by_id(tx, [path.rpartition("/")[2]])), None)
    if memory is not None and reach.sees(memory.owner) and index.isdecimal() and len(index) < 10:
        named = (chunks.c.memory_id == memory.id, chunks.c.chunk_index == int(index))
        chunk = tx.row(ChunkRow, tx.select(chunks).where(*named))
        if chunk is not None and chunk_id(memory.form, memory.id, chunk.chunk_index) == wanted:
            reach.check_may_change(memory.owner)
            tx.hold(memory.owner)
            return memory, chunk
    raise NotFound(f"There is no chunk with the `chunk_id` {wanted!r}. Take one from a search hit or a memory.")
