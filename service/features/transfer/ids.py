"""What an id in a file stands for here.

An id is kept unless another owner has it. Then it becomes an alias, which is the same at every import.
"""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from service.store.change import Change
from service.store.labels import label
from service.store.links import relationships
from service.store.tables import memories, tombstones
from tenants.database.schema import one_of
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

# The `owner_digest` of a deletion whose owner is not known. It holds for everyone.
ANYONE = ""

State = Literal["free", "stored", "erased"]


@dataclass(slots=True)
class Slot:
    id: str
    state: State


def alias(tenant: Tenant, owner: str, file_id: str) -> str:
    return str(uuid.UUID(keyed_hash(tenant.secret, "import", owner, file_id), version=4))


def find_slots(change: Change, owner: str, file_ids: Iterable[str | None]) -> dict[str, Slot]:
    """For memories. A slot that is not free is the owner's own."""
    tx = change.tx
    aliases = {one: alias(change.tenant, owner, one) for one in file_ids if one is not None}
    wanted, digests = [*aliases, *aliases.values()], (label(change.tenant, "owner", owner), ANYONE)
    # None marks another owner's.
    held: dict[str, State | None] = {}
    for grave in tx.all(tx.select(tombstones).where(one_of(tombstones.c.memory_id, wanted))):
        held[grave.memory_id] = "erased" if grave.owner_digest in digests else None
    for row in tx.all(tx.select(memories, memories.c.id, memories.c.owner).where(one_of(memories.c.id, wanted))):
        held[row.id] = "stored" if row.owner == owner else None

    def slot(file_id: str, other: str) -> Slot:
        if state := held.get(other):
            return Slot(other, state)
        state = held.get(file_id, "free")
        return Slot(file_id, state) if state else Slot(other, "free")

    return {one: slot(one, other) for one, other in aliases.items()}


def find_link_ids(change: Change, owner: str, file_ids: Iterable[str]) -> dict[str, Slot]:
    aliases = {one: alias(change.tenant, owner, one) for one in file_ids}
    query = change.tx.select(relationships, relationships.c.id, relationships.c.owner)
    rows = change.tx.all(query.where(one_of(relationships.c.id, [*aliases, *aliases.values()])))
    holders = {row.id: row.owner for row in rows}
    chosen = {
        one: other if holders.get(other) == owner or holders.get(one, owner) != owner else one
        for one, other in aliases.items()
    }
    return {one: Slot(here, "stored" if here in holders else "free") for one, here in chosen.items()}
