"""When each key was last used: gathered here and written in batches, off the request's path."""

from datetime import datetime, timedelta
from functools import partial

from auth.keys import api_keys
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Database, Transaction
from tenants.write_behind import WriteBehind

# Any finer, and a busy key would be written every second.
_PRECISION = timedelta(minutes=1)


class LastUses(WriteBehind):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._uses: dict[str, dict[str, datetime]] = {}
        super().__init__(self._uses, self._write_uses)

    def note(self, tenant_id: str, key_id: str, recorded: datetime | None, now: datetime) -> None:
        if recorded is None or now - recorded >= _PRECISION:
            self._uses.setdefault(tenant_id, {})[key_id] = now

    async def _write_uses(self, tenant_id: str) -> None:
        uses = self._uses.pop(tenant_id)
        try:
            await self._database.write(tenant_id, partial(_write, uses), lane=BOOKS, durable=False)
        except Exception:
            self._uses[tenant_id] = uses | self._uses.get(tenant_id, {})
            raise


def _write(uses: dict[str, datetime], tx: Transaction) -> None:
    recorded = api_keys.c.last_used_at
    for key_id, at in uses.items():
        # Another process may have recorded a later use.
        tx.update(api_keys, api_keys.c.id == key_id, recorded.is_(None) | (recorded < at), last_used_at=at)
