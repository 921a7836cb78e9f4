"""Runs due jobs a batch at a time, taking tenants and their users in turn, so that no backlog holds up another."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job, Later, Queue
from tenants.charging import Account, charging
from tenants.chores import claim_chores, finish_chores, tenants_due
from tenants.clock import Clock
from tenants.database.lanes import BOOKS
from tenants.database.transaction import NO_TENANT, Database, Transaction
from tenants.errors import Problem
from tenants.tenant import Tenant
from tenants.turns import Party, Turns, working_for
from tenants.usage import UsageMeter
from tenants.usage_shares import Payer

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_BATCHES_AT_ONCE = 4
_TENANTS_AT_ONCE = 50

# Done by one worker, within an hour of any call to the tenant, and at the time that it returns. Safe to repeat.
Chore = Callable[[Tenant], Awaitable[datetime | None]]


@dataclass(frozen=True)
class JobKind:
    # Does the jobs and finishes or postpones each. If it raises, they are postponed, or tried again in halves.
    run: Callable[[str, Sequence[Job]], Awaitable[object]]
    batch_size: int
    lease: timedelta
    batches_per_tenant: int = 1
    at_once: int = _BATCHES_AT_ONCE


class Worker:
    def __init__(
        self, database: Database, clock: Clock, kinds: Mapping[str, JobKind], chores: Sequence[Chore], meter: UsageMeter
    ) -> None:
        self._meter = meter
        self._database = database
        self._clock = clock
        self._kinds = kinds
        self._chores = chores
        self._turns = {
            name: Turns(kind.at_once, per_tenant=kind.batches_per_tenant, per_user=kind.batches_per_tenant)
            for name, kind in kinds.items()
        }
        self._chore_turns = Turns(_BATCHES_AT_ONCE, per_tenant=1, per_user=1)
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Until `stop`, after which the batches in hand are finished."""
        while not self._stopping.is_set():
            try:
                await self._start_due()
            except Exception as error:
                report(error, "Looking for due jobs failed")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _POLL_SECONDS)
        await asyncio.gather(*self._running.values())

    def stop(self) -> None:
        self._stopping.set()

    async def drain(self) -> None:
        """Do everything that is due now."""
        await self._start_due()
        while self._running:
            await asyncio.gather(*self._running.values())
            await self._start_due()

    async def _start_due(self) -> None:
        now = self._clock()
        tenant_ids, queues = await self._database.read(
            NO_TENANT, lambda tx: (tenants_due(tx, now, _TENANTS_AT_ONCE), outbox.due_work(tx, now))
        )
        for tenant_id in tenant_ids:
            self._start(tenant_id, Party(tenant_id), "chores", partial(self._do_chores, tenant_id))
        for queue, due in queues.items():
            # During an upgrade, a newer process may queue kinds that this one does not know.
            if (kind := self._kinds.get(queue.kind)) is not None:
                idle = [number for number in range(kind.batches_per_tenant) if (queue, number) not in self._running]
                for number in idle[: math.ceil(due / kind.batch_size)]:
                    party = Party(queue.tenant_id, queue.lane)
                    self._start((queue, number), party, f"{queue.kind} jobs", partial(self._work_off, queue))

    def _start(self, name: Hashable, party: Party, what: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
        async def run() -> None:
            try:
                with working_for(party), charging(Account(self._meter, party.tenant_id, Payer("", ""))):
                    await work()
            except Exception as error:
                report(error, f"The {what} of tenant {party.tenant_id} stopped")
            finally:
                del self._running[name]

        if name not in self._running:
            self._running[name] = asyncio.create_task(run())

    async def _do_chores(self, tenant_id: str) -> None:
        write = partial(self._database.write, tenant_id, lane=BOOKS, durable=False)
        async with self._chore_turns.take():
            now = self._clock()
            if self._stopping.is_set() or (tenant := await write(lambda tx: claim_chores(tx, now))) is None:
                return
            needed = []
            for chore in self._chores:
                try:
                    needed.append(await chore(tenant))
                except Exception as error:
                    report(error, f"A chore for tenant {tenant.id} failed")
                    needed.append(now)
            soonest = min(filter(None, needed), default=None)
            await write(lambda tx: finish_chores(tx, now, soonest))

    async def _work_off(self, queue: Queue) -> None:
        kind = self._kinds[queue.kind]

        def claim(tx: Transaction) -> list[Job]:
            return outbox.claim_due(tx, queue.kind, queue.lane, self._clock(), kind.lease, kind.batch_size)

        while True:
            async with self._turns[queue.kind].take():
                if self._stopping.is_set():
                    return
                jobs = await self._database.write(queue.tenant_id, claim, lane=queue.lane, durable=False)
                if not (jobs and await self._attempt(queue.tenant_id, kind, jobs)):
                    return

    async def _attempt(self, tenant_id: str, kind: JobKind, jobs: Sequence[Job]) -> bool:
        try:
            await kind.run(tenant_id, jobs)
        except Exception as error:
            if len(jobs) == 1 or isinstance(error, Problem | Later):
                await postpone(self._database, self._clock, tenant_id, [(job, error) for job in jobs])
                return False
        else:
            return True
        # Halving finds the job at fault, so that the rest of its batch does not fail with it.
        middle = len(jobs) // 2
        return any([await self._attempt(tenant_id, kind, half) for half in (jobs[:middle], jobs[middle:])])


async def postpone(database: Database, clock: Clock, tenant_id: str, failures: Sequence[tuple[Job, Exception]]) -> None:
    job, error = failures[0]
    report(error, f"{len(failures)} {job.kind} jobs for tenant {tenant_id} were put off")
    await database.write(tenant_id, lambda tx: outbox.postpone(tx, failures, clock()), lane=job.lane, durable=False)


def report(error: Exception, what: str) -> None:
    if isinstance(error, Later):
        log.debug("%s: %s", what, error)
    elif isinstance(error, Problem):
        log.warning("%s: %s", what, error)
    else:
        log.error(what, exc_info=error)
