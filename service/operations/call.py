"""What a handler is given: the caller, the time, and the ways to read and to write. No HTTP, no MCP."""

from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from auth.access import check_state
from auth.caller import Caller
from auth.standing import Standing
from service.language.text.redaction import Redactor
from service.operations.access import Access
from service.operations.committing import commit
from service.operations.idempotency import Idempotency
from service.operations.services import Services
from service.operations.times import read_time
from service.store.audit import Act, administer, log_act
from service.store.change import Change
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.registry import find_tenant
from tenants.tenant import Tenant

T = TypeVar("T")


@dataclass
class Call:
    services: Services
    access: Access
    act: Act
    standing: Standing
    idempotency: Idempotency | None
    # The request's body, for an operation that streams it.
    body: AsyncIterator[bytes] | None
    # The long texts of a large upload as UTF-8, by the names that stand in for them in the arguments.
    texts: Mapping[str, bytes]
    redactor: Redactor
    warnings: list[str] = field(default_factory=list)
    # Whether everything that the call wrote is searchable.
    indexed: bool = True

    @property
    def caller(self) -> Caller:
        return self.access.caller

    @property
    def tenant(self) -> Tenant:
        assert self.caller.tenant is not None, "this operation's route names no tenant"
        return self.caller.tenant

    @property
    def now(self) -> datetime:
        return self.act.at

    def read_expiry(self, value: str | float | None) -> datetime | None:
        if (at := read_time(value, self.tenant.zone, "expires_at")) is not None and at <= self.now:
            raise Invalid(f"`expires_at` {value!r} has passed. Give a later time, or use delete_memory.")
        return at

    async def read(self, work: Callable[[Transaction], T], *, quick: bool = False) -> T:
        return await self.services.database.read(self.tenant.id, work, quick=quick)

    async def commit(
        self, work: Callable[[Change], T], result_type: type[T], *, step: str = "", wait: bool = True
    ) -> T:
        """Run `work` atomically and at most once per idempotency key, then wait a little for the index.

        The result is stored for retries, so it may hold ids and counts only. A call that commits several
        times names each `step`. With `wait=False` indexing is left to the worker.
        """
        if self.idempotency is not None:
            work = self.idempotency.once(self.tenant, step, work, result_type)

        def work_if_allowed(change: Change) -> T:
            self.standing.confirm_within(change.tx, self.caller)
            return work(change)

        await self.standing.confirm(self.caller)
        committed = await commit(
            self.services, self.tenant, self.act, work_if_allowed, self.access.space_owner, wait=wait
        )
        self.indexed &= committed.indexed
        return committed.result

    async def administer(self, work: Callable[[Transaction], T], *, tenant_id: str | None = None) -> T:
        """Change a tenant or its keys, and log that. This process obeys the change at once."""
        try:
            return await self.services.database.write(
                tenant_id or self.tenant.id, lambda tx: administer(tx, self.act, work)
            )
        finally:
            self.services.sign_in.refresh()

    async def leave_trace(self) -> None:
        """Put in the audit log an act that changes nothing but should be known of, such as an export."""

        def write(tx: Transaction) -> None:
            check_state(find_tenant(tx))
            log_act(tx, self.act, ())

        await self.services.database.write(self.tenant.id, write, lane=BOOKS)
