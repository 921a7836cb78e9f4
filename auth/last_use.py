"""When each key was last used: gathered here and written in batches, off the request's path."""

from datetime import datetime, timedelta
from functools import partial

from auth.keys import api_keys
from tenants.database.transaction import Database, Transaction

# Any finer, and a busy key would take its tenant's write lock every second.
_PRECISION = timedelta(minutes=1)


class LastUses:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, dict[str, datetime]] = {}

    def note(self, tenant_id: str, key_id: str, recorded: datetime | None, now: datetime) -> None:
        if recorded is None or now - recorded >= _PRECISION:
            self._waiting.setdefault(tenant_id, {})[key_id] = now

    async def flush(self) -> None:
        for tenant_id in list(self._waiting):
            if (uses := self._waiting.pop(tenant_id, None)) is None:
                continue
            try:
                await self._database.write(tenant_id, partial(_write, uses), durable=False)
            except Exception:
                # Back at the end of the line, so that it holds up no other tenant next time.
                self._waiting[tenant_id] = uses | self._waiting.pop(tenant_id, {})
                raise


def _write(uses: dict[str, datetime], tx: Transaction) -> None:
    recorded = api_keys.c.last_used_at
    for key_id, at in uses.items():
        # Another process may have recorded a later use.
        tx.update(api_keys, api_keys.c.id == key_id, recorded.is_(None) | (recorded < at), last_used_at=at)
