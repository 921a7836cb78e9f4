"""What an id in a file stands for here.

An id is kept unless another owner has it. Then it becomes an alias, which is the same at every import.
"""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from service.store.change import Change
from service.store.links import owners_of_links
from service.store.memories import owners_by_id
from service.store.tombstones import ANYONE, find_tombstones, owner_digest
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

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
    aliases = {file_id: alias(change.tenant, owner, file_id) for file_id in file_ids if file_id is not None}
    wanted, digests = [*aliases, *aliases.values()], (owner_digest(change.tenant, owner), ANYONE)
    # None marks another owner's.
    held: dict[str, State | None] = {}
    for grave in find_tombstones(tx, wanted):
        held[grave.memory_id] = "erased" if grave.owner_digest in digests else None
    for memory_id, holder in owners_by_id(tx, wanted).items():
        held[memory_id] = "stored" if holder == owner else None

    def slot(file_id: str, other: str) -> Slot:
        if state := held.get(other):
            return Slot(other, state)
        state = held.get(file_id, "free")
        return Slot(file_id, state) if state else Slot(other, "free")

    return {file_id: slot(file_id, other) for file_id, other in aliases.items()}


def find_link_ids(change: Change, owner: str, file_ids: Iterable[str]) -> dict[str, Slot]:
    aliases = {file_id: alias(change.tenant, owner, file_id) for file_id in file_ids}
    holders = owners_of_links(change.tx, [*aliases, *aliases.values()])
    chosen = {
        file_id: other if holders.get(other) == owner or holders.get(file_id, owner) != owner else file_id
        for file_id, other in aliases.items()
    }
    return {file_id: Slot(here, "stored" if here in holders else "free") for file_id, here in chosen.items()}
