"""Rebuilding a tenant's index from SQL.

A rebuild is a second collection and one outbox job per chunk, so it survives a crash and any worker can
finish it. New writes go to both collections, and the old one serves until the new one is whole.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job, Later
from service.adapters.jobs.worker import JobKind
from service.adapters.vectors.index import VectorIndex
from service.index.collections import collections_in_index, plan_collection
from service.store.change import INDEX_JOB
from service.store.chunks import all_keys
from service.store.collections import discard_next, load_collections, promote_next
from tenants.clock import Clock
from tenants.database.transaction import Database, Transaction
from tenants.registry import get_tenant

SWITCH_JOB = "switch_collection"


def start_rebuild(tx: Transaction, profile: ModelProfile, now: datetime, *, restart: bool = False) -> None:
    """A rebuild for this model that is under way is left to go on, unless `restart`."""
    building = load_collections(tx).get("next")
    if restart or building is None or not building.fits(profile):
        discard_next(tx)
        plan_collection(tx, get_tenant(tx), "next", profile)
        outbox.enqueue(tx, INDEX_JOB, all_keys(tx), now, for_rebuild=True)
    hurry_switch(tx, now)


def hurry_switch(tx: Transaction, now: datetime) -> None:
    outbox.enqueue(tx, SWITCH_JOB, ["collection"], now)


def switch_job(database: Database, index: VectorIndex, clock: Clock) -> JobKind:
    def switch(tx: Transaction) -> None:
        if outbox.backlog(tx, for_rebuild=True).pending:
            raise Later("The new collection is still being filled.")
        promote_next(tx)

    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        await database.write(tenant_id, switch)
        # Listed before the records are read, so that a collection created meanwhile is not taken for a stray.
        existing = await collections_in_index(index, await database.read(tenant_id, get_tenant))
        wanted = {collection.name for collection in (await database.read(tenant_id, load_collections)).values()}
        for name in set(existing) - wanted:
            await index.drop(name)
        await database.write(tenant_id, lambda tx: outbox.finish(tx, jobs, clock()))

    return JobKind(run, batch_size=1, lease=timedelta(seconds=30))
