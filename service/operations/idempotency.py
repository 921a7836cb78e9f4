"""A write that carries an idempotency key is done once, and a retry gets the first answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec

from service.operations.access import Access
from service.operations.arguments import Arguments
from service.store.change import Change
from service.store.receipts import Receipt, find_receipt, save_receipt
from tenants.errors import Conflict
from tenants.hashing import keyed_hash
from tenants.tenant import Tenant

T = TypeVar("T")

# A retry must match the receipt that a release without these wrote.
_LATER_ARGUMENTS = ("space", "expires_at", "if_updated_at")


@dataclass(frozen=True)
class Idempotency:
    key: str
    access: Access
    operation_name: str
    arguments: Arguments

    def once(
        self, tenant: Tenant, step: str, work: Callable[[Change], T], result_type: type[T]
    ) -> Callable[[Change], T]:
        """`work`, made to answer from its receipt if it has been done."""
        caller = self.access.caller
        slot = keyed_hash(tenant.secret, caller.credential.id, caller.user.id if caller.user else "", self.key, step)
        digest = self._request_digest

        def work_once(change: Change) -> T:
            receipt = find_receipt(change.tx, slot, change.now)
            if receipt is None:
                result = work(change)
                save_receipt(change.tx, Receipt(slot, digest, result, sorted(change.stale_keys), change.now))
                return result
            if receipt.request_digest != digest:
                raise Conflict(
                    "idempotency_conflict",
                    "This `idempotency_key` was used for a different request. Use a new key for each new write.",
                )
            change.queued_keys.update(receipt.stale_keys)
            return msgspec.convert(receipt.result, result_type)

        return work_once

    @cached_property
    def _request_digest(self) -> str:
        tenant = self.access.caller.tenant
        assert tenant is not None
        sent = msgspec.to_builtins(self.arguments) | {"idempotency_key": None}
        sent = {name: value for name, value in sent.items() if value is not None or name not in _LATER_ARGUMENTS}
        request = msgspec.json.encode([self.operation_name, self.access.scope_header, sent], order="sorted")
        return keyed_hash(tenant.secret, request.decode())
