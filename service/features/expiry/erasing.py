from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind
from service.operations.committing import commit
from service.operations.services import Services
from service.store.audit import WORKER, Act, Actor
from service.store.ends import expired_by_owner, next_end, plan_expiry
from service.store.erasing import erase_expired
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant

_AT_ONCE = 200
# Under retention, a busy tenant always has something that has just expired.
_PAUSE = timedelta(seconds=10)
_WHILE_SUSPENDED = timedelta(hours=1)


def expiry_job(services: Services) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        tenant, due = await services.database.read(
            tenant_id, lambda tx: (get_tenant(tx), expired_by_owner(tx, _AT_ONCE))
        )
        pause = _WHILE_SUSPENDED
        if tenant.state == "active":
            pause = timedelta() if sum(map(len, due.values())) == _AT_ONCE else _PAUSE
            for owner, ids in due.items():
                act = Act(Actor(WORKER), outbox.EXPIRY_JOB, services.clock())
                await commit(services, tenant, act, partial(erase_expired, ids=ids), owner, wait=False)

        def finish(tx: Transaction) -> None:
            outbox.finish(tx, jobs, tx.now)
            if (end := next_end(tx)) is not None:
                plan_expiry(tx, max(end, tx.now + pause))

        await services.database.write(tenant_id, finish, lane=BOOKS, durable=False)

    return JobKind(run, batch_size=1, lease=timedelta(seconds=60))
