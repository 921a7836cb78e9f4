"""Which vector collection serves a tenant, which is being built to replace it, and what model filled each."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.jobs import outbox
from service.adapters.vectors.index import Dense
from service.store.tables import collections
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction, keep_existing

DROP_JOB = "drop_collection"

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
    tx.insert(collections, [structs.asdict(row)], keep_existing)


def mark_created(tx: Transaction, name: str) -> bool:
    """False if the collection is no longer wanted."""
    return tx.update(collections, collections.c.name == name, created=True) > 0


def retire(tx: Transaction, stages: Iterable[Stage], now: datetime) -> None:
    """Their records give way to jobs that drop them, so that a cluster's outage leaves none behind."""
    retiring = collections.delete().where(collections.c.tenant_id == tx.tenant_id, one_of(collections.c.stage, stages))
    outbox.enqueue(tx, DROP_JOB, tx.column(retiring.returning(collections.c.name)), now)


def promote_next(tx: Transaction, now: datetime) -> None:
    if "next" in load_collections(tx):
        retire(tx, ["live"], now)
        tx.update(collections, collections.c.stage == "next", stage="live")
