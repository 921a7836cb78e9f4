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


def add_stored(tx: Transaction, limits: TenantLimits, memories: int, size: int) -> Stored:
    """Raises `quota_exceeded` only for growth, so a tenant over its quota can always delete."""
    (totals,) = tx.rows(
        Stored,
        tenants.update()
        .where(tenants.c.id == tx.tenant_id)
        .values(memory_count=tenants.c.memory_count + memories, byte_count=tenants.c.byte_count + size)
        .returning(*_TOTALS),
    )
    for name, growth, reached, limit in (
        ("max_memories", memories, totals.memories, limits.max_memories),
        ("max_bytes", size, totals.bytes, limits.max_bytes),
    ):
        if growth > 0 and limit is not None and reached > limit:
            raise Forbidden(
                "quota_exceeded",
                f"This would take the tenant over its `{name}` of {limit}. Nothing was "
                "stored. Delete memories, or ask the operator for a higher limit.",
            )
    return totals
