"""Checks at rest: the ledger against raw rows, the index and search."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tenants.database.schema import metadata
from tests.drill.ledger import DOUBLED, INDEX, LOST, MISPLACED, REVIVED, UNSEARCHABLE
from tests.drill.wire import Wire
from tests.harness.backends import sql

_MARKERS_IN_A_QUERY = 10


def wait_for_jobs(database, seconds):
    """What is left after that time, `check_index` reports."""
    deadline = time.monotonic() + seconds
    owed = "SELECT 1 FROM outbox WHERE kind <> 'purge_collection' LIMIT 1"
    while time.monotonic() < deadline and sql(database.superuser_url, owed)[0]:
        time.sleep(0.5)


def check_rows(ledger, database):
    """Reads every table past row-level security. Returns the versions that are stored as current text."""
    tables = [table for table in metadata.tables.values() if "tenant_id" in table.c]
    scans = [
        f"SELECT tenant_id, {'owner' if 'owner' in one.c else 'NULL'}, t::text FROM {one.name} t" for one in tables
    ]
    current = (
        "SELECT c.tenant_id, m.owner, m.id, c.text FROM chunks c"
        " JOIN memories m ON (m.tenant_id, m.id) = (c.tenant_id, c.memory_id)"
    )
    chunks, *dumps = sql(database.superuser_url, current, *scans)
    named = [(table.name, rows) for table, rows in zip(tables, dumps, strict=True)]
    for name, rows in [*named, ("memories", chunks)]:
        for tenant, owner, *_, text in rows:
            for version in ledger.versions_in(text):
                if tenant != version.user.tenant or owner not in (None, version.user.owner):
                    ledger.violated(MISPLACED, f"{version.marker} of {version.user} is in {name} of {tenant}/{owner}")
                if version.erased:
                    ledger.violated(REVIVED, f"{version.marker} was erased, and is in {name}")
    homes = [(version, memory_id) for _, _, memory_id, text in chunks for version in ledger.versions_in(text)]
    copies, at_home = Counter(version for version, _ in homes), set(homes)
    for version in ledger.versions.values():
        if version.must_exist and (version, version.memory_id) not in at_home:
            ledger.violated(LOST, f"{version.marker} of {version.user} is not in SQL")
        if version.gone_at is not None and copies[version]:
            ledger.violated(REVIVED, f"{version.marker} of {version.user} is still current")
        if copies[version] > 1:
            ledger.violated(DOUBLED, f"{version.marker} is stored {copies[version]} times")
        if version.replaces and version.memory_id is None and copies[version] + copies[version.replaces] != 1:
            ledger.violated(DOUBLED, f"an unanswered update left both or neither of {version.marker} and its elder")
    return list(copies)


def check_index(ledger, tenants):
    for tenant in tenants:
        found = tenant.operator.check_index()
        faults = [found[name] for name in ("missing", "stray", "pending", "failed", "problem")]
        if any(faults) or found["chunks"] != found["points"]:
            ledger.violated(INDEX, f"{tenant.id}: {found}")


def check_search(ledger, urls, users, stored):
    """Whatever SQL holds, acknowledged or not, the index must find. Markers are sought in groups, then alone."""

    def search_as(user):
        def unfound(markers):
            arguments = {"query": " ".join(markers), "limit": 2 * _MARKERS_IN_A_QUERY, "explain": True}
            began = time.monotonic()
            reply = wire.ask(len(markers) % 2, "rest", user, "search_memory", arguments)
            ledger.check_reply(user, "search_memory", reply.text, began)
            sound = reply.code == "ok" and not reply.result["degraded"]
            hits = reply.result["hits"] if sound else []
            # A statement can bring up a memory that the index has lost.
            by_index = str([hit for hit in hits if hit["explain"].keys() & {"dense", "keyword"}])
            return [one for one in markers if one not in by_index]

        markers = [one.marker for one in stored if one.user is user]
        with closing(Wire(urls)) as wire:
            for start in range(0, len(markers), _MARKERS_IN_A_QUERY):
                for marker in unfound(markers[start : start + _MARKERS_IN_A_QUERY]):
                    if unfound([marker]):
                        ledger.violated(UNSEARCHABLE, f"{marker} of {user} is not found")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(search_as, users))
