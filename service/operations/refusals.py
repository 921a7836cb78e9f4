"""Refusals are logged by the minute, and only so many are kept, so that a flood of them costs little."""

from service.store.audit import Act, Actor, Refusals, log_refusals
from tenants.database.lanes import BOOKS
from tenants.database.transaction import NO_TENANT, Database
from tenants.hashing import keyed_hash
from tenants.registry import existing_tenants
from tenants.write_behind import WriteBehind

_MOST_WAITING_SLOTS = 100
_MOST_WAITING_TENANTS = 10_000
_MOST_IDS = 10


class RefusalLog(WriteBehind):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._slots: dict[str, dict[str, Refusals]] = {}
        super().__init__(self._slots, self._write_slots)

    def note(self, tenant_id: str, act: Act, outcome: str, ids: list[str]) -> None:
        """`tenant_id` may be one that a stranger made up."""
        from_stranger = act.actor.credential_id is None
        if from_stranger and tenant_id not in self._slots and len(self._slots) >= _MOST_WAITING_TENANTS:
            return
        slots = self._slots.setdefault(tenant_id, {})
        if len(slots) >= _MOST_WAITING_SLOTS and _slot(act, outcome) not in slots:
            act, ids = Act(Actor(act.actor.door), "various", act.at), []
        slots.setdefault(_slot(act, outcome), Refusals(act, outcome, ids[:_MOST_IDS])).count += 1

    async def flush_real(self) -> None:
        """Those of tenants that do not exist are dropped, at the cost of one read."""
        if named := list(self._slots):
            real = await self._database.read(NO_TENANT, lambda tx: existing_tenants(tx, named))
            for tenant_id in set(named) - real:
                self._slots.pop(tenant_id, None)
            await self.flush_all(real)

    async def _write_slots(self, tenant_id: str) -> None:
        if slots := self._slots.pop(tenant_id, None):
            await self._database.write(tenant_id, lambda tx: log_refusals(tx, slots), lane=BOOKS, durable=False)


def _slot(act: Act, outcome: str) -> str:
    actor = act.actor
    alike = keyed_hash(b"", actor.door, actor.credential_id or "", actor.user_id or "", act.action, outcome, size=8)
    # The minute comes first, so that slots sort by age.
    return f"{act.at:%Y%m%d%H%M}{alike}"
