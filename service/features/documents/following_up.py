"""The job that does for a large write, a few chunks at a time, what a small one does in its own transaction."""

from collections.abc import Sequence
from datetime import timedelta

from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind
from service.language.entities.finder import find_entities
from service.operations.services import Services
from service.store.change import INDEX_JOB
from service.store.chunks import IndexedRow, load_indexed
from service.store.mentions import ENTITY_JOB, MentionRow, merge_mentions
from service.store.packed_chunks import keys_of_job
from tenants.database.lanes import lane_of_all
from tenants.database.transaction import Transaction
from tenants.pacing import in_thread
from tenants.registry import find_tenant


def follow_up_job(services: Services) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        keys = [key for job in jobs for key in keys_of_job(job)]
        rows = await services.database.read(tenant_id, lambda tx: load_indexed(tx, keys))
        found = await in_thread(lambda: _mentions_in(rows))

        def store(tx: Transaction) -> None:
            now, tenant = services.clock(), find_tenant(tx)
            if tenant is not None and tenant.state != "deleting":
                merge_mentions(tx, found, retype=False)
                outbox.enqueue(tx, INDEX_JOB, keys, now)
                if tenant.settings.language_model:
                    outbox.enqueue(tx, ENTITY_JOB, [row.key for row in rows], now)
            outbox.finish(tx, jobs, now)

        await services.database.write(tenant_id, store, lane=lane_of_all(row.owner for row in rows), durable=False)

    return JobKind(run, batch_size=4, lease=timedelta(seconds=30))


def _mentions_in(rows: Sequence[IndexedRow]) -> list[MentionRow]:
    return [
        MentionRow(row.key, entity.key, row.owner, entity.name, entity.type)
        for row in rows
        for entity in find_entities(row.text)
    ]
