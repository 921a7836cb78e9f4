"""The running parts of one process, put together from its settings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from auth.access import Gate
from auth.sign_in import SignIn
from service.adapters.chat import LanguageModel, open_language_model
from service.adapters.data_folder import hold_folder
from service.adapters.database import open_database
from service.adapters.embedding.embedder import Embedder, open_embedder
from service.adapters.jobs import outbox
from service.adapters.jobs.worker import Worker, report
from service.adapters.metrics import Metrics
from service.adapters.parsers.pool import ParserPool
from service.adapters.vectors.index import VectorIndex
from service.features.learning.jobs import model_jobs, queue_consolidation
from service.features.learning.naming import entity_job
from service.features.offboarding.tenants import DELETE_JOB, TenantRemover
from service.index.indexer import Indexer
from service.index.rebuilding import SWITCH_JOB, switch_job
from service.index.searcher import Searcher
from service.index.uses import UseRecorder
from service.operations.refusals import RefusalLog
from service.settings import Settings
from service.store.audit import apply_retention
from service.store.change import INDEX_JOB, Change
from service.store.links import record_accesses
from service.store.mentions import ENTITY_JOB
from tenants.clock import Clock, system_clock
from tenants.database.transaction import NO_TENANT, Database, Transaction
from tenants.rate_limits import RateLimiter, open_rate_limiter
from tenants.registry import find_tenant
from tenants.tenant import Tenant
from tenants.usage import UsageMeter, add_usage

_UPKEEP_SECONDS = 1.0
_GOODBYE_SECONDS = 10


class Runtime:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        database: Database,
        index: VectorIndex,
        embedder: Embedder,
        limiter: RateLimiter,
        language_model: LanguageModel | None,
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.database = database
        self.index = index
        self.embedder = embedder
        self.limiter = limiter
        self._language_model = language_model
        self.sign_in = SignIn(database, clock, settings.operator_key, settings.secret_key)
        self.gate = Gate(self.sign_in, limiter, settings.requests_per_minute)
        self.indexer = Indexer(database, index, embedder, clock)
        self.searcher = Searcher(database, index, embedder, clock)
        self.uses = UseRecorder(database, [record_accesses])
        self.meter = UsageMeter(database)
        self.refusals = RefusalLog(database)
        self.metrics = Metrics(database)
        self.remover = TenantRemover(database, index, limiter)
        self.parsers = ParserPool(max_file_bytes=settings.max_file_bytes)
        kinds = {
            ENTITY_JOB: entity_job(database, clock, self.language_model_for),
            INDEX_JOB: self.indexer.job_kind,
            SWITCH_JOB: switch_job(database, index, clock),
            DELETE_JOB: self.remover.job_kind(),
            **model_jobs(self),
        }
        self.worker = Worker(database, clock, kinds, [self._keep_books, partial(queue_consolidation, self)])
        # A crash may have left erased text in the log.
        self._erased_text = True

    def language_model_for(self, tenant: Tenant) -> LanguageModel | None:
        """A tenant's text goes to a language model only if the server has one and the tenant has turned it on."""
        return self._language_model if tenant.settings.language_model else None

    def after_commit(self, change: Change) -> None:
        self._erased_text |= change.erased_text

    async def upkeep(self) -> None:
        """Write out what was gathered in memory. One step's failure does not hold up the others."""
        flushes = (self.uses.flush_all, self.meter.flush_all, self.refusals.flush_all, self.sign_in.last_uses.flush)
        for step in (*flushes, self.indexer.settle_due, self.vacuum_log):
            try:
                await step()
            except Exception as error:
                report(error, f"{step.__qualname__} failed")

    async def vacuum_log(self) -> None:
        """If text was erased, clear its bytes from the database's log too."""
        if self._erased_text:
            self._erased_text = False
            if not await self.database.vacuum_log():
                self._erased_text = True

    async def _keep_books(self, tenant: Tenant) -> None:
        def write(tx: Transaction) -> None:
            if (current := find_tenant(tx)) is not None:
                apply_retention(tx, current, self.clock())
                # So that a day without a request still shows what was stored.
                add_usage(tx, self.clock().date(), {})

        await self.database.write(tenant.id, write, durable=False)


def open_index(settings: Settings) -> VectorIndex:
    # Imported on demand: each adapter's library costs memory that the other set-up has no use for.
    if settings.qdrant_url is None:
        from service.adapters.vectors.edge import EdgeIndex

        return EdgeIndex(settings.data_dir / "vectors")
    from service.adapters.vectors.qdrant import QdrantIndex, connect

    client = connect(settings.qdrant_url, settings.qdrant_api_key)
    return QdrantIndex(client, settings.qdrant_shards, settings.qdrant_replicas)


@asynccontextmanager
async def open_runtime(settings: Settings, clock: Clock = system_clock, *, work: bool = True) -> AsyncIterator[Runtime]:
    """With `work=False` the process indexes its own writes, and leaves all other jobs to a worker."""
    async with AsyncExitStack() as stack:
        if settings.single_process:
            stack.enter_context(hold_folder(settings.data_dir))
        database = await stack.enter_async_context(open_database(settings))
        index = open_index(settings)
        stack.push_async_callback(index.aclose)
        embedder = open_embedder(settings)
        stack.push_async_callback(embedder.aclose)
        limiter = open_rate_limiter(settings.redis_url, clock)
        stack.push_async_callback(limiter.aclose)
        if (language_model := open_language_model(settings)) is not None:
            stack.push_async_callback(language_model.aclose)
        if settings.single_process:
            await database.write(NO_TENANT, lambda tx: outbox.release_leases(tx, clock()))
        runtime = Runtime(settings, clock, database, index, embedder, limiter, language_model)
        stack.push_async_callback(runtime.parsers.aclose)
        async with _in_background(runtime, work):
            yield runtime


@asynccontextmanager
async def _in_background(runtime: Runtime, work: bool) -> AsyncIterator[None]:
    stopping = asyncio.Event()

    async def keep_up() -> None:
        while not stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _UPKEEP_SECONDS)
            await runtime.upkeep()

    tasks = [asyncio.create_task(keep_up())]
    if work:
        tasks.append(asyncio.create_task(runtime.worker.run()))
    try:
        yield
    finally:
        stopping.set()
        runtime.worker.stop()
        # What is cut short here is still in the outbox.
        try:
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await asyncio.gather(*tasks)
                await runtime.indexer.settle_all()
        except Exception as error:
            report(error, "Work in hand was left for the next start")
