"""Deleting a tenant. Marking it locks everyone out and queues a job; every later step is safe to repeat."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Table, tuple_

from auth.keys import api_keys
from auth.sign_in import CACHE_LIFETIME
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind
from service.adapters.vectors.index import VectorIndex
from service.store.collections import collections_in_index
from tenants.database.schema import metadata
from tenants.database.transaction import Database, Transaction
from tenants.rate_limits import RateLimiter
from tenants.registry import find_tenant, tenants, update_tenant

log = logging.getLogger(__name__)

DELETE_JOB = "delete_tenant"
# Until every process has dropped the tenant's cached keys, its id must not be free for another tenant to take.
GRACE = CACHE_LIFETIME
_ROWS_AT_ONCE = 2000


def mark_for_deletion(tx: Transaction, now: datetime) -> None:
    update_tenant(tx, state="deleting")
    tx.delete(api_keys)
    tx.delete(outbox.outbox, outbox.outbox.c.kind != DELETE_JOB)
    outbox.enqueue(tx, DELETE_JOB, ["tenant"], now + GRACE)


@dataclass(frozen=True)
class TenantRemover:
    database: Database
    index: VectorIndex
    limiter: RateLimiter

    async def remove(self, tenant_id: str) -> None:
        """Rows first, since they hold the text and need no other server. The tenant's own row goes last."""
        tenant = await self.database.read(tenant_id, find_tenant)
        if tenant is None or tenant.state != "deleting":
            return

        def still_this_one(tx: Transaction) -> bool:
            # Another process may have finished meanwhile, and the id been taken again.
            current = find_tenant(tx)
            return current is not None and current.secret == tenant.secret

        def delete_some(table: Table, tx: Transaction) -> int:
            key = [column for column in table.primary_key if column.name != "tenant_id"] or list(table.primary_key)
            some = tx.select(table, *key).limit(_ROWS_AT_ONCE).correlate(None)
            return tx.delete(table, tuple_(*key).in_(some)) if still_this_one(tx) else 0

        for table in reversed(metadata.sorted_tables):
            if table not in (tenants, outbox.outbox):
                while await self.database.write(tenant_id, partial(delete_some, table), durable=False) == _ROWS_AT_ONCE:
                    pass
        for name in await collections_in_index(self.index, tenant):
            await self.index.drop(name)
        await self.limiter.forget(tenant_id)
        this_one = (tenants.c.id == tenant_id, tenants.c.secret == tenant.secret)
        await self.database.write(tenant_id, lambda tx: tx.run(tenants.delete().where(*this_one)))
        await self.database.vacuum_log()
        # Its audit log has gone with it.
        log.info("A tenant was deleted", extra={"fields": {"tenant": tenant_id}})

    def job_kind(self) -> JobKind:
        async def run(tenant_id: str, _: Sequence[Job]) -> None:
            # The job goes with the tenant's row.
            await self.remove(tenant_id)

        return JobKind(run, batch_size=1, lease=timedelta(seconds=30))
