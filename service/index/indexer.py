"""Does index jobs. Each names a chunk key, and means: make that point match SQL, whatever SQL now says."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from collections.abc import Collection as Keys
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from service.adapters.embedding.embedder import Embedder
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind, postpone, report
from service.adapters.vectors.clusters import Clusters
from service.adapters.vectors.index import IndexRefused
from service.index.checking import IndexCheck, check_index
from service.index.purging import purge_job
from service.index.reading import InContext, Readings, load_in_context, read_statements
from service.index.writing import PointWriter, Written
from service.store.change import INDEX_JOB, INDEXING_WAIT
from service.store.collections import CollectionRow, Stage, load_collections
from tenants.clock import Clock
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Database, Transaction
from tenants.errors import Conflict
from tenants.registry import get_tenant
from tenants.tenant import Tenant
from tenants.write_behind import WriteBehind

_BATCH_SIZE = 64
_BATCHES_AT_ONCE = 2
_LEASE = timedelta(seconds=30)
# Flushing stalls the process for milliseconds, so it is done this seldom and never for each write.
_FLUSH_AFTER = timedelta(seconds=2)
# Statements need neither the embedder nor the index. They wait this long to share a transaction with the jobs' end.
_STATEMENTS_WAIT_SECONDS = 0.5


class InHand(NamedTuple):
    """Claimed jobs, and what SQL said of their chunks after that."""

    tenant: Tenant
    jobs: Sequence[Job]
    stages: dict[Stage, CollectionRow]
    chunks: list[InContext]

    @classmethod
    def load(cls, tx: Transaction, tenant: Tenant, jobs: Sequence[Job]) -> "InHand":
        return cls(tenant, jobs, load_collections(tx), load_in_context(tx, [int(job.subject) for job in jobs]))


@dataclass
class _Unflushed:
    since: datetime
    jobs: dict[str, Job] = field(default_factory=dict)
    collections: set[str] = field(default_factory=set)


class Indexer:
    def __init__(self, database: Database, index: Clusters, embedder: Embedder, clock: Clock) -> None:
        self._database = database
        self._index = index
        self._embedder = embedder
        self._clock = clock
        self._points = PointWriter(database, index, embedder, clock)
        self._unflushed: dict[str, _Unflushed] = {}
        self._settling = WriteBehind(self._unflushed, self._settle)
        self._catching_up: set[asyncio.Task[bool]] = set()
        self.job_kind = JobKind(self._load_and_run, _BATCH_SIZE, _LEASE, _BATCHES_AT_ONCE)
        self.purge_kind = purge_job(database, index, embedder, clock)

    def take_on(self, tx: Transaction, tenant: Tenant, keys: Keys[int]) -> InHand | None:
        """Claim a small write's jobs in its own transaction, which saves two more. Pass the result to `catch_up`."""
        if not 0 < len(keys) <= _BATCH_SIZE:
            return None
        jobs = outbox.claim(tx, INDEX_JOB, [str(key) for key in keys], self._clock(), _LEASE)
        return InHand.load(tx, tenant, jobs) if jobs else None

    async def catch_up(
        self, tenant_id: str, keys: Keys[int], lane: int | None = None, in_hand: InHand | None = None
    ) -> bool:
        """Index a write's own chunks for a bounded time. True if all are searchable; else a worker goes on."""
        if not keys:
            return True
        claimed = {int(job.subject) for job in in_hand.jobs} if in_hand else set()
        subjects = [str(key) for key in sorted(keys) if key not in claimed]
        batches: list[Callable[[], Awaitable[bool]]] = [
            partial(self._claim_and_run, tenant_id, lane or BOOKS, subjects[start : start + _BATCH_SIZE])
            for start in range(0, len(subjects), _BATCH_SIZE)
        ]
        if in_hand:
            batches.insert(0, partial(self._run_or_postpone, tenant_id, in_hand.jobs, partial(self._run, in_hand)))

        async def work_off(batch: Callable[[], Awaitable[bool]]) -> bool:
            try:
                while await batch():
                    if not batches:
                        return True
                    batch = batches.pop(0)
            except Exception as error:
                report(error, f"Indexing a write of tenant {tenant_id} failed")
            return False

        tasks = [asyncio.create_task(work_off(batches.pop(0))) for _ in batches[:_BATCHES_AT_ONCE]]
        for task in tasks:
            self._catching_up.add(task)
            task.add_done_callback(self._catching_up.discard)
        try:
            _, late = await asyncio.wait(tasks, timeout=INDEXING_WAIT.total_seconds())
        finally:
            batches.clear()
        return not late and all(task.result() for task in tasks)

    async def settle(self, tenant_id: str) -> None:
        """Make what was applied durable, and only then clear its jobs."""
        await self._settling.flush(tenant_id)

    async def settle_for_read(self, tenant_id: str) -> None:
        await self._settling.flush_for_read(tenant_id, _FLUSH_AFTER.total_seconds())

    async def settle_due(self) -> None:
        due = self._clock() - _FLUSH_AFTER
        await self._settling.flush_all([name for name, unflushed in self._unflushed.items() if unflushed.since <= due])

    async def settle_all(self) -> None:
        await asyncio.gather(*self._catching_up)
        await self._settling.flush_all()

    async def check(self, tenant_id: str, repair_at: datetime | None) -> IndexCheck:
        await self.settle(tenant_id)
        return await check_index(self._database, self._index, self._embedder, tenant_id, repair_at)

    async def _settle(self, tenant_id: str) -> None:
        unflushed = self._unflushed.pop(tenant_id)
        for name in unflushed.collections:
            await self._index.flush(name)
        finish = partial(outbox.finish, done=list(unflushed.jobs.values()), now=self._clock())
        await self._database.write(tenant_id, finish, lane=BOOKS, durable=False)

    async def _claim_and_run(self, tenant_id: str, lane: int, subjects: list[str]) -> bool:
        def claim(tx: Transaction) -> tuple[list[Job], bool]:
            jobs = outbox.claim(tx, INDEX_JOB, subjects, self._clock(), _LEASE)
            return jobs, len(jobs) == len(subjects) or len(jobs) == outbox.count_waiting(tx, INDEX_JOB, subjects)

        jobs, all_mine = await self._database.write(tenant_id, claim, lane=lane, durable=False)
        if not all_mine and not self._index.durable_when_applied:
            # Most likely held by an earlier write of the same chunks that is waiting for a flush.
            await self.settle(tenant_id)
            subjects = list(set(subjects) - {job.subject for job in jobs})
            more, all_mine = await self._database.write(tenant_id, claim, lane=lane, durable=False)
            jobs += more
        run = partial(self._load_and_run, tenant_id, jobs)
        return (not jobs or await self._run_or_postpone(tenant_id, jobs, run)) and all_mine

    async def _run_or_postpone(self, tenant_id: str, jobs: Sequence[Job], run: Callable[[], Awaitable[bool]]) -> bool:
        try:
            return await run()
        except Exception as error:
            await postpone(self._database, self._clock, tenant_id, [(job, error) for job in jobs])
            return False

    async def _load_and_run(self, tenant_id: str, jobs: Sequence[Job]) -> bool:
        in_hand = await self._database.read(tenant_id, lambda tx: InHand.load(tx, get_tenant(tx), jobs), quick=True)
        return await self._run(in_hand)

    async def _run(self, in_hand: InHand) -> bool:
        tenant_id, jobs = in_hand.tenant.id, in_hand.jobs
        (failed, collections, outage), readings = await self._index_and_read(in_hand)
        write = partial(self._database.write, tenant_id, durable=False)
        if outage is not None:
            # The jobs stay until the old cluster is back or the new one serves, but do not hold up the move.
            moved = [job for job in jobs if int(job.subject) not in failed]
            await write(lambda tx: outbox.mark_rebuilt(tx, moved), lane=jobs[0].lane)
            failed = {int(job.subject): outage for job in jobs} | failed
        done = [job for job in jobs if int(job.subject) not in failed]
        durable = self._index.durable_when_applied

        def end(tx: Transaction) -> None:
            if readings:
                readings.store(tx)
            if durable:
                outbox.finish(tx, done, self._clock())

        if readings or durable:
            await write(end, lane=readings.lane if readings else jobs[0].lane)
        if not durable:
            unflushed = self._unflushed.setdefault(tenant_id, _Unflushed(self._clock()))
            unflushed.jobs.update((job.subject, job) for job in done)
            unflushed.collections.update(collections)
        if failures := [(job, failed[int(job.subject)]) for job in jobs if int(job.subject) in failed]:
            await postpone(self._database, self._clock, tenant_id, failures)
        return not failed

    async def _index_and_read(self, in_hand: InHand) -> tuple[Written, Readings | None]:
        """Returns the statements too, unless the index was slow or failed. They are then stored already."""
        tenant, jobs, stages, chunks = in_hand
        keys = [int(job.subject) for job in jobs]
        indexing = asyncio.create_task(self._points.write(tenant, stages, keys, chunks, jobs[0].lane))
        try:
            if readings := await read_statements(chunks):
                await asyncio.wait([indexing], timeout=_STATEMENTS_WAIT_SECONDS)
                if not indexing.done() or indexing.exception():
                    await self._database.write(tenant.id, readings.store, lane=readings.lane, durable=False)
                    readings = None
        except Exception:
            # A point written after its job was put off could overwrite a newer one.
            await asyncio.gather(indexing, return_exceptions=True)
            raise
        try:
            return await indexing, readings
        except IndexRefused as error:
            # Not an outage, so the jobs fail in the end. In a rebuild they wait, or half a collection would go live.
            if "next" in stages:
                raise
            raise Conflict("index_refused", error.detail) from error
