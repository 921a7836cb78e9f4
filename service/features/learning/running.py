"""What the language model's jobs share: when they may run, and how their results are committed."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from auth.caller import Caller, Credential, User
from service.adapters.chat import LanguageModel
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job, Later
from service.adapters.jobs.worker import JobKind
from service.operations.arguments import Arguments
from service.operations.call import Call
from service.store.audit import Actor
from service.store.tables import memories
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant

if TYPE_CHECKING:
    from service.runtime import Runtime

# It has no `delete`: the model never archives or erases.
_CREDENTIAL = Credential("language_model", "key", frozenset({"read", "write"}))

# Given the job's subject. Returns whether there is more to do for it.
Task = Callable[["Runtime", LanguageModel, Tenant, str], Awaitable[bool]]


def model_job(runtime: "Runtime", task: Task) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        (job,) = jobs
        tenant = await runtime.database.read(tenant_id, get_tenant)
        model, more = runtime.language_model_for(tenant), False
        if tenant.state == "suspended":
            raise Later("The tenant is suspended.")
        if model is None and tenant.settings.language_model:
            raise Later("This process has no language model. Set MEMHOLD_LLM_URL and MEMHOLD_LLM_MODEL for it.")
        if model is not None and tenant.state == "active":
            more = await task(runtime, model, tenant, job.subject)

        def finish(tx: Transaction) -> None:
            outbox.finish(tx, jobs, runtime.clock())
            outbox.enqueue(tx, job.kind, [job.subject] * more, runtime.clock())

        await runtime.database.write(tenant_id, finish, durable=False)

    return JobKind(run, batch_size=1, lease=timedelta(seconds=runtime.settings.llm_timeout_seconds + 60))


def call_for(runtime: "Runtime", tenant: Tenant, owner: str, name: str) -> Call:
    """The job acts as a caller bound to one user, so quotas, history and audit treat it like any other."""
    caller = Caller(_CREDENTIAL, tenant, _CREDENTIAL.scopes, bound=True, user=User(owner, "explicit"))
    return Call(runtime, caller, runtime.clock(), name, Arguments(), Actor.of(caller, "worker", None))


def unchanged(tx: Transaction, shown: Sequence[Record]) -> bool:
    """An answer may repeat any text that the model saw, so it is void if any of that was changed or erased since."""

    def state(rows: Sequence[Record]) -> set[tuple[object, ...]]:
        return {(row.id, row.revision, row.archived, row.valid_until, row.consolidated) for row in rows}

    return state(tx.all(tx.select(memories).where(one_of(memories.c.id, [row.id for row in shown])))) == state(shown)
