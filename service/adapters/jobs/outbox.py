"""Work that a committed write still owes. A row holds ids, never content.

There is one row per subject, so only one process at a time works on it. Asking again raises the row's
version, and a worker clears the row only if the version is still the one that it claimed.
"""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import BigInteger, Boolean, Column, ColumnElement, Index, Integer, Text, case, func, select

from service.adapters.endpoint import Outage
from tenants.database.lanes import BOOKS
from tenants.database.schema import Moment, columns_of, one_of, tenant_table
from tenants.database.transaction import Insert, Transaction, keep_existing, updating
from tenants.errors import Problem, Unavailable
from tenants.registry import find_tenant

MOST_ATTEMPTS = 5
PURGE_JOB, EXPIRY_JOB, WEBHOOK_JOB = "purge_collection", "expire_memories", "send_webhook"

outbox = tenant_table(
    "outbox",
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("version", BigInteger, nullable=False, default=1),
    # When the job may next be claimed: the end of its lease while it is held, and null once it has failed.
    Column("run_at", Moment),
    Column("lease", Text),
    Column("attempts", Integer, nullable=False, default=0),
    Column("error", Text),
    Column("for_rebuild", Boolean, nullable=False, default=False),
    # Of the write that asked for it. Lanes take turns, so one user's backlog holds up no other's.
    Column("lane", Integer, nullable=False, server_default=str(BOOKS)),
    Index("outbox_due", "tenant_id", "kind", "run_at"),
)
# Purges and expiry are planned ahead. Until one starts it is no backlog, and a restart does not bring it forward.
# A webhook's job waits for its receiver, and its deliveries say how that stands.
_STARTED = (outbox.c.attempts > 0) | (outbox.c.lease.is_not(None) & (outbox.c.kind != WEBHOOK_JOB))
_OWED = outbox.c.kind.not_in((PURGE_JOB, EXPIRY_JOB, WEBHOOK_JOB)) | _STARTED
_BACKLOG = func.count(outbox.c.run_at).label("pending"), (func.count() - func.count(outbox.c.run_at)).label("failed")


@dataclass(frozen=True, slots=True)
class Job:
    kind: str
    subject: str
    version: int
    lease: str
    attempts: int
    lane: int


class Queue(Struct, frozen=True):
    tenant_id: str
    kind: str
    lane: int


class Backlog(Struct):
    pending: int
    failed: int


class Setback(Struct):
    """Jobs of one kind that have met the same error."""

    kind: str
    error: str
    count: int
    # Null once they have failed for good.
    next_attempt_at: datetime | None


class Later(Exception):
    """The job cannot be done yet, through no fault of its own. It waits, and never counts as failed."""


def enqueue(
    tx: Transaction, kind: str, subjects: Iterable[object], run_at: datetime, *, for_rebuild: bool = False
) -> None:
    tx.insert(outbox, _new_jobs(tx, kind, subjects, run_at=run_at, for_rebuild=for_rebuild), _asked_again)


def enqueue_by(tx: Transaction, kind: str, subjects: Iterable[object], run_at: datetime) -> None:
    """For a job that is no one user's: have it run at that time, unless it is due sooner."""
    tx.insert(outbox, [job | {"lane": BOOKS} for job in _new_jobs(tx, kind, subjects, run_at=run_at)], _if_sooner)


def enqueue_new(tx: Transaction, kind: str, subjects: Iterable[object], run_at: datetime) -> None:
    """Leaves alone the jobs that are there already, whether waiting, held or failed."""
    tx.insert(outbox, _new_jobs(tx, kind, subjects, run_at=run_at), keep_existing)


def claim_due(tx: Transaction, kind: str, lane: int, now: datetime, lease: timedelta, most: int) -> list[Job]:
    due = tx.select(outbox, outbox.c.subject).where(
        outbox.c.kind == kind, outbox.c.lane == lane, outbox.c.run_at <= now
    )
    return claim(tx, kind, tx.column(due.order_by(outbox.c.run_at).limit(most)), now, lease)


