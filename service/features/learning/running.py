"""What the language model's jobs share: when they may run, and how their results are committed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from service.adapters.chat import LanguageModel
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job, Later
from service.adapters.jobs.worker import JobKind
from service.operations.committing import commit
from service.operations.services import Services
from service.store.audit import WORKER, Act, Actor
from service.store.change import Change
from service.store.memories import memories_by_id
from service.store.reach import Reach
from service.store.rows import MemoryRow
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant

T = TypeVar("T")


@dataclass(frozen=True)
class Assignment:
    """One job, with all that it needs."""

    services: Services
    model: LanguageModel
    tenant: Tenant
    job: Job

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self.services.database.read(self.tenant.id, work)

    async def commit(self, owner: str, work: Callable[[Change], T]) -> T:
        """Quotas and history treat it like any other write, and the audit log names the model."""
        act = Act(Actor(WORKER, "language_model", owner), self.job.kind, self.services.clock())
        return (await commit(self.services, self.tenant, act, work)).result


# Returns whether there is more to do for the job's subject.
Task = Callable[[Assignment], Awaitable[bool]]


def model_job(services: Services, task: Task) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        (job,) = jobs
        tenant = await services.database.read(tenant_id, get_tenant)
        model, more = services.language_model_for(tenant), False
        if tenant.state == "suspended":
            raise Later("The tenant is suspended.")
        if model is None and tenant.settings.language_model:
            raise Later("This process has no language model. Set MEMHOLD_LLM_URL and MEMHOLD_LLM_MODEL for it.")
        if model is not None and tenant.state == "active":
            more = await task(Assignment(services, model, tenant, job))

        def finish(tx: Transaction) -> None:
            outbox.finish(tx, jobs, services.clock())
            if more:
                outbox.enqueue(tx, job.kind, [job.subject], services.clock())

        await services.database.write(tenant_id, finish, lane=job.lane, durable=False)

    return JobKind(run, batch_size=1, lease=timedelta(seconds=services.settings.llm_timeout_seconds + 60))


def portion(most: int, job: Job) -> int:
    """Half as much after each setback, in case the model was too slow for it, or ran out of tokens."""
    return max(1, most >> job.attempts)


def reach_of(owner: str) -> Reach:
    """A job works on one user's memories at a time."""
    return Reach((owner,), may_change_shared=False)


def unchanged(tx: Transaction, shown: Sequence[MemoryRow]) -> bool:
    """An answer may repeat any text that the model saw, so it is void if any of that was changed or erased since."""

    def state(rows: Sequence[MemoryRow]) -> set[tuple[object, ...]]:
        return {(row.id, row.revision, row.archived, row.valid_until, row.consolidated) for row in rows}

    return state(memories_by_id(tx, [row.id for row in shown])) == state(shown)
