"""Remembers which writes were done, so that a retry is answered and not repeated. A record holds ids only."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Column, Index, Text

from service.store.change import Change
from tenants.database.schema import Json, Moment, tenant_table
from tenants.database.transaction import Record
from tenants.errors import Conflict

_KEPT_FOR = timedelta(hours=24)

receipts = tenant_table(
    "receipts",
    # A hash of the credential, the user and the caller's key.
    Column("slot", Text, primary_key=True),
    Column("request_digest", Text, nullable=False),
    Column("result", Json),
    Column("stale_keys", Json, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index("receipts_by_time", "tenant_id", "created_at"),
)


@dataclass(frozen=True, slots=True)
class Retry:
    slot: str
    request_digest: str


def find_receipt(change: Change, retry: Retry) -> Record | None:
    tx = change.tx
    tx.delete(receipts, receipts.c.created_at < change.now - _KEPT_FOR)
    receipt = tx.first(tx.select(receipts).where(receipts.c.slot == retry.slot))
    if receipt is not None and receipt.request_digest != retry.request_digest:
        raise Conflict(
            "idempotency_conflict",
            "This `idempotency_key` was used for a different request. Use a new key for each new write.",
        )
    return receipt


def save_receipt(change: Change, retry: Retry, result: Any) -> None:
    row = {"slot": retry.slot, "request_digest": retry.request_digest, "created_at": change.now}
    change.tx.insert(receipts, [row | {"result": result, "stale_keys": sorted(change.stale_keys)}])
