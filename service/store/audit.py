"""A change or an administrative act is logged in the transaction that makes it."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import TypeVar

from sqlalchemy import BigInteger, Column, Index, Text

from auth.caller import Caller
from tenants.database.schema import Json, Moment, tenant_table
from tenants.database.transaction import Transaction
from tenants.errors import Conflict
from tenants.registry import find_tenant, take_numbers
from tenants.tenant import Tenant

T = TypeVar("T")

DONE = "ok"
_MOST_IDS = 1000

audit_log = tenant_table(
    "audit_log",
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False),
    Column("action", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("credential_id", Text),
    Column("user_id", Text),
    Column("door", Text, nullable=False),
    Column("request_id", Text),
    Column("count", BigInteger, nullable=False),
    Column("ids", Json, nullable=False),
    # Set for refusals only: those that share a slot share a row.
    Column("slot", Text),
    Index("audit_log_by_time", "tenant_id", "at", "number"),
    Index("audit_log_by_slot", "tenant_id", "slot"),
)


@dataclass(frozen=True, slots=True)
class Actor:
    door: str
    credential_id: str | None = None
    user_id: str | None = None
    request_id: str | None = None

    @classmethod
    def of(cls, caller: Caller | None, door: str, request_id: str | None) -> "Actor":
        if caller is None:
            return cls(door, request_id=request_id)
        return cls(door, caller.credential.id, caller.user.id if caller.user else None, request_id)


COMMAND_LINE = Actor("cli")


def log_act(tx: Transaction, actor: Actor, action: str, ids: Collection[str], now: datetime) -> None:
    row = {"number": take_numbers(tx, 1)[0], "at": now, "action": action, "outcome": DONE}
    tx.insert(audit_log, [row | asdict(actor) | {"count": len(ids), "ids": list(islice(ids, _MOST_IDS))}])


def administer(tx: Transaction, actor: Actor, action: str, work: Callable[[Transaction], T], now: datetime) -> T:
    """Do an administrative act and log it, by whichever door it comes."""
    tenant = find_tenant(tx)
    if tenant is not None and tenant.state == "deleting":
        raise Conflict("tenant_deleting", f"The tenant {tenant.id!r} is being deleted. Wait until it is gone.")
    result = work(tx)
    # A rotation is about two keys.
    concerned = (result, getattr(result, "previous", None))
    log_act(tx, actor, action, [name for one in concerned if (name := getattr(one, "id", None))], now)
    return result


def apply_retention(tx: Transaction, tenant: Tenant, now: datetime) -> None:
    tx.delete(audit_log, audit_log.c.at < now - timedelta(days=tenant.settings.audit_retention_days))
