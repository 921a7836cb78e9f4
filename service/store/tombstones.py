"""The ids of erased memories. A tombstone names its owner by a hash, so that it can outlast the user."""

from collections.abc import Iterable

from msgspec import Struct, structs

from service.store.labels import label
from service.store.tables import tombstones
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction, keep_existing
from tenants.tenant import Tenant

# The `owner_digest` of a deletion whose owner is not known. It holds for everyone.
ANYONE = ""


class TombstoneRow(Struct, frozen=True):
    memory_id: str
    owner_digest: str


def owner_digest(tenant: Tenant, owner: str) -> str:
    return label(tenant, "owner", owner)


def find_tombstones(tx: Transaction, memory_ids: Iterable[str]) -> list[TombstoneRow]:
    return tx.rows(TombstoneRow, tx.select(tombstones).where(one_of(tombstones.c.memory_id, memory_ids)))


def add_tombstones(tx: Transaction, rows: Iterable[TombstoneRow]) -> None:
    tx.insert(tombstones, [structs.asdict(row) for row in rows], keep_existing)
