"""What is noted of every call once it has its answer: a log line, metrics, usage, and any refusal."""

import logging
import re
from collections.abc import Mapping
from typing import Any

from auth.caller import Caller
from service.operations.declaration import Operation
from service.runtime import Runtime
from service.store.audit import DONE, Actor
from tenants.errors import Problem
from tenants.tenant import TENANT_ID_PATTERN

log = logging.getLogger("service.requests")

_SEARCHES = frozenset({"search_memory", "recall", "ask_memory"})
# Only what has the shape of our own ids is logged: anything else in an id's place could be content.
_OUR_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|key_[0-9a-f]{16}")


def observe(
    runtime: Runtime,
    operation: Operation | None,
    actor: Actor,
    caller: Caller | None,
    named_tenant: str | None,
    sent: Mapping[str, Any],
    problem: Problem | None,
    seconds: float,
) -> None:
    """With no `operation`, the caller was turned away before naming one."""
    name, outcome, now = operation.name if operation else "sign_in", problem.code if problem else DONE, runtime.clock()
    tenant_id = caller.tenant.id if caller and caller.tenant else named_tenant
    if tenant_id is not None and not re.match(TENANT_ID_PATTERN, tenant_id):
        tenant_id = None
    runtime.metrics.requests.labels(name, actor.door, outcome).inc()
    runtime.metrics.seconds.labels(name).observe(seconds)
    fields = {
        "request_id": actor.request_id,
        "tenant": tenant_id,
        "credential_id": actor.credential_id,
        "door": actor.door,
    }
    log.info(name, extra={"fields": fields | {"outcome": outcome, "ms": round(seconds * 1000, 1)}})

    refused = problem is not None and problem.status < 500
    if tenant_id is not None and refused:
        runtime.refusals.note(tenant_id, actor, name, outcome, _ids_named(sent), now)
    if tenant_id is None or operation is None or caller is None or caller.is_operator:
        return
    if refused:
        runtime.meter.count(tenant_id, now, "refused")
    elif problem is None:
        parts = ["searches"] if name in _SEARCHES else ["writes"] if operation.need in ("write", "delete") else []
        runtime.meter.count(tenant_id, now, "requests", *parts)


def _ids_named(sent: Mapping[str, Any]) -> list[str]:
    values = [value for name, value in sent.items() if name.endswith(("id", "ids")) and name != "user_id"]
    texts = [
        one for value in values for one in (value[:10] if isinstance(value, list) else [value]) if isinstance(one, str)
    ]
    return [found for text in texts for found in _OUR_ID.findall(text[:256])]
