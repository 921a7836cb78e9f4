"""A use is being returned by a search. Uses are gathered here and written in batches, off the request's path."""

import asyncio
from collections import defaultdict
from datetime import datetime
from weakref import WeakValueDictionary

from service.store.uses import Uses, write_uses
from tenants.database.transaction import Database


class UseRecorder:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, Uses] = defaultdict(Uses)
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
                await self._database.write(tenant_id, lambda tx: write_uses(tx, uses), durable=False)

    async def flush_all(self) -> None:
        for tenant_id in list(self._waiting):
            await self.flush(tenant_id)
