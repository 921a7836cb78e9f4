"""The job that sends a webhook its changes. Each webhook has its own, so a slow receiver waits only for itself."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

import msgspec
from msgspec import structs

from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job, Later
from service.adapters.jobs.worker import JobKind
from service.adapters.outbound import NotReached
from service.features.changes.showing import show_change
from service.features.webhooks.signing import signed_headers
from service.operations.services import Services
from service.store.webhooks import (
    DeliveryRow,
    WebhookRow,
    due_deliveries,
    find_deliveries,
    load_webhooks,
    next_attempt,
    queue_deliveries,
    save_deliveries,
)
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant

MOST_WEBHOOKS = 10
_SENT_AT_ONCE = 8
# The job spends its time waiting, so that many receivers can hang before another has to wait.
_WEBHOOKS_AT_ONCE = 100
# About three days in all.
_PAUSES = [timedelta(seconds=10), *(timedelta(minutes=count) for count in (1, 5, 30, 120, 300, 600, 1440, 1440))]


def webhook_job(services: Services) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        (job,) = jobs

        def begin(tx: Transaction) -> tuple[Tenant, WebhookRow | None, bool, list[DeliveryRow]]:
            tenant, webhook, now = get_tenant(tx), load_webhooks(tx).get(job.subject), services.clock()
            if tenant.state == "suspended":
                raise Later("The tenant is suspended.")
            if webhook is None or tenant.state == "deleting":
                return tenant, None, False, []
            return (
                tenant,
                webhook,
                queue_deliveries(tx, webhook, now),
                due_deliveries(tx, webhook.id, now, _SENT_AT_ONCE),
            )

        def end(tx: Transaction) -> None:
            # One that was removed, or asked for again, while it was on its way is left as it now stands.
            standing = find_deliveries(tx, job.subject, [row.number for row in due])
            save_deliveries(tx, job.subject, [new for old, new in zip(due, tried, strict=True) if old in standing])
            again = webhook and (services.clock() if more else next_attempt(tx, job.subject))
            outbox.finish(tx, jobs, services.clock())
            if again:
                outbox.enqueue_new(tx, job.kind, [job.subject], again)

        write = partial(services.database.write, tenant_id, lane=BOOKS, durable=False)
        tenant, webhook, more, due = await write(begin)
        tried = await asyncio.gather(*(_send(services, tenant, webhook, row) for row in due)) if webhook else []
        await write(end)

    return JobKind(run, 1, timedelta(seconds=30), batches_per_tenant=MOST_WEBHOOKS, at_once=_WEBHOOKS_AT_ONCE)


async def _send(services: Services, tenant: Tenant, webhook: WebhookRow, row: DeliveryRow) -> DeliveryRow:
    change, now = show_change(tenant, row), services.clock()
    data = structs.asdict(change) | {"tenant": tenant.id}
    body = msgspec.json.encode({"type": change.type, "timestamp": change.at, "data": data})
    status = error = None
    try:
        headers = signed_headers(tenant, webhook.id, change.id, now, body)
        status = (await services.outbound.request("POST", webhook.url, headers, body)).status
        if not 200 <= status < 300:
            error = f"The receiver answered with HTTP {status}."
    except NotReached as reason:
        error = f"The receiver was not reached: {reason}."
    tried = structs.replace(row, attempts=row.attempts + 1, last_attempt_at=now, status=status, error=error)
    if error is None or row.attempts >= len(_PAUSES):
        return structs.replace(tried, state="failed" if error else "delivered", next_attempt_at=None)
    return structs.replace(tried, next_attempt_at=now + _PAUSES[row.attempts])