def claim(tx: Transaction, kind: str, subjects: Sequence[str], now: datetime, lease: timedelta) -> list[Job]:
    """Take the named jobs, due or not, unless someone else holds them."""
    token = secrets.token_hex(8)
    free = outbox.c.lease.is_(None) | (outbox.c.run_at <= now)
    taken = tx.all(
        outbox.update()
        .where(outbox.c.tenant_id == tx.tenant_id, *_named(kind, subjects), free)
        .values(lease=token, run_at=now + lease)
        .returning(outbox.c.subject, outbox.c.version, outbox.c.attempts, outbox.c.lane)
    )
    return [Job(kind, row.subject, row.version, token, row.attempts, row.lane) for row in taken]


def count_waiting(tx: Transaction, kind: str, subjects: Sequence[str]) -> int:
    return int(tx.value(tx.select(outbox, func.count()).where(*_named(kind, subjects))))


def finish(tx: Transaction, done: Sequence[Job], now: datetime) -> None:
    """Clear jobs whose effect is durable. One that changed hands or version meanwhile is done again."""
    groups: dict[tuple[str, str, int], list[str]] = {}
    for job in done:
        groups.setdefault((job.kind, job.lease, job.version), []).append(job.subject)
    for (kind, lease, version), subjects in groups.items():
        mine = (*_named(kind, subjects), outbox.c.lease == lease)
        clear = outbox.delete().where(outbox.c.tenant_id == tx.tenant_id, *mine, outbox.c.version == version)
        if stale := set(subjects).difference(tx.column(clear.returning(outbox.c.subject))):
            tx.update(outbox, *mine, lease=None)
            # Our late effect may have overwritten a newer one. A tenant that was deleted took its jobs with it.
            if find_tenant(tx) is not None:
                enqueue(tx, kind, stale, now)


def postpone(tx: Transaction, failures: Sequence[tuple[Job, Exception]], now: datetime) -> None:
    """Retry with a growing pause. An outage is waited out for ever; any other error fails in the end."""
    groups: dict[tuple[str, str, str, int, timedelta], list[str]] = {}
    for job, error in failures:
        # The message of an unexpected error could quote content.
        reason = str(error) if isinstance(error, Problem | Later) else type(error).__name__
        groups.setdefault((job.kind, job.lease, reason, *_next_attempt(job, error)), []).append(job.subject)
    for (kind, lease, reason, attempts, pause), subjects in groups.items():
        values: dict[str, Any] = {"run_at": now + pause if attempts < MOST_ATTEMPTS else None}
        mine = (*_named(kind, subjects), outbox.c.lease == lease)
        lost = set(subjects).difference(tx.column(tx.select(outbox, outbox.c.subject).where(*mine)))
        tx.update(outbox, *mine, lease=None, attempts=attempts, error=reason, **values)
        # They changed hands. An attempt that failed may still have had its effect, and after the newer one's.
        if lost and find_tenant(tx) is not None:
            enqueue(tx, kind, lost, now)


def retry_failed(tx: Transaction, now: datetime) -> int:
    return tx.update(outbox, outbox.c.run_at.is_(None), run_at=now, attempts=0)


def release_leases(tx: Transaction, now: datetime) -> None:
    """For a process that knows itself to be the only one: what an earlier one held is free at once."""
    tx.run(outbox.update().where(outbox.c.run_at.is_not(None), _OWED).values(lease=None, run_at=now))


def due_work(tx: Transaction, now: datetime) -> dict[Queue, int]:
    """How many jobs are due in each queue, of all tenants."""
    queue = columns_of(Queue, outbox)
    rows = tx.all(select(func.count(), *queue).where(outbox.c.run_at <= now).group_by(*queue))
    return {Queue(*named): count for count, *named in rows}


