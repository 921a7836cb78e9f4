"""How memories are changed, by a call or by a background job alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from auth.access import check_state
from service.operations.services import Services
from service.store.audit import Act, log_act
from service.store.change import Change
from tenants.database.transaction import Transaction
from tenants.registry import find_tenant
from tenants.tenant import Tenant

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Committed(Generic[T]):
    result: T
    # Whether all that was written is searchable.
    indexed: bool


async def commit(
    services: Services, tenant: Tenant, act: Act, work: Callable[[Change], T], *, wait: bool = True
) -> Committed[T]:
    """Run `work` in one transaction with its history, quota, audit entry and index jobs.

    Then wait a little for the index. With `wait=False` indexing is left to the worker.
    """

    def transact(tx: Transaction) -> tuple[T, Change]:
        # `tenant` may be a moment old; its state and quotas count as of now.
        current = find_tenant(tx)
        check_state(current if current and current.secret == tenant.secret else None)
        assert current is not None
        change = Change(tx, current, act.at)
        result = work(change)
        change.finish()
        if change.touched or change.erased_text:
            log_act(tx, act, change.touched)
        return result, change

    result, change = await services.database.write(tenant.id, transact)
    if change.erased_text:
        services.log_cleaner.note_erasure()
    if not change.keys_to_wait_for:
        return Committed(result, indexed=True)
    return Committed(result, indexed=wait and await services.indexer.catch_up(tenant.id, change.keys_to_wait_for))
