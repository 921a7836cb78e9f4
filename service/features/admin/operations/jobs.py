from datetime import datetime
from typing import Annotated

from msgspec import Struct
from sqlalchemy import func

from service.adapters.jobs.outbox import backlog, outbox, retry_failed
from service.index import checking
from service.index.checking import IndexCheck
from service.operations.arguments import Arguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from tenants.database.transaction import Transaction


class Setback(Struct):
    """Jobs of one kind that have met the same error."""

    kind: str
    error: str
    count: int
    # Null once they have failed for good.
    next_attempt_at: datetime | None


class Status(Struct):
    pending: int
    failed: int
    errors: list[Setback]


class CheckIndex(Arguments, kw_only=True):
    repair: Annotated[bool, about("Queue jobs that mend missing and stray points.")] = False


class Retried(Struct):
    retried: int


@operation("GET /status", "read", tool=False)
async def get_status(call: Call, arguments: Arguments) -> Status:
    """Count the tenant's background jobs. With none `pending` or `failed`, all that was written is searchable."""
    await call.runtime.indexer.settle(call.tenant.id)

    def read(tx: Transaction) -> Status:
        troubled = tx.select(outbox, outbox.c.kind, outbox.c.error, func.count(), func.min(outbox.c.run_at))
        groups = troubled.where(outbox.c.attempts > 0).group_by(
            outbox.c.kind, outbox.c.error, outbox.c.run_at.is_(None)
        )
        counts = backlog(tx)
        return Status(counts.pending, counts.failed, [Setback(*row) for row in tx.all(groups.limit(20))])

    return await call.read(read)


@operation("POST /jobs/retry", "operator_or_admin", tool=False)
async def retry_jobs(call: Call, arguments: Arguments) -> Retried:
    """Give every failed background job a fresh set of attempts."""
    return Retried(await call.administer(lambda tx: retry_failed(tx, call.now)))


@operation("POST /index/check", "operator_or_admin", tool=False)
async def check_index(call: Call, arguments: CheckIndex) -> IndexCheck:
    """Compare the tenant's vector index with the database, as `memhold doctor` does."""
    runtime, repair_at = call.runtime, call.now if arguments.repair else None
    await runtime.indexer.settle(call.tenant.id)
    if arguments.repair:
        await call.administer(lambda tx: None)
    return await checking.check_index(runtime.database, runtime.index, runtime.embedder, call.tenant.id, repair_at)


OPERATIONS = [get_status, retry_jobs, check_index]
