"""What a handler is given: the caller, the time, and the ways to read and to write. No HTTP, no MCP."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import msgspec

from auth.access import check_state
from auth.caller import Caller
from auth.users import mismatch
from service.operations.arguments import Arguments
from service.operations.idempotency import Retry, find_receipt, save_receipt
from service.store.audit import Actor, administer, log_act
from service.store.change import Change
from service.store.reach import Reach
from service.store.tables import GLOBAL_SCOPE, SHARED, Visibility
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.hashing import keyed_hash
from tenants.registry import find_tenant
from tenants.tenant import Tenant

if TYPE_CHECKING:
    from service.runtime import Runtime

T = TypeVar("T")


@dataclass
class Call:
    runtime: "Runtime"
    caller: Caller
    now: datetime
    operation_name: str
    arguments: Arguments
    actor: Actor
    scope_header: str | None = None
    idempotency_key: str | None = None
    # The request's body, for an operation that streams it.
    body: AsyncIterator[bytes] | None = None
    warnings: list[str] = field(default_factory=list)
    # Whether everything that the call wrote is searchable.
    indexed: bool = True

    @property
    def tenant(self) -> Tenant:
        assert self.caller.tenant is not None, "this operation's route names no tenant"
        return self.caller.tenant

    @property
    def reach(self) -> Reach:
        """For acting on an id."""
        user = self.caller.user
        return Reach(None if user is None else (user.id, SHARED), may_change_shared=not self.caller.bound)

    def owners_to_read(self, visibility: Visibility | None = None, all_users: bool = False) -> tuple[str, ...] | None:
        """For a search, a list or a report. None is every owner."""
        if all_users:
            if self.caller.user is not None:
                self._refuse_all_users()
            if visibility is not None:
                raise Invalid("`all_users` and `visibility` cannot be combined. Drop one.")
            return None
        if visibility == "tenant":
            return (SHARED,)
        user = self.caller.require_user()
        return (user.id,) if visibility == "user" else (user.id, SHARED)

    def owner_to_write(self, visibility: Visibility) -> str:
        owner = SHARED if visibility == "tenant" else self.caller.require_user().id
        self.reach.check_may_change(owner)
        return owner

    def scope_to_read(self, argument: str | None) -> str | None:
        """None covers every scope."""
        return argument or self.scope_header or self.caller.credential.default_scope

    def scope_to_write(self, argument: str | None) -> str:
        return self.scope_to_read(argument) or GLOBAL_SCOPE

    async def read(self, work: Callable[[Transaction], T], *, quick: bool = False) -> T:
        return await self.runtime.database.read(self.tenant.id, work, quick=quick)

    async def commit(
        self, work: Callable[[Change], T], result_type: type[T], *, step: str = "", wait: bool = True
    ) -> T:
        """Run `work` atomically and at most once per idempotency key, then wait a little for the index.

        The result is stored for retries, so it may hold ids and counts only. A call that commits several
        times names each `step`. With `wait=False` indexing is left to the worker.
        """
        retry = self._retry(step)

        def transact(tx: Transaction) -> tuple[T, Change]:
            # The tenant that was signed in may be a moment old; its state and quotas count as of now.
            tenant = find_tenant(tx)
            check_state(tenant if tenant and tenant.secret == self.tenant.secret else None)
            assert tenant is not None
            change = Change(tx, tenant, self.now)
            if retry and (receipt := find_receipt(change, retry)):
                change.stale_keys.update(receipt.stale_keys)
                return msgspec.convert(receipt.result, result_type), change
            result = work(change)
            change.finish()
            if change.touched or change.erased_text:
                log_act(tx, self.actor, self.operation_name, change.touched, self.now)
            if retry:
                save_receipt(change, retry, result)
            return result, change

        result, change = await self.runtime.database.write(self.tenant.id, transact)
        self.runtime.after_commit(change)
        if change.stale_keys:
            self.indexed &= wait and await self.runtime.indexer.catch_up(self.tenant.id, change.stale_keys)
        return result

    async def administer(self, work: Callable[[Transaction], T], *, tenant_id: str | None = None) -> T:
        """Change a tenant or its keys, and log that. This process obeys the change at once."""
        try:
            return await self.runtime.database.write(
                tenant_id or self.tenant.id, lambda tx: administer(tx, self.actor, self.operation_name, work, self.now)
            )
        finally:
            self.runtime.sign_in.refresh()

    async def leave_trace(self) -> None:
        """Put in the audit log an act that changes nothing but should be known of, such as an export."""

        def write(tx: Transaction) -> None:
            check_state(find_tenant(tx))
            log_act(tx, self.actor, self.operation_name, (), self.now)

        await self.runtime.database.write(self.tenant.id, write)

    def _retry(self, step: str) -> Retry | None:
        if self.idempotency_key is None:
            return None
        user = self.caller.user
        parts = (self.caller.credential.id, user.id if user else "", self.idempotency_key, step)
        return Retry(keyed_hash(self.tenant.secret, *parts), self._request_digest)

    @cached_property
    def _request_digest(self) -> str:
        sent = msgspec.to_builtins(self.arguments) | {"idempotency_key": None}
        request = msgspec.json.encode([self.operation_name, self.scope_header, sent], order="sorted")
        return keyed_hash(self.tenant.secret, request.decode())

    def _refuse_all_users(self) -> None:
        if self.caller.bound:
            raise mismatch("`all_users`")
        raise Invalid("`all_users` cannot be combined with `user_id` or `conversation_first_message`. Drop one.")
