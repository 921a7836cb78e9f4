"""What is noted of every call once it has its answer: a log line, metrics, usage, and any refusal."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from auth.access import Need
from auth.caller import Caller
from service.adapters.metrics import Metrics
from service.operations.refusals import RefusalLog
from service.store.audit import DONE, Act
from tenants.clock import Clock
from tenants.database.transaction import Database
from tenants.errors import Problem
from tenants.tenant import TENANT_ID_PATTERN
from tenants.usage import UsageMeter

log = logging.getLogger("service.requests")

_SEARCHES = frozenset({"search_memory", "recall", "ask_memory"})
# Only what has the shape of our own ids is logged: anything else in an id's place could be content.
_OUR_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|key_[0-9a-f]{16}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended:
    """A call that has its answer."""

    act: Act
    # None if the caller was turned away before naming an operation.
    need: Need | None
    caller: Caller | None
    named_tenant: str | None
    sent: Mapping[str, Any]
    problem: Problem | None
    seconds: float


class Observer:
    def __init__(self, database: Database, clock: Clock, metrics: Metrics) -> None:
        self.metrics = metrics
        self.meter = UsageMeter(database, clock)
        self.refusals = RefusalLog(database)

    def observe(self, ended: Ended) -> None:
        act, actor, caller, problem = ended.act, ended.act.actor, ended.caller, ended.problem
        outcome = problem.code if problem else DONE
        tenant_id = caller.tenant.id if caller and caller.tenant else ended.named_tenant
        if problem and problem.refused_key and tenant_id in (None, problem.refused_key[0]):
            tenant_id, actor = problem.refused_key[0], replace(actor, credential_id=problem.refused_key[1])
            act = replace(act, actor=actor)
        if tenant_id is not None and not re.match(TENANT_ID_PATTERN, tenant_id):
            tenant_id = None

        self.metrics.requests.labels(act.action, actor.door, outcome).inc()
        self.metrics.seconds.labels(act.action).observe(ended.seconds)
        fields = {
            "request_id": actor.request_id,
            "tenant": tenant_id,
            "credential_id": actor.credential_id,
            "door": actor.door,
            "outcome": outcome,
            "ms": round(ended.seconds * 1000, 1),
        }
        log.info(act.action, extra={"fields": fields})

        refused = problem is not None and problem.status < 500
        if tenant_id is not None and refused:
            self.refusals.note(tenant_id, act, outcome, _ids_named(ended.sent))
        if tenant_id is None or ended.need is None or caller is None or caller.is_operator:
            return
        # Or the name of a user who has just been erased would be stored again.
        payer = actor.payer._replace(user_id="") if act.action == "delete_user" else actor.payer
        if refused or problem is None:
            names = ("refused",) if refused else _counted_as(act.action, ended.need)
            self.meter.count(tenant_id, payer, dict.fromkeys(names, 1), act.at.date())


def _counted_as(operation_name: str, need: Need) -> tuple[str, ...]:
    if operation_name in _SEARCHES:
        return "requests", "searches"
    return ("requests", "writes") if need in ("write", "delete") else ("requests",)


def _ids_named(sent: Mapping[str, Any]) -> list[str]:
    values: list[Any] = []
    for name, value in sent.items():
        if name.endswith(("id", "ids")) and name != "user_id":
            values += value[:10] if isinstance(value, list) else [value]
    return [found for value in values if isinstance(value, str) for found in _OUR_ID.findall(value[:256])]
