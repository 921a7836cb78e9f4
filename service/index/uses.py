"""A use is being returned by a search. Uses are gathered here and written in batches, off the request's path."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakValueDictionary

from sqlalchemy import bindparam

from service.store.tables import chunks, memories
from tenants.database.schema import one_of
from tenants.database.transaction import Database, Transaction

# Given the time at which each memory was used, by the user who searched.
UseListener = Callable[[Transaction, Mapping[tuple[str, str], datetime]], None]


@dataclass
class _Uses:
    memories: dict[tuple[str, str], datetime] = field(default_factory=dict)
    cold_returns: Counter[int] = field(default_factory=Counter)


class UseRecorder:
    def __init__(self, database: Database, listeners: Iterable[UseListener] = ()) -> None:
        self._database = database
        self._listeners = list(listeners)
        self._waiting: dict[str, _Uses] = defaultdict(_Uses)
        self._flushing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def note(self, tenant_id: str, searcher: str, memory_id: str, cold_key: int | None, now: datetime) -> None:
        uses = self._waiting[tenant_id]
        uses.memories[searcher, memory_id] = now
        if cold_key is not None:
            uses.cold_returns[cold_key] += 1

    def unwritten_returns(self, tenant_id: str, key: int) -> int:
        return self._waiting[tenant_id].cold_returns[key] if tenant_id in self._waiting else 0

    async def flush(self, tenant_id: str) -> None:
        """When this returns, the uses noted before it was called are in the database."""
        if tenant_id not in self._waiting and tenant_id not in self._flushing:
            return
        async with self._flushing.setdefault(tenant_id, asyncio.Lock()):
            if (uses := self._waiting.pop(tenant_id, None)) is not None:
                await self._database.write(tenant_id, lambda tx: self._write(tx, uses), durable=False)

    async def flush_all(self) -> None:
        for tenant_id in list(self._waiting):
            await self.flush(tenant_id)

    def _write(self, tx: Transaction, uses: _Uses) -> None:
        by_time: dict[datetime, list[str]] = defaultdict(list)
        for (_, memory_id), at in uses.memories.items():
            by_time[at].append(memory_id)
        # One statement per search, oldest first, so that the latest use is the one that stays.
        named = (memories.c.tenant_id == tx.tenant_id, one_of(memories.c.id, bindparam("ids")))
        used = memories.update().where(*named).values(last_used_at=bindparam("at"))
        tx.run(used, [{"ids": by_time[at], "at": at} for at in sorted(by_time)])
        for key, count in uses.cold_returns.items():
            tx.update(
                chunks,
                chunks.c.key == key,
                chunks.c.tier == "cold",
                cold_returns=chunks.c.cold_returns + count,
            )
        for listener in self._listeners:
            listener(tx, uses.memories)
