from typing import Annotated

from msgspec import Struct

from service.adapters.jobs.outbox import Setback, backlog, retry_failed, setbacks
from service.index.checking import IndexCheck
from service.operations.arguments import Arguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from tenants.database.transaction import Transaction

_MOST_SETBACKS = 20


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
    await call.services.indexer.settle_for_read(call.tenant.id)

    def read(tx: Transaction) -> Status:
        counts = backlog(tx)
        return Status(counts.pending, counts.failed, setbacks(tx, _MOST_SETBACKS))

    return await call.read(read)


@operation("POST /jobs/retry", "operator_or_admin", tool=False)
async def retry_jobs(call: Call, arguments: Arguments) -> Retried:
    """Give every failed background job a fresh set of attempts."""
    return Retried(await call.administer(lambda tx: retry_failed(tx, call.now)))


@operation("POST /index/check", "operator_or_admin", tool=False)
async def check_index(call: Call, arguments: CheckIndex) -> IndexCheck:
    """Compare the tenant's vector index with the database, as `memhold doctor` does."""
    if arguments.repair:
        await call.administer(lambda tx: None)
    return await call.services.indexer.check(call.tenant.id, call.now if arguments.repair else None)


OPERATIONS = [get_status, retry_jobs, check_index]