def subjects_of(tx: Transaction, kind: str) -> set[str]:
    """Whether waiting, held or failed."""
    return set(tx.column(tx.select(outbox, outbox.c.subject).where(outbox.c.kind == kind)))


def cancel_all(tx: Transaction, *, but: Sequence[str]) -> None:
    tx.delete(outbox, outbox.c.kind.not_in(but))


def mark_rebuilt(tx: Transaction, jobs: Sequence[Job]) -> None:
    """The new collection has what these jobs owed it, though they are not finished."""
    for job in jobs:
        unchanged = outbox.c.lease == job.lease, outbox.c.version == job.version
        tx.update(outbox, *_named(job.kind, [job.subject]), *unchanged, for_rebuild=False)


def backlog(tx: Transaction, kind: str | None = None, *, for_rebuild: bool = False) -> Backlog:
    """Of all the tenant's jobs, unless narrowed."""
    counting = tx.select(outbox, *_BACKLOG).where(_OWED)
    if kind is not None:
        counting = counting.where(outbox.c.kind == kind)
    if for_rebuild:
        counting = counting.where(outbox.c.for_rebuild)
    return tx.rows(Backlog, counting)[0]


def backlog_by_kind(tx: Transaction) -> dict[str, Backlog]:
    """Of all tenants together."""
    rows = tx.all(select(outbox.c.kind, *_BACKLOG).where(_OWED).group_by(outbox.c.kind))
    return {row.kind: Backlog(row.pending, row.failed) for row in rows}


def setbacks(tx: Transaction, most: int, *, for_rebuild: bool = False) -> list[Setback]:
    columns = columns_of(Setback, outbox, count=func.count(), next_attempt_at=func.min(outbox.c.run_at))
    troubled = tx.select(outbox, *columns).where(outbox.c.attempts > 0)
    if for_rebuild:
        troubled = troubled.where(outbox.c.for_rebuild)
    return tx.rows(Setback, troubled.group_by(outbox.c.kind, outbox.c.error, outbox.c.run_at.is_(None)).limit(most))


def _new_jobs(tx: Transaction, kind: str, subjects: Iterable[object], **alike: object) -> list[dict[str, object]]:
    alike |= {"kind": kind, "lane": BOOKS if tx.lane is None else tx.lane}
    return [alike | {"subject": subject} for subject in dict.fromkeys(map(str, subjects))]


def _asked_again(insert: Insert) -> Insert:
    return updating(
        insert,
        version=outbox.c.version + 1,
        attempts=0,
        run_at=case((outbox.c.lease.is_(None), insert.excluded.run_at), else_=outbox.c.run_at),
        for_rebuild=outbox.c.for_rebuild | insert.excluded.for_rebuild,
        lane=insert.excluded.lane,
    )


def _if_sooner(insert: Insert) -> Insert:
    stays = outbox.c.lease.is_not(None) | (outbox.c.run_at < insert.excluded.run_at)
    run_at = case((stays, outbox.c.run_at), else_=insert.excluded.run_at)
    return updating(insert, version=outbox.c.version + 1, attempts=0, run_at=run_at)


def _next_attempt(job: Job, error: Exception) -> tuple[int, timedelta]:
    """How many attempts the job has now used, and its pause."""
    if isinstance(error, Outage):
        # Just the one that makes it a setback, so that a bad answer after an outage is still retried.
        return max(job.attempts, 1), error.pause
    if isinstance(error, Unavailable | Later):
        attempts = min(job.attempts + 1, MOST_ATTEMPTS - 1)
        return attempts, timedelta(seconds=2 ** (attempts - 1))
    return job.attempts + 1, timedelta(seconds=3**job.attempts)


def _named(kind: str, subjects: Sequence[str]) -> tuple[ColumnElement[bool], ...]:
    return outbox.c.kind == kind, one_of(outbox.c.subject, subjects)
