"""`python -m benchmarks.neighbours --locomo FILE`"""

import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles

import click

from benchmarks.client import Client, Tenant, create_tenant
from benchmarks.options import locomo_option, read_data_sets
from benchmarks.tables import row, table
from benchmarks.timing import milliseconds
from benchmarks.workload import Workload
from tests.harness.backends import Postgres, QdrantStandIn, Redis
from tests.harness.clients import OPERATOR_KEY
from tests.harness.hogs import HOGS, READING, USER, hogging, many_turns
from tests.harness.processes import SECRETS, Serving

_AT_ONCE = 16
_MEMORIES = 600
_PAUSE_SECONDS = 0.05
_BY_NAME = {hog.__name__: hog for hog in HOGS}


@click.command()
@locomo_option
@click.option("--postgres", is_flag=True, help="On private Postgres and Redis servers. By default, embedded.")
@click.option("--qdrant-url", help="With --postgres, a real Qdrant on loopback. By default, the tests' stand-in.")
@click.option("--seconds", default=15, show_default=True, type=click.IntRange(1), help="For each measurement.")
@click.option("--hog", "names", multiple=True, type=click.Choice(list(_BY_NAME)), help="By default, each in turn.")
def main(locomo: Path | None, postgres: bool, qdrant_url: str | None, seconds: int, names: tuple[str, ...]) -> None:
    """Measure one tenant's searches, alone and beside another tenant's user who sends 16 costly requests at a time."""
    with ExitStack() as stack:
        settings = {"data_dir": stack.enter_context(tempfile.TemporaryDirectory())}
        if postgres:
            settings = {
                "database_url": stack.enter_context(Postgres()).new_database().serving_url,
                "redis_url": stack.enter_context(Redis()).url,
                "qdrant_url": qdrant_url or stack.enter_context(QdrantStandIn()).url,
            }
        server = stack.enter_context(Serving(**settings, **SECRETS, log_level="warning"))
        tenant = create_tenant(Client(server.url, OPERATOR_KEY))
        workload = Workload(read_data_sets(locomo, None)["LoCoMo"])
        workload.fill(tenant, "ana", _MEMORIES)
        other = server.tenant()
        hog = other.client(USER)
        many_turns(hog, random.Random(0))
        Tenant(hog.base, other.admin().key).wait_until_searchable()
        click.echo(table(["The other tenant sends", "Quiet p95, ms", "Beside it, ms", "Ratio", "Errors"]))
        for name in names or _BY_NAME:
            # A hog that stores starts afresh, since its backlog would weigh on the next.
            reads = _BY_NAME[name] in READING
            neighbour = other if reads else server.tenant()
            key = hog.key if reads else neighbour.client(USER).key
            # The embedded index stops the process once, while it creates a tenant's shard.
            neighbour.client(USER).remember(content="I am here.")
            quiet, _ = _searches(tenant, workload, seconds)
            with _beside(server.url, neighbour.id, key, name):
                beside, errors = _searches(tenant, workload, seconds)
            click.echo(row([name, f"{quiet:.0f}", f"{beside:.0f}", f"{beside / quiet:.1f}", str(errors)]))
            # The requests that it left behind would go on for minutes.
            server.kill()
            server.start()
            tenant.close()
            if not reads:
                neighbour.operator.delete_tenant()


def _searches(tenant: Tenant, workload: Workload, seconds: int) -> tuple[float, int]:
    """The 95th percentile, and how many failed or were degraded."""
    times, errors, end = [], 0, time.monotonic() + seconds
    tenant.search("ana", workload.query())
    while time.monotonic() < end or len(times) + errors < 20:
        try:
            times.append(milliseconds(lambda: tenant.search("ana", workload.query())))
        except click.ClickException:
            errors += 1
        time.sleep(_PAUSE_SECONDS)
    return quantiles(times, n=20)[-1], errors


@contextmanager
def _beside(*hog: str) -> Iterator[None]:
    """In a process of its own, which stands for another machine as far as it can."""
    context = multiprocessing.get_context("spawn")
    started = context.Event()
    process = context.Process(target=_hog, args=(started, *hog), daemon=True)
    process.start()
    try:
        started.wait()
        time.sleep(2)
        yield
    finally:
        process.kill()
        process.join()


def _hog(started: "multiprocessing.synchronize.Event", url: str, tenant_id: str, key: str, name: str) -> None:
    os.nice(10)
    with hogging(url, tenant_id, key, [_BY_NAME[name]], _AT_ONCE):
        started.set()
        time.sleep(3600)


if __name__ == "__main__":
    main()
