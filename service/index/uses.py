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
        # By tenant and chunk key: the count of returns that the database will have when it has caught up.
        self._cold_totals: dict[str, dict[int, int]] = {}
        self._flushing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def note(self, tenant_id: str, searcher: str, memory_id: str, now: datetime) -> None:
        self._waiting[tenant_id].memories[searcher, memory_id] = now

    def note_cold_return(self, tenant_id: str, key: int, returns_before: int) -> None:
        self._waiting[tenant_id].cold_returns[key] += 1
        totals = self._cold_totals.setdefault(tenant_id, {})
        totals[key] = max(totals.get(key, 0), returns_before) + 1

    def cold_totals(self, tenant_id: str) -> dict[int, int]:
        """Ask before reading the database, and believe the greater count: a flush may commit at any time between."""
        return dict(self._cold_totals.get(tenant_id, {}))

    async def flush(self, tenant_id: str) -> None:
        """When this returns, the uses noted before it was called are in the database."""
        if tenant_id not in self._waiting and tenant_id not in self._flushing:
            return
        async with self._flushing.setdefault(tenant_id, asyncio.Lock()):
            if (uses := self._waiting.pop(tenant_id, None)) is None:
                return
            try:
                await self._database.write(tenant_id, lambda tx: write_uses(tx, uses), durable=False)
            finally:
                totals = self._cold_totals.pop(tenant_id, {})
                if noted_since := self._waiting.get(tenant_id):
                    self._cold_totals[tenant_id] = {key: totals[key] for key in noted_since.cold_returns}

    async def flush_all(self) -> None:
        for tenant_id in list(self._waiting):
            await self.flush(tenant_id)
