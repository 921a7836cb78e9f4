"""Writing down that searches returned memories."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import bindparam

from service.store.links import record_accesses
from service.store.tables import chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction


@dataclass
class Uses:
    # When each memory was last returned, by the user who searched and the memory's id.
    memories: dict[tuple[str, str], datetime] = field(default_factory=dict)
    # How often each cold chunk was returned, by its key.
    cold_returns: Counter[int] = field(default_factory=Counter)


def write_uses(tx: Transaction, uses: Uses) -> None:
    by_time: dict[datetime, list[str]] = defaultdict(list)
    for (_, memory_id), at in uses.memories.items():
        by_time[at].append(memory_id)
    # One statement per search, oldest first, so that the latest use is the one that stays.
    named = (memories.c.tenant_id == tx.tenant_id, one_of(memories.c.id, bindparam("ids")))
    used = memories.update().where(*named).values(last_used_at=bindparam("at"))
    tx.run(used, [{"ids": by_time[at], "at": at} for at in sorted(by_time)])
    for key, count in uses.cold_returns.items():
        tx.update(chunks, chunks.c.key == key, chunks.c.tier == "cold", cold_returns=chunks.c.cold_returns + count)
    record_accesses(tx, uses.memories)
