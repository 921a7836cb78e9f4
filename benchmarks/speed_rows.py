"""The rows of the speed table. Each measures its own baseline beside it, so that any row can run alone."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from multiprocessing.synchronize import Event
from statistics import median, quantiles

import click
from fastembed.common.utils import available_core_count

from benchmarks.bench import USER, Bench, Row, add_until_searchable, at_most, ratio
from benchmarks.client import MESSAGES_A_CALL, Json, Tenant, create_tenant
from benchmarks.evidence import message_of
from benchmarks.mem0_baseline import open_mem0
from benchmarks.timing import interleaved, milliseconds
from benchmarks.workload import crowd, embedded_texts

_BURST = 25
_SPACES = 20
_MOST_IMPORT_CALLS = 200
_IMPORTER_START_SECONDS = 120


def idle(bench: Bench) -> Iterator[Row]:
    used = bench.megabytes()
    yield Row("Memory, idle", f"{used:.0f} MB", "under 300 MB", used < 300)


def tenants(bench: Bench) -> Iterator[Row]:
    total = bench.sized(1000)
    messages = [message_of(turn) for turn in bench.workload.turns(2)]
    for _ in range(total):
        with closing(create_tenant(bench.operator)) as tenant:
            add_until_searchable(tenant, "chat", messages)
            bench.searching(tenant)()
    used = bench.megabytes()
    yield Row(f"Memory after touching {total:,} tenants", f"{used:.0f} MB", "under 1,000 MB", used < 1000)


def search(bench: Bench) -> Iterator[Row]:
    def embedding() -> None:
        bench.embedder.embed(bench.workload.query())

    ours, bare = interleaved(bench.rounds, bench.searching(bench.usual), embedding)
    yield at_most(3, f"Median search, {bench.sized(600):,} memories, against the bare embedding", ours, bare)
    # The stricter reading: run back to back, the model stays in the processor's cache, as it never does in a server.
    bursts = [
        [median(milliseconds(work) for _ in range(_BURST)) for work in (bench.searching(bench.usual), embedding)]
        for _ in range(max(1, bench.rounds // _BURST))
    ]
    yield at_most(3, "The same, each run back to back", *map(median, zip(*bursts, strict=True)))


def mem0(bench: Bench) -> Iterator[Row]:
    with open_mem0() as store:
        store.add(bench.workload.turns(bench.sized(600)))
        ours, theirs = interleaved(
            bench.rounds, bench.searching(bench.usual), lambda: store.search(bench.workload.query())
        )
    measure = f"mem0's median search in process, {bench.sized(600):,} memories, against ours"
    yield Row(measure, ratio(theirs, ours), "at least 5×", theirs >= 5 * ours)


def large_user(bench: Bench) -> Iterator[Row]:
    times = interleaved(bench.rounds, bench.searching(bench.tenant_with(6000)), bench.searching(bench.usual))
    yield at_most(1.2, f"Median search, {bench.sized(6000):,} memories, against {bench.sized(600):,}", *times)


def large_tenant(bench: Bench) -> Iterator[Row]:
    tenant, total = bench.tenant_with(600), bench.sized(100_000)
    crowd(tenant, total - bench.sized(600))
    times = interleaved(bench.rounds, bench.searching(tenant), bench.searching(bench.usual))
    yield at_most(1.5, f"Median search in a tenant of {total:,}, against the same user alone", *times)


def spaces(bench: Bench) -> Iterator[Row]:
    tenant, each = bench.tenant_with(600), bench.sized(100)
    turns = [message_of(turn) for turn in bench.workload.turns(bench.sized(600) + _SPACES * each)][bench.sized(600) :]
    for number in range(_SPACES):
        space = f"space-{number}"
        tenant.call("POST", "/spaces", {"id": space})
        tenant.call("PUT", f"/spaces/{space}/members/{USER}", {"scopes": ["read", "write"]})
        said = {"conversation_id": "chat", "messages": turns[number * each : (number + 1) * each]}
        tenant.call("POST", "/messages", said | {"user_id": USER, "space": space})
    tenant.wait_until_searchable()
    times = interleaved(bench.rounds, bench.searching(tenant), bench.searching(bench.usual))
    yield at_most(1.5, f"Median search in {_SPACES} spaces of {each} memories each, against none", *times)


def profile(bench: Bench) -> Iterator[Row]:
    def reading(turns: int) -> Callable[[], object]:
        tenant = create_tenant(bench.operator)
        # Without their speakers' names, so that all of them are the user's.
        messages = [message_of(turn) | {"name": None} for turn in bench.workload.turns(turns)]
        for start in range(0, turns, MESSAGES_A_CALL):
            tenant.add(USER, f"chat-{start}", messages[start : start + MESSAGES_A_CALL])
        tenant.wait_until_searchable()
        return partial(tenant.call, "GET", f"/profile?user_id={USER}")

    long, short = bench.sized(30_000), bench.sized(300)
    times = interleaved(bench.rounds, reading(long), reading(short))
    yield at_most(1.5, f"Median profile, {long:,} turns, against {short:,}", *times)


def bulk(bench: Bench) -> Iterator[Row]:
    tenant, turns = bench.tenant_with(2), bench.workload.turns(bench.sized(2500))
    messages, texts = [message_of(turn) for turn in turns], embedded_texts(turns)
    ours = len(turns) / milliseconds(partial(add_until_searchable, tenant, "import", messages)) * 1000
    tenant.wait_until_searchable()
    cores = available_core_count()
    for threads, label in ((1, "one thread"), (cores, f"all {cores} cores")):
        bare = len(turns) / milliseconds(partial(bench.embedder.embed_in_bulk, texts, threads)) * 1000
        measured = f"{ours / bare:.0%} ({ours:.0f} / {bare:.0f} a second)"
        yield Row(
            f"Bulk add_message, against the bare embedder on {label}", measured, "at least 70%", ours >= 0.7 * bare
        )


def add(bench: Bench) -> Iterator[Row]:
    turns, embedded = bench.workload.turns(2 * bench.rounds), count()
    pairs = [turns[at : at + 2] for at in range(0, len(turns), 2)]

    def embed_pair() -> None:
        bench.embedder.embed_batch(embedded_texts(pairs[next(embedded) % len(pairs)]))

    ours, bare = interleaved(bench.rounds, bench.adding(bench.tenant_with(600)), embed_pair)
    measured = f"{ours - bare:+.1f} ms ({ours:.1f} − {bare:.1f} ms)"
    yield Row("Two messages until searchable, beyond their embedding", measured, "at most 15 ms", ours - bare <= 15)


def neighbour(bench: Bench) -> Iterator[Row]:
    def p95() -> float:
        return quantiles([milliseconds(bench.searching(bench.usual)) for _ in range(2 * bench.rounds)], n=20)[-1]

    other = create_tenant(bench.operator)
    messages = [message_of(turn) for turn in bench.workload.turns(bench.sized(MESSAGES_A_CALL))]
    p95()  # To warm up.
    quiet = p95()
    # A process of its own, so that the importer does not hold this one's interpreter lock.
    processes = multiprocessing.get_context("spawn")
    importing, stop = processes.Event(), processes.Event()
    importer = processes.Process(target=_import, args=(other.url, other.key, messages, importing, stop), daemon=True)
    importer.start()
    try:
        deadline = time.monotonic() + _IMPORTER_START_SECONDS
        while not importing.wait(0.1) and importer.is_alive() and time.monotonic() < deadline:
            pass
        busy = p95() if importing.is_set() else None
        if busy is None or not importer.is_alive():
            raise click.ClickException("The import did not last through the searches.")
    finally:
        stop.set()
        importer.join()
    other.wait_until_searchable()
    yield at_most(3, "p95 search while another tenant imports, against quiet", busy, quiet)


def _import(url: str, key: str, messages: list[Json], importing: Event, stop: Event) -> None:
    tenant = Tenant(url, key)
    for number in range(_MOST_IMPORT_CALLS):
        if stop.is_set():
            return
        tenant.add(USER, f"import-{number}", messages)
        importing.set()
