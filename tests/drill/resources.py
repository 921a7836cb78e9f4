"""What Memhold's processes hold at rest. Pools fill on demand, so each is held to its size, the rest to baseline."""

import os
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.drill.ledger import LEAKS
from tests.harness.backends import sql
from tests.harness.waiting import eventually

# The connections that one idle process may keep.
_POOLS = {"Postgres": ("database_url", 10), "Redis": ("redis_url", 8), "Qdrant": ("qdrant_url", 16)}
# asyncio starts its pool's threads one by one, as they are needed.
_POOLED_THREADS = min(32, os.cpu_count() + 4)
_SESSIONS = "SELECT state FROM pg_stat_activity WHERE usename = 'serving'"


def note_peers(cluster):
    """Call it once a server is dead. A pool may keep a socket to it for longer than the kernel keeps its address."""
    for one in cluster.processes.values():
        if one.process.poll() is None:
            before = _descriptors(one.process.pid)
            connections = psutil.Process(one.process.pid).net_connections()
            same = dict(before.items() & _descriptors(one.process.pid).items())
            cluster.peers |= {same[each.fd]: each.raddr.port for each in connections if each.raddr and each.fd in same}


def _descriptors(pid):
    found = {}
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            found[int(link.name)] = link.readlink()
    return found


def measure(cluster):
    """Each figure, by where and what it is."""
    held = {}
    for api in cluster.apis:
        # The operator's idle connection is the drill's own.
        api.http.get(f"{api.url}/healthz", headers={"Connection": "close"})
    note_peers(cluster)
    for name, one in cluster.processes.items():
        process = psutil.Process(one.process.pid)
        peers = Counter(map(cluster.peers.get, _descriptors(process.pid).values()))
        pooled = {pool: peers[urlsplit(cluster.urls[setting]).port] for pool, (setting, _) in _POOLS.items()}
        figures = {"descriptors": peers.total() - sum(pooled.values()), "threads": process.num_threads(), **pooled}
        held |= {(name, what): figure for what, figure in figures.items()}
    states = [state for (state,) in sql(cluster.database.superuser_url, _SESSIONS)[0]]
    return held | {("Postgres", "sessions"): len(states), ("Postgres", "busy"): len(states) - states.count("idle")}


def wait_for_parsers_to_end(cluster):
    """An idle one is kept for a minute."""
    eventually(lambda: not any(psutil.Process(api.process.pid).children() for api in cluster.apis), 180)


def at_rest(cluster):
    """The least of a few readings, since the worker's polling and hang-ups in progress come and go."""
    readings = []
    for _ in range(5):
        readings.append(measure(cluster))
        time.sleep(0.2)
    return {key: min(reading[key] for reading in readings) for key in readings[0]}


def check_resources(ledger, cluster, baseline):
    now = at_rest(cluster)
    fixed = {pool: size for pool, (_, size) in _POOLS.items()}
    fixed |= {"sessions": fixed["Postgres"] * len(cluster.processes), "busy": 0}
    for (where, what), figure in now.items():
        most = fixed.get(what, baseline[where, what] + _POOLED_THREADS * (what == "threads"))
        if figure > most:
            ledger.violated(LEAKS, f"{where}: {what} is {figure}, and at most {most} is right")
    return now
