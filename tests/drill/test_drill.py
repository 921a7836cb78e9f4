"""The drill's short form. Its cluster is then damaged in one way after another, to show that each check can fail."""

import asyncio
import socket
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import asyncpg
import httpx
from click.testing import CliRunner

from tests.drill import ledger as checks
from tests.drill import resources, stores
from tests.drill.cluster import open_cluster
from tests.drill.command import drill_command
from tests.drill.drill import Drill
from tests.drill.traffic import Caller
from tests.harness.backends import sql


def test_the_short_drill_finds_nothing_until_damage_is_done():
    with open_cluster() as cluster:
        drill = Drill(cluster)
        drill.run(400, seconds=600)
        assert not drill.ledger.violations, drill.report()
        assert len(drill.faults) == 6
        felt = ("retried on no answer", "retried on unavailable", "degraded searches", "abandoned", "by mcp")
        assert all(drill.traffic.counts[one] for one in felt), drill.report()

        with closing(Caller(drill.traffic, abandoning=0)) as caller:
            for damage in (leak, lose_a_point, lose_a_row, move_a_row, revive_a_row, copy_a_row, break_a_table):
                damage(Damage(drill, caller))
        drill.deadline = 0
        drill.reach(1_000_000)
        assert f"FAILED {checks.COVERAGE}" in drill.report()


def test_the_drill_sends_load_to_loopback_only(monkeypatch):
    monkeypatch.setattr("tests.drill.command.open_cluster", None)
    result = CliRunner().invoke(drill_command, ["--qdrant-url", "http://qdrant.test:6333"])
    assert (result.exit_code, "loopback only" in result.output) == (2, True)


class Damage:
    """A new note to spoil, behind the service's back."""

    def __init__(self, drill, caller):
        self.drill, self.caller, self.ledger, self.cluster = drill, caller, drill.ledger, drill.cluster
        self.user, self.neighbour = drill.users[:2]
        caller.remember(self.user)
        self.note = self.user.kept[-1]
        self.its_chunk = f"memory_id = '{self.note.memory_id}'"

    def sql(self, statement):
        return sql(self.cluster.database.superuser_url, statement)[0]

    @contextmanager
    def noticed(self, check, naming=None):
        self.ledger.violations.clear()
        yield
        assert (naming or self.note.marker) in str(self.ledger.violations[check]), check

    def shows_in_rows(self, check, naming=None):
        with self.noticed(check, naming):
            stores.check_rows(self.ledger, self.cluster.database)


def leak(damage):
    address = urlsplit(damage.drill.urls[0])
    baseline = damage.drill.held | {("worker", "threads"): -100}
    with socket.create_connection((address.hostname, address.port)), damage.noticed(checks.LEAKS, "API 1: descriptors"):
        resources.check_resources(damage.ledger, damage.cluster, baseline)
    assert "worker: threads" in str(damage.ledger.violations[checks.LEAKS])

    async def hold_a_transaction():
        connection = await asyncpg.connect(damage.cluster.database.serving_url)
        await connection.execute("BEGIN")
        await asyncio.to_thread(resources.check_resources, damage.ledger, damage.cluster, baseline)
        await connection.close()

    with damage.noticed(checks.LEAKS, "Postgres: busy"):
        asyncio.run(hold_a_transaction())


def lose_a_point(damage):
    stores.wait_for_jobs(damage.cluster.database, 60)
    ((key, collection),) = damage.sql(
        f"SELECT key, name FROM chunks JOIN collections USING (tenant_id) WHERE {damage.its_chunk}"
    )
    url = f"{damage.cluster.urls['qdrant_url']}/collections/{collection}/points/batch"
    httpx.post(url, json={"operations": [{"delete": {"points": [key]}}]}, trust_env=False).raise_for_status()
    with damage.noticed(checks.INDEX, "'missing': 1"):
        stores.check_index(damage.ledger, damage.drill.tenants[:1])
    with damage.noticed(checks.UNSEARCHABLE):
        stores.check_search(damage.ledger, damage.drill.urls, [damage.user], [damage.note])


def lose_a_row(damage):
    damage.sql(f"DELETE FROM memories WHERE id = '{damage.note.memory_id}'")
    damage.shows_in_rows(checks.LOST)
    with damage.noticed(checks.LOST):
        damage.caller.get(damage.user, damage.note)


def move_a_row(damage):
    damage.sql(f"UPDATE memories SET owner = '{damage.neighbour.id}' WHERE id = '{damage.note.memory_id}'")
    damage.shows_in_rows(checks.MISPLACED)
    with damage.noticed(checks.MISPLACED):
        damage.caller.browse(damage.neighbour)
    # The same user id, in another tenant.
    namesake = damage.drill.users[3]
    damage.caller.remember(namesake)
    damage.sql(f"UPDATE chunks SET text = '{damage.note.marker}' WHERE memory_id = '{namesake.kept[-1].memory_id}'")
    damage.shows_in_rows(checks.MISPLACED, f"chunks of {namesake.tenant}")
    with damage.noticed(checks.MISPLACED):
        damage.caller.browse(namesake)


def revive_a_row(damage):
    # As if the service had acknowledged a deletion and not made it.
    damage.note.doomed = True
    damage.ledger.removed(damage.note, erased=True)
    damage.shows_in_rows(checks.REVIVED)
    with damage.noticed(checks.REVIVED):
        damage.caller.browse(damage.user)


def copy_a_row(damage):
    damage.caller.remember(damage.user)
    damage.sql(f"UPDATE chunks SET text = '{damage.user.kept[-1].marker}' WHERE {damage.its_chunk}")
    damage.shows_in_rows(checks.DOUBLED, damage.user.kept[-1].marker)


def break_a_table(damage):
    damage.sql("ALTER TABLE derivations RENAME TO mislaid")
    with damage.noticed(checks.ERRORS, "internal_error"):
        damage.caller.browse(damage.user)
    with damage.noticed(checks.ERRORS, "An operation failed"):
        damage.drill.check_logs()
