"""How much a tenant stores, counted in the transaction that changes it."""

from msgspec import Struct
from sqlalchemy import select

from tenants.database.transaction import Transaction
from tenants.errors import Forbidden
from tenants.registry import tenants
from tenants.tenant import TenantLimits


class Stored(Struct, frozen=True):
    memories: int
    bytes: int


_TOTALS = tenants.c.memory_count.label("memories"), tenants.c.byte_count.label("bytes")


def stored(tx: Transaction) -> Stored:
    (totals,) = tx.rows(Stored, select(*_TOTALS).where(tenants.c.id == tx.tenant_id))
    return totals


def check_quota(limits: TenantLimits, growth: Stored, totals: Stored) -> None:
    """Only growth is refused, so a tenant over its quota can always delete."""
    for name, more, reached, limit in (
        ("max_memories", growth.memories, totals.memories, limits.max_memories),
        ("max_bytes", growth.bytes, totals.bytes, limits.max_bytes),
    ):
        if more > 0 and limit is not None and reached > limit:
            raise Forbidden(
                "quota_exceeded",
                f"This would take the tenant over its `{name}` of {limit}. Nothing was "
                "stored. Delete memories, or ask the operator for a higher limit.",
            )
