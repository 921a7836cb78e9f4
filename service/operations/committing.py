"""How memories are changed, by a call or by a background job alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from auth.access import check_state
from service.index.indexer import InHand
from service.operations.services import Services
from service.store.audit import Act, log_act
from service.store.change import Change
from tenants.counters import find_counters
from tenants.database.lanes import Contended, lane_of
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Committed(Generic[T]):
    result: T
    # Whether all that was written is searchable.
    indexed: bool


async def commit(
    services: Services,
    tenant: Tenant,
    act: Act,
    work: Callable[[Change], T],
    owner: str | None = None,
    *,
    wait: bool = True,
) -> Committed[T]:
    """Run `work` in one transaction with its history, quota, audit entry and index jobs.

    Then wait a little for the index. With `wait=False` indexing is left to the worker.

    It runs in the lane of `owner`, or else of the act's user. If it turns out to need more, it is rolled back and run
    again with the whole tenant, so `work` must leave nothing behind outside the transaction.
    """

    def transact(tx: Transaction) -> tuple[T, Change, InHand | None]:
        # `tenant` may be a moment old; its state and quotas count as of now.
        counters = find_counters(tx)
        current = counters.tenant if counters else None
        check_state(current if current and current.secret == tenant.secret else None)
        assert current is not None
        change = Change(tx, current, act.at, act.actor.user_id)
        result = work(change)
        change.finish()
        if change.touched or change.erased_text:
            log_act(tx, act, change.touched, change.changed_fields)
        return result, change, services.indexer.take_on(tx, current, change.keys_to_wait_for) if wait else None

    owner = owner or act.actor.user_id
    lane = lane_of(owner) if owner else None
    try:
        result, change, in_hand = await services.database.write(tenant.id, transact, lane=lane)
    except Contended:
        result, change, in_hand = await services.database.write(tenant.id, transact)
    growth = {"memories_added": change.added_memories, "bytes_added": change.added_bytes}
    if added := {name: count for name, count in growth.items() if count > 0}:
        services.observer.meter.count(tenant.id, act.actor.payer, added, act.at.date())
    if change.erased_text:
        services.log_cleaner.note_erasure()
    if not wait:
        return Committed(result, indexed=not change.keys_to_wait_for)
    indexed = await services.indexer.catch_up(tenant.id, change.keys_to_wait_for, change.tx.lane, in_hand)
    return Committed(result, indexed)
