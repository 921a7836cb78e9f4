"""The rows of the speed table that need a second server: an earlier release, or another replica."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median

from benchmarks.bench import Bench, Row, at_most
from benchmarks.client import Tenant, create_tenant
from benchmarks.timing import interleaved

_CALLERS = 16
_SPELLS = 5


def release(bench: Bench) -> Iterator[Row]:
    sides = _sides(bench)
    for name, most, calling in (
        ("search_memory", 0.75, Bench.searching),
        ("recall", 1.0, Bench.recalling),
        ("two-message add_message", 0.7 if bench.on_postgres else 1.2, Bench.adding),
    ):
        times = interleaved(bench.rounds, *(calling(side, side.usual) for side in sides))
        yield at_most(most, f"Median {name}, against the release", *times)


def writers(bench: Bench) -> Iterator[Row]:
    crews = []
    for side in _sides(bench):
        tenant = create_tenant(side.operator)
        crews.append([side.adding(Tenant(tenant.url, tenant.key), f"user-{at}") for at in range(_CALLERS)])
    ours, theirs = _calls_a_second(crews, bench.sized(12))
    measured = f"{ours / theirs:.2f}× ({ours:.0f} / {theirs:.0f} a second)"
    yield Row(
        f"Adds by {_CALLERS} users of one tenant, against the release", measured, "at least 2×", ours >= 2 * theirs
    )


def throughput(bench: Bench) -> Iterator[Row]:
    # Two callers for each tenant's user, since any more searches of one user would take turns.
    tenants = [bench.tenant_with(600) for _ in range(4)]
    set_ups = {"one process": [bench.operator.url]}
    if bench.replica_url:
        set_ups["two replicas"] = [bench.operator.url, bench.replica_url.rstrip("/")]
    crews = [
        [bench.searching(Tenant(one.url.replace(urls[0], url), one.key)) for one in tenants for url in (urls * 2)[:2]]
        for urls in set_ups.values()
    ]
    for name, rate in zip(set_ups, _calls_a_second(crews, bench.sized(40)), strict=True):
        yield Row(f"Searches a second, {name}", f"{rate:.0f}", "none", None)


def _sides(bench: Bench) -> tuple[Bench, Bench]:
    """Each with its own count of queries, so that both are asked the same."""
    assert bench.release is not None
    ours, theirs = (
        replace(bench, operator=one, workload=bench.workload.anew()) for one in (bench.operator, bench.release)
    )
    return ours, theirs


def _calls_a_second(crews: Sequence[Sequence[Callable[[], object]]], each: int) -> list[float]:
    """The callers of a crew work at once, and the crews take turns."""

    def spell(crew: Sequence[Callable[[], object]]) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(len(crew)) as threads:
            list(threads.map(lambda call: [call() for _ in range(each)], crew))
        return len(crew) * each / (time.perf_counter() - start)

    rates = [[spell(crew) for crew in crews] for _ in range(_SPELLS)]
    return [median(of_crew) for of_crew in zip(*rates, strict=True)]
