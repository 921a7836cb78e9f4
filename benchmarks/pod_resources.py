"""Memory and CPU time of the API and the worker, from which the chart's resource requests come. Linux only.

python -m benchmarks.pod_resources
"""

import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tests.harness.backends import Postgres, QdrantStandIn, Redis
from tests.harness.processes import SECRETS, Process, Serving
from tests.harness.waiting import eventually

TENANTS, CALLS, TURNS, CALLERS = 10, 200, 10, 8
WORDS = "we moved the garden party to Friday because my sister flies home from Lisbon with her two dogs".split()  # noqa: SIM905


def cpu_seconds(running):
    fields = Path(f"/proc/{running.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mib(running):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{running.process.pid}/status").read_text())[1]) // 1024


@contextmanager
def measured(running, what, count):
    before = cpu_seconds(running)
    yield
    each = (cpu_seconds(running) - before) / count
    print(f"{what}: {each * 1000:.1f} ms of CPU each, peak {peak_mib(running)} MiB")


def main():
    chance = random.Random(0)
    talks = [[" ".join(chance.choices(WORDS, k=40)) for _ in range(TURNS)] for _ in range(CALLS)]
    with Postgres() as postgres, Redis() as redis, QdrantStandIn() as qdrant, ThreadPoolExecutor(CALLERS) as pool:
        database = postgres.new_database()
        settings = {"database_url": database.serving_url, "redis_url": redis.url, "qdrant_url": qdrant.url, **SECRETS}
        with Serving("--no-worker", embedding_threads=2, **settings) as api:
            print(f"API start: {cpu_seconds(api):.1f} s of CPU, {peak_mib(api)} MiB")
            clients = [api.tenant().client("ana") for _ in range(TENANTS)]

            def store(at):
                return clients[at % TENANTS].say(*talks[at], conversation_id=str(at))

            def search(at):
                return clients[at % TENANTS].texts(talks[at][0][:60])

            with measured(api, "API, stored turns", CALLS * TURNS):
                list(pool.map(store, range(CALLS)))
            with measured(api, "API, searches", CALLS):
                list(pool.map(search, range(CALLS)))

            # What is written while Qdrant is down is left to the worker.
            qdrant.kill()
            clients = [api.tenant().client("ana") for _ in range(TENANTS)]
            list(pool.map(store, range(CALLS)))
            qdrant.start()
            with Process("worker", ready="The worker is running", embedding_threads=1, **settings) as worker:
                print(f"Worker start: {cpu_seconds(worker):.1f} s of CPU, {peak_mib(worker)} MiB")
                with measured(worker, "Worker, indexed turns", CALLS * TURNS):
                    for client in clients:
                        eventually(lambda client=client: client.get_status()["pending"] == 0, 600)


if __name__ == "__main__":
    main()
