"""The audit log. A change or an administrative act is logged in the transaction that makes it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType, json, to_builtins
from sqlalchemy import Text, type_coerce

from auth.caller import Caller
from auth.spaces import Member
from service.store.paging import page_by_time
from service.store.tables import audit_log
from tenants.chores import ask_for_chores
from tenants.counters import find_counters, take_numbers
from tenants.database.transaction import Transaction
from tenants.errors import Conflict
from tenants.registry import find_tenant
from tenants.tenant import Tenant
from tenants.usage_shares import Payer

T = TypeVar("T")

DONE = "ok"
# The door of background jobs.
WORKER = "worker"
CONSOLE = "console"
MOST_REFUSAL_ROWS = 10_000
_MOST_IDS = 1000


@dataclass(frozen=True, slots=True)
class Actor:
    door: str
    credential_id: str | None = None
    user_id: str | None = None
    request_id: str | None = None

    @property
    def payer(self) -> Payer:
        return Payer("" if self.door == WORKER else self.credential_id or "", self.user_id or "")

    @classmethod
    def of(cls, caller: Caller | None, door: str, request_id: str | None) -> "Actor":
        if caller is None:
            return cls(door, request_id=request_id)
        return cls(door, caller.credential.id, caller.user.id if caller.user else None, request_id)


COMMAND_LINE = Actor("cli")


@dataclass(frozen=True, slots=True)
class Act:
    """Who does what, and when. The actor may be a caller, the command line or a background job."""

    actor: Actor
    action: str
    at: datetime


@dataclass
class Refusals:
    """Alike but for their time. The first stands for all."""

    first: Act
    outcome: str
    ids: list[str]
    count: int = 0


class FieldChange(Struct, frozen=True):
    """The values are given for a tenant's fields, and never for a memory's."""

    field: str
    before: Any | UnsetType = UNSET
    after: Any | UnsetType = UNSET


class AuditRow(Struct, frozen=True):
    number: int
    at: datetime
    action: str
    outcome: str
    credential_id: str | None
    user_id: str | None
    door: str
    request_id: str | None
    ids: list[str]
    count: int
    changed: list[dict[str, Any]] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditFilter:
    action: str | None
    outcome: str | None
    credential_id: str | None
    user_id: str | None
    involving: str | None
    after: datetime | None
    before: datetime | None


def log_act(tx: Transaction, act: Act, ids: Collection[str], changed: Sequence[FieldChange] = ()) -> None:
    outcome = {"outcome": DONE, "count": len(ids), "ids": list(islice(ids, _MOST_IDS)), "changed": changed or None}
    tx.insert(audit_log, [_columns(act, take_numbers(tx, 1)[0]) | outcome])


def administer(tx: Transaction, act: Act, work: Callable[[Transaction], T]) -> T:
    """Do an administrative act and log it, by whichever door it comes."""
    tenant = find_tenant(tx)
    if tenant is not None and tenant.state == "deleting":
        raise Conflict("tenant_deleting", f"The tenant {tenant.id!r} is being deleted. Wait until it is gone.")
    result = work(tx)
    # A rotation is about two keys.
    concerned = (result, getattr(result, "previous", None))
    # A membership has no id of its own.
    named = (getattr(subject, name, None) for subject in concerned for name in _naming(subject))
    log_act(tx, act, list(filter(None, named)), _differences(tenant, find_tenant(tx)))
    ask_for_chores(tx, act.at)
    return result


def log_refusals(tx: Transaction, by_slot: Mapping[str, Refusals]) -> None:
    """Refusals that share a slot share a row. Slots sort by age, and only the newest are kept."""
    if find_counters(tx) is None:
        return
    new = {}
    for slot, refusals in by_slot.items():
        if not tx.update(audit_log, audit_log.c.slot == slot, count=audit_log.c.count + refusals.count):
            new[slot] = refusals
    if not new:
        return
    rows = [
        _columns(refusals.first, number)
        | {"slot": slot, "outcome": refusals.outcome, "ids": refusals.ids, "count": refusals.count}
        for (slot, refusals), number in zip(new.items(), take_numbers(tx, len(new)), strict=True)
    ]
    tx.insert(audit_log, rows)
    ask_for_chores(tx, min(refusals.first.at for refusals in new.values()))
    slots = tx.select(audit_log, audit_log.c.slot).where(audit_log.c.slot.is_not(None))
    if (cut := tx.value(slots.order_by(audit_log.c.slot.desc()).offset(MOST_REFUSAL_ROWS).limit(1))) is not None:
        tx.delete(audit_log, audit_log.c.slot <= cut)


def page_of_audit_log(
    tx: Transaction, wanted: AuditFilter, cursor: str | None, limit: int
) -> tuple[list[AuditRow], str | None]:
    query = tx.select(audit_log)
    for name in ("action", "outcome", "credential_id", "user_id"):
        if (value := getattr(wanted, name)) is not None:
            query = query.where(audit_log.c[name] == value)
    if wanted.involving is not None:
        among_ids = type_coerce(audit_log.c.ids, Text).contains(json.encode(wanted.involving).decode(), autoescape=True)
        query = query.where(among_ids | (audit_log.c.credential_id == wanted.involving))
    if wanted.after is not None:
        query = query.where(audit_log.c.at >= wanted.after)
    if wanted.before is not None:
        query = query.where(audit_log.c.at < wanted.before)
    return page_by_time(tx, AuditRow, query, (audit_log.c.at, audit_log.c.number), cursor, limit)


def apply_retention(tx: Transaction, tenant: Tenant, now: datetime) -> datetime | None:
    """Returns when the next entry expires."""
    kept_for = timedelta(days=tenant.settings.audit_retention_days)
    tx.delete(audit_log, audit_log.c.at < now - kept_for)
    oldest: datetime | None = tx.value(tx.select(audit_log, audit_log.c.at).order_by(audit_log.c.at).limit(1))
    return oldest and oldest + kept_for


def _columns(act: Act, number: int) -> dict[str, object]:
    return {"number": number, "at": act.at, "action": act.action, **asdict(act.actor)}


def _differences(before: Tenant | None, after: Tenant | None) -> list[FieldChange]:
    if before is None or after is None:
        return []
    old, new = (
        {"name": one.name, "state": one.state, **to_builtins(one.limits), **to_builtins(one.settings)}
        for one in (before, after)
    )
    return [FieldChange(name, old[name], new[name]) for name in old if old[name] != new[name]]


def _naming(subject: object) -> tuple[str, ...]:
    return ("space", "user_id") if isinstance(subject, Member) else ("id",)
