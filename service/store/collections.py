"""Which collection serves a tenant, which is being built to replace it, and what model filled each."""

import secrets
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Boolean, Column, Text

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.vectors.index import Dense, IndexUnavailable, VectorIndex
from service.store.labels import label
from tenants.database.schema import Json, tenant_table
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

Stage = Literal["live", "next"]

collections = tenant_table(
    "collections",
    Column("stage", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("fingerprint", Json, nullable=False),
    # The row comes first and the collection after, so that no collection is ever unaccounted for.
    Column("created", Boolean, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Collection:
    name: str
    model: str
    fingerprint: Dense
    created: bool

    def fits(self, profile: ModelProfile) -> bool:
        return profile.made(self.model, self.fingerprint)


class OtherModel(IndexUnavailable):
    def __init__(self, collection: Collection, profile: ModelProfile) -> None:
        other = collection.model if collection.model != profile.name else f"a different model named {profile.name}"
        super().__init__(
            f"This tenant's index is for {other}, but the server embeds with {profile.name}. The operator can "
            "run `memhold reindex`, or restore the setting."
        )


def load_collections(tx: Transaction) -> dict[Stage, Collection]:
    rows = tx.all(tx.select(collections))
    return {row.stage: Collection(row.name, row.model, row.fingerprint, row.created) for row in rows}


def plan_collection(tx: Transaction, tenant: Tenant, stage: Stage, profile: ModelProfile) -> None:
    """Does nothing if the stage is taken."""
    name = _prefix(tenant) + secrets.token_hex(3)
    row = {
        "stage": stage,
        "name": name,
        "model": profile.name,
        "fingerprint": profile.fingerprint,
        "created": False,
    }
    tx.insert_with(tx.upsert(collections).on_conflict_do_nothing(), [row])


async def collections_in_index(index: VectorIndex, tenant: Tenant) -> list[str]:
    return [name for name in await index.collections() if name.startswith(_prefix(tenant))]


def _prefix(tenant: Tenant) -> str:
    # The hash sets this tenant apart from an earlier one of the same id, and from another installation's.
    return f"memhold_{tenant.id}_{label(tenant, 'collection')[:8]}_"
