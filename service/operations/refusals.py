"""Refusals are logged by the minute, and only so many are kept, so that a flood of them costs little."""

from service.store.audit import Act, Actor, Refusals, log_refusals
from tenants.database.transaction import NO_TENANT, Database
from tenants.hashing import keyed_hash
from tenants.registry import existing_tenants

_MOST_WAITING_SLOTS = 100
_MOST_WAITING_TENANTS = 10_000
_MOST_IDS = 10


class RefusalLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, dict[str, Refusals]] = {}

    def note(self, tenant_id: str, act: Act, outcome: str, ids: list[str]) -> None:
        """`tenant_id` may be one that a stranger made up."""
        from_stranger = act.actor.credential_id is None
        if from_stranger and tenant_id not in self._waiting and len(self._waiting) >= _MOST_WAITING_TENANTS:
            return
        slots = self._waiting.setdefault(tenant_id, {})
        if len(slots) >= _MOST_WAITING_SLOTS and _slot(act, outcome) not in slots:
            act, ids = Act(Actor(act.actor.door), "various", act.at), []
        slots.setdefault(_slot(act, outcome), Refusals(act, outcome, ids[:_MOST_IDS])).count += 1

    async def flush(self, tenant_id: str) -> None:
        if slots := self._waiting.pop(tenant_id, None):
            await self._database.write(tenant_id, lambda tx: log_refusals(tx, slots), durable=False)

    async def flush_all(self) -> None:
        if not (named := list(self._waiting)):
            return
        real = await self._database.read(NO_TENANT, lambda tx: existing_tenants(tx, named))
        for tenant_id in named:
            if tenant_id in real:
                await self.flush(tenant_id)
            else:
                self._waiting.pop(tenant_id, None)


def _slot(act: Act, outcome: str) -> str:
    actor = act.actor
    alike = keyed_hash(b"", actor.door, actor.credential_id or "", actor.user_id or "", act.action, outcome, size=8)
    # The minute comes first, so that slots sort by age.
    return f"{act.at:%Y%m%d%H%M}{alike}"
