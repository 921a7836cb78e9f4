"""A production set-up on loopback: two API processes, a worker, Postgres, Redis and Qdrant."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from tests.harness.backends import Postgres, PostgresDatabase, QdrantStandIn, Redis
from tests.harness.processes import SECRETS, Process, Serving


@dataclass
class Cluster:
    # Memhold's own processes, and the servers that they use, by name. A real Qdrant is not among them.
    processes: dict
    servers: dict
    database: PostgresDatabase
    urls: dict
    # The port at the far end of each socket that has been seen.
    peers: dict = field(default_factory=dict)

    @property
    def apis(self):
        return [one for one in self.processes.values() if isinstance(one, Serving)]


@contextmanager
def open_cluster(qdrant_url=None):
    with ExitStack() as stack:
        servers = {"Postgres": stack.enter_context(Postgres(fsync=True)), "Redis": stack.enter_context(Redis())}
        if qdrant_url is None:
            servers["Qdrant"] = stack.enter_context(QdrantStandIn())
        database = servers["Postgres"].new_database()
        urls = {
            "database_url": database.serving_url,
            "redis_url": servers["Redis"].url,
            "qdrant_url": qdrant_url or servers["Qdrant"].url,
        }
        settings = urls | SECRETS | {"embedding_threads": 1}
        processes = {
            "API 1": Serving("--no-worker", **settings),
            "API 2": Serving("--no-worker", **settings),
            "worker": Process("worker", ready="The worker is running", **settings),
        }
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, processes.values()))
        yield Cluster(processes, servers, database, urls)
