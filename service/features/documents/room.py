"""Refusing a document that cannot fit before the work is done. The transaction has the last word."""

from collections.abc import Iterable

from msgspec import Struct

from service.adapters.spool import Spool
from service.language.text.chunking import Chunk
from service.store.rows import MemoryRow
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.quotas import Stored, check_quota, stored
from tenants.tenant import Tenant, TenantLimits

# They bound the time for which storing or erasing one document holds the database.
MOST_CHUNKS = 250_000
MOST_BYTES = 128 * 1024 * 1024
# What a spool adds to each chunk's text and heading, at the most.
_FIELD_BYTES = 160


class Room(Struct, frozen=True):
    limits: TenantLimits
    totals: Stored
    # Of the version that is there.
    replaced: int | None

    @property
    def most_bytes(self) -> int | None:
        if self.limits.max_bytes is None:
            return None
        return max(0, self.limits.max_bytes - self.totals.bytes) + (self.replaced or 0)

    def check(self, size: int) -> None:
        growth = Stored(int(self.replaced is None), size - (self.replaced or 0))
        check_quota(
            self.limits, growth, Stored(self.totals.memories + growth.memories, self.totals.bytes + growth.bytes)
        )


def find_room(tx: Transaction, tenant: Tenant, replaced: MemoryRow | None) -> Room:
    limited = tenant.limits.max_bytes is not None or tenant.limits.max_memories is not None
    return Room(tenant.limits, stored(tx) if limited else Stored(0, 0), replaced.size if replaced else None)


def is_too_large(parts: Spool[Chunk]) -> bool:
    return len(parts) > MOST_CHUNKS or parts.size > MOST_BYTES + _FIELD_BYTES * len(parts)


def too_large() -> Invalid:
    detail = f"The document is over the limit of {MOST_CHUNKS:,} chunks or {MOST_BYTES >> 20} MiB of text and headings."
    return Invalid(f"{detail} Split it into smaller files.", "unpacks_too_large")


def spool_within_limits(parts: Iterable[Chunk]) -> Spool[Chunk]:
    spool = Spool(Chunk)
    for part in parts:
        spool.append(part)
        if is_too_large(spool):
            raise too_large()
    return spool
