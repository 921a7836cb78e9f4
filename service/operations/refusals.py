"""Refusals are logged by the minute, and only so many are kept, so that a flood of them costs little."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import select

from service.store.audit import Actor, audit_log
from tenants.database.schema import one_of
from tenants.database.transaction import NO_TENANT, Database, Transaction
from tenants.hashing import keyed_hash
from tenants.registry import find_tenant, take_numbers, tenants

MOST_ROWS = 10_000
_MOST_WAITING_SLOTS = 100
_MOST_WAITING_TENANTS = 10_000
_MOST_IDS = 10


@dataclass
class _Refusals:
    """Alike but for their time. The first stands for all."""

    actor: Actor
    action: str
    outcome: str
    ids: list[str]
    at: datetime
    count: int = 0


class RefusalLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, dict[str, _Refusals]] = {}

    def note(self, tenant_id: str, actor: Actor, action: str, outcome: str, ids: list[str], now: datetime) -> None:
        """`tenant_id` may be one that a stranger made up."""
        if (
            actor.credential_id is None
            and tenant_id not in self._waiting
            and len(self._waiting) >= _MOST_WAITING_TENANTS
        ):
            return
        slots = self._waiting.setdefault(tenant_id, {})
        if len(slots) >= _MOST_WAITING_SLOTS and _slot(actor, action, outcome, now) not in slots:
            actor, action, ids = Actor(actor.door), "various", []
        first = _Refusals(actor, action, outcome, ids[:_MOST_IDS], now)
        slots.setdefault(_slot(actor, action, outcome, now), first).count += 1

    async def flush(self, tenant_id: str) -> None:
        if slots := self._waiting.pop(tenant_id, None):
            await self._database.write(tenant_id, lambda tx: _write(tx, slots), durable=False)

    async def flush_all(self) -> None:
        if not (named := list(self._waiting)):
            return
        existing = select(tenants.c.id).where(one_of(tenants.c.id, named))
        real = set(await self._database.read(NO_TENANT, lambda tx: tx.column(existing)))
        for tenant_id in named:
            if tenant_id in real:
                await self.flush(tenant_id)
            else:
                self._waiting.pop(tenant_id, None)


def _slot(actor: Actor, action: str, outcome: str, now: datetime) -> str:
    alike = keyed_hash(b"", actor.door, actor.credential_id or "", actor.user_id or "", action, outcome, size=8)
    # The minute comes first, so that slots sort by age.
    return f"{now:%Y%m%d%H%M}{alike}"


def _write(tx: Transaction, slots: dict[str, _Refusals]) -> None:
    if find_tenant(tx) is None:
        return
    new = [
        {"slot": slot, **asdict(one), **asdict(one.actor)}
        for slot, one in slots.items()
        if not tx.update(audit_log, audit_log.c.slot == slot, count=audit_log.c.count + one.count)
    ]
    if not new:
        return
    tx.insert(audit_log, [row | {"number": n} for row, n in zip(new, take_numbers(tx, len(new)), strict=True)])
    newest_first = (
        tx.select(audit_log, audit_log.c.slot).where(audit_log.c.slot.is_not(None)).order_by(audit_log.c.slot.desc())
    )
    if (cut := tx.value(newest_first.offset(MOST_ROWS).limit(1))) is not None:
        tx.delete(audit_log, audit_log.c.slot <= cut)
