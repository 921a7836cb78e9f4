"""Which vector collection serves a tenant, which is being built to replace it, and what model filled each."""

from typing import Literal

from msgspec import Struct, structs

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.vectors.index import Dense
from service.store.tables import collections
from tenants.database.transaction import Transaction

Stage = Literal["live", "next"]


class CollectionRow(Struct, frozen=True):
    stage: Stage
    name: str
    model: str
    fingerprint: Dense
    created: bool

    def fits(self, profile: ModelProfile) -> bool:
        return profile.made(self.model, self.fingerprint)


def load_collections(tx: Transaction) -> dict[Stage, CollectionRow]:
    return {row.stage: row for row in tx.rows(CollectionRow, tx.select(collections))}


def add_collection(tx: Transaction, row: CollectionRow) -> None:
    """Does nothing if the stage is taken."""
    tx.insert_with(tx.upsert(collections).on_conflict_do_nothing(), [structs.asdict(row)])


def mark_created(tx: Transaction, name: str) -> bool:
    """False if the collection is no longer wanted."""
    return tx.update(collections, collections.c.name == name, created=True) > 0


def discard_next(tx: Transaction) -> None:
    tx.delete(collections, collections.c.stage == "next")


def promote_next(tx: Transaction) -> None:
    if "next" in load_collections(tx):
        tx.delete(collections, collections.c.stage == "live")
        tx.update(collections, collections.c.stage == "next", stage="live")
