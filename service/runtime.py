"""The running parts of one process, put together from its settings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from auth.access import Gate
from auth.sign_in import SignIn
from service.adapters.chat import LanguageModel, open_language_model
from service.adapters.data_folder import hold_folder
from service.adapters.database import open_database
from service.adapters.embedding.embedder import Embedder, open_embedder
from service.adapters.jobs import outbox
from service.adapters.jobs.worker import Worker, report
from service.adapters.metrics import Metrics
from service.adapters.outbound import Outbound
from service.adapters.parsers.pool import ParserPool
from service.adapters.vectors.clusters import Clusters
from service.catalog import chores, job_kinds
from service.index.indexer import Indexer
from service.index.searcher import Searcher
from service.index.uses import UseRecorder
from service.operations.dispatch import Dispatcher
from service.operations.observing import Observer
from service.operations.services import Services
from service.settings import Settings
from service.store.log_cleaner import LogCleaner
from tenants.clock import Clock, system_clock
from tenants.database.transaction import NO_TENANT, Database
from tenants.rate_limits import RateLimiter, open_rate_limiter
from tenants.tenant import DEFAULT_CLUSTER

_UPKEEP_SECONDS = 1.0
_GOODBYE_SECONDS = 10


class Runtime:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        database: Database,
        index: Clusters,
        embedder: Embedder,
        limiter: RateLimiter,
        language_model: LanguageModel | None,
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.database = database
        self.index = index
        self.embedder = embedder
        self.sign_in = SignIn(database, clock, settings.operator_key, settings.secret_key)
        self.indexer = Indexer(database, index, embedder, clock)
        self.uses = UseRecorder(database)
        self.services = Services(
            settings=settings,
            clock=clock,
            database=database,
            log_cleaner=LogCleaner(database),
            index=index,
            indexer=self.indexer,
            searcher=Searcher(database, index, embedder, clock),
            uses=self.uses,
            parsers=ParserPool(max_file_bytes=settings.max_file_bytes),
            outbound=Outbound(settings.outbound_hosts),
            sign_in=self.sign_in,
            limiter=limiter,
            observer=Observer(database, clock, Metrics(database, index, settings.cluster_caps)),
            _language_model=language_model,
        )
        self.dispatcher = Dispatcher(Gate(database, self.sign_in, limiter, settings.requests_per_minute), self.services)
        self.worker = Worker(
            database, clock, job_kinds(self.services), chores(self.services), self.services.observer.meter
        )

    async def upkeep(self) -> None:
        """Write out what was gathered in memory. A step that fails or is stuck does not hold up the others."""
        steps = {
            "uses": self.uses.flush_all(),
            "usage": self.services.observer.meter.flush_all(),
            "refusals": self.services.observer.refusals.flush_real(),
            "the last uses of keys": self.sign_in.last_uses.flush_all(),
            "the index": self.indexer.settle_due(),
            "the database's log": self.services.log_cleaner.clean(),
        }
        for name, outcome in zip(steps, await asyncio.gather(*steps.values(), return_exceptions=True), strict=True):
            if isinstance(outcome, Exception):
                report(outcome, f"Writing out {name} failed")


def open_index(settings: Settings) -> Clusters:
    # Imported on demand: each adapter's library costs memory that the other set-up has no use for.
    if settings.qdrant_url is None:
        from service.adapters.vectors.edge import EdgeIndex

        return Clusters({DEFAULT_CLUSTER: EdgeIndex(settings.data_dir / "vectors")})
    from service.adapters.vectors.qdrant import QdrantIndex, connect

    clients = {name: connect(cluster.url, cluster.api_key) for name, cluster in settings.clusters.items()}
    layout = settings.qdrant_shards, settings.qdrant_replicas
    return Clusters({name: QdrantIndex(client, *layout) for name, client in clients.items()})


@asynccontextmanager
async def open_runtime(settings: Settings, clock: Clock = system_clock, *, work: bool = True) -> AsyncIterator[Runtime]:
    """With `work=False` the process indexes its own writes, and leaves all other jobs to a worker."""
    async with AsyncExitStack() as stack:
        if settings.single_process:
            stack.enter_context(hold_folder(settings.data_dir))
        database = await stack.enter_async_context(open_database(settings, clock))
        index = open_index(settings)
        stack.push_async_callback(index.aclose)
        await index.refuse_old()
        embedder = open_embedder(settings, clock)
        stack.push_async_callback(embedder.aclose)
        limiter = open_rate_limiter(settings.redis_url, clock)
        stack.push_async_callback(limiter.aclose)
        # An outage does not stop the start, but a Redis that can never count does.
        await limiter.reachable()
        if (language_model := open_language_model(settings, clock)) is not None:
            stack.push_async_callback(language_model.aclose)
        if settings.single_process:
            await database.write(NO_TENANT, lambda tx: outbox.release_leases(tx, clock()))
        runtime = Runtime(settings, clock, database, index, embedder, limiter, language_model)
        stack.push_async_callback(runtime.services.parsers.aclose)
        async with _in_background(runtime, work):
            yield runtime


@asynccontextmanager
async def _in_background(runtime: Runtime, work: bool) -> AsyncIterator[None]:
    stopping = asyncio.Event()

    async def keep_up() -> None:
        # A round that waits for one tenant must not put off the next for all.
        async with asyncio.TaskGroup() as rounds:
            while not stopping.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopping.wait(), _UPKEEP_SECONDS)
                rounds.create_task(runtime.upkeep())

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
