"""A use is being returned by a search. Uses are gathered here and written in batches, off the request's path."""

from collections import defaultdict
from datetime import datetime

from service.store.uses import Uses, write_uses
from tenants.database.lanes import USES
from tenants.database.transaction import Database
from tenants.write_behind import WriteBehind


class UseRecorder(WriteBehind):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._uses: dict[str, Uses] = defaultdict(Uses)
        # By tenant and chunk key: the count of returns that the database will have when it has caught up.
        self._cold_totals: dict[str, dict[int, int]] = {}
        super().__init__(self._uses, self._write_uses)

    def note(self, tenant_id: str, searcher: str, memory_id: str, now: datetime) -> None:
        self._uses[tenant_id].memories[searcher, memory_id] = now

    def note_cold_return(self, tenant_id: str, key: int, returns_before: int) -> None:
        self._uses[tenant_id].cold_returns[key] += 1
        totals = self._cold_totals.setdefault(tenant_id, {})
        totals[key] = max(totals.get(key, 0), returns_before) + 1

    def cold_totals(self, tenant_id: str) -> dict[int, int]:
        """Ask before reading the database, and believe the greater count: a flush may commit at any time between."""
        return dict(self._cold_totals.get(tenant_id, {}))

    async def _write_uses(self, tenant_id: str) -> None:
        uses = self._uses.pop(tenant_id)
        try:
            await self._database.write(tenant_id, lambda tx: write_uses(tx, uses), lane=USES, durable=False)
        except Exception:
            # A time can be written twice. A count cannot, and the failed commit may have happened.
            self._uses[tenant_id].memories = uses.memories | self._uses[tenant_id].memories
            raise
        finally:
            totals = self._cold_totals.pop(tenant_id, {})
            if noted_since := self._uses.get(tenant_id):
                self._cold_totals[tenant_id] = {key: totals[key] for key in noted_since.cold_returns}
