"""Remembers which writes were done, so that a retry is answered and not repeated."""

from datetime import datetime, timedelta

from msgspec import Struct, structs
from sqlalchemy import func

from service.store.tables import receipts
from tenants.database.transaction import Transaction, replacing

_KEPT_FOR = timedelta(hours=24)
_OVER_EXPIRED = replacing("request_digest", "result", "stale_keys", "created_at")


class Receipt(Struct, frozen=True):
    slot: str
    request_digest: str
    result: object
    stale_keys: list[int]
    created_at: datetime


def find_receipt(tx: Transaction, slot: str, now: datetime) -> Receipt | None:
    return tx.row(Receipt, tx.select(receipts).where(receipts.c.slot == slot, receipts.c.created_at >= now - _KEPT_FOR))


def save_receipt(tx: Transaction, receipt: Receipt) -> None:
    tx.insert(receipts, [structs.asdict(receipt)], _OVER_EXPIRED)


def drop_expired_receipts(tx: Transaction, now: datetime) -> datetime | None:
    """Returns when the last of the others expires."""
    tx.delete(receipts, receipts.c.created_at < now - _KEPT_FOR)
    newest: datetime | None = tx.value(tx.select(receipts, func.max(receipts.c.created_at)))
    return newest and newest + _KEPT_FOR
