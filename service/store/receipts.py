"""Remembers which writes were done, so that a retry is answered and not repeated."""

from datetime import datetime, timedelta

from msgspec import Struct, structs

from service.store.tables import receipts
from tenants.database.transaction import Transaction

_KEPT_FOR = timedelta(hours=24)


class Receipt(Struct, frozen=True):
    slot: str
    request_digest: str
    result: object
    stale_keys: list[int]
    created_at: datetime


def find_receipt(tx: Transaction, slot: str, now: datetime) -> Receipt | None:
    tx.delete(receipts, receipts.c.created_at < now - _KEPT_FOR)
    return tx.row(Receipt, tx.select(receipts).where(receipts.c.slot == slot))


def save_receipt(tx: Transaction, receipt: Receipt) -> None:
    tx.insert(receipts, [structs.asdict(receipt)])
