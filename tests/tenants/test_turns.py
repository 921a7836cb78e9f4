"""One caller's slow work holds up neither reads, nor colleagues, nor other tenants."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from service.adapters.embedding.batching import Batcher
from tenants.database.watchdog import Watchdog
from tenants.turns import Party, Turns, working_for
from tenants.usage import read_usage
from tests.harness.holding import slow_reads, slow_write
from tests.harness.waiting import eventually


def test_reads_do_not_wait_for_a_write_and_their_uses_are_not_lost(server, tenant, ana, real_deadlines):
    admin, note = tenant.admin(), ana.remember(content="I keep bees.")
    with slow_write(server, tenant.id):
        assert ana.texts("bees") == ["I keep bees."]
        assert ana.get_memory(id=note["id"])["last_used_at"] is None
        assert ana.contents() == ["I keep bees."]
        assert "bees" in str(ana.get_user_profile())
        assert ana.send("get_memory", id="nothing").status_code == 404
        assert admin.get_usage()["days"]
        assert admin.get_audit_log()["events"]
    eventually(lambda: ana.get_memory(id=note["id"])["last_used_at"])


def test_reads_go_on_while_the_database_refuses_every_write(start_server):
    server = start_server()
    ana = server.tenant().client("ana")
    note = ana.remember(content="I keep bees.")
    with closing(sqlite3.connect(server.settings.sqlite_path, timeout=60)) as connection:
        connection.execute("CREATE TRIGGER full BEFORE UPDATE ON memories BEGIN SELECT RAISE(FAIL, 'full'); END")
        assert ana.texts("bees") == ana.contents() == ["I keep bees."]
        connection.execute("DROP TRIGGER full")
    eventually(lambda: ana.get_memory(id=note["id"])["last_used_at"])


@pytest.mark.parametrize("set_up", ["production"], indirect=True)
def test_a_stuck_tenant_does_not_stop_the_counting_of_another(server, tenant, ana, clock, real_deadlines):
    other = server.tenant()

    def counted():
        today = clock.now.date()
        return server.run(server.runtime.database.read(other.id, lambda tx: read_usage(tx, today, today)))[0].searches

    cy = other.client("cy")
    with slow_write(server, tenant.id):
        for searches in (1, 2, 3):
            ana.texts("bees")
            cy.texts("bees")
            eventually(lambda expected=searches: counted() == expected, 30)


def test_one_users_slow_reads_leave_connections_for_everyone_else(server, tenant, ben):
    cy = server.tenant().client("cy")
    with slow_reads(server, tenant.id, "ana", 16):
        for client in (ben, cy):
            client.remember(content="I keep goats.")
            assert client.contents() == client.texts("goats") == ["I keep goats."]
        assert server.http.get(f"{server.url}/readyz").status_code == 200


def test_a_users_jobs_do_not_wait_for_all_of_a_colleagues(start_server, embeddings, monkeypatch):
    server = start_server(**embeddings.settings())
    tenant = server.tenant()
    # Both backlogs are left to the worker, the long one first.
    monkeypatch.setattr(server.runtime.indexer, "catch_up", lambda *_: asyncio.sleep(0, False))
    monkeypatch.setattr(server.runtime.indexer, "take_on", lambda *_: None)
    tenant.client("ana").say(*({"role": "tool", "content": f"Row {number}"} for number in range(500)))
    server.clock.advance(seconds=1)
    tenant.client("ben").say("I keep goats.")
    server.catch_up()
    embedded = [text for batch in embeddings.batches for text in batch if text.startswith("Row") or "goats" in text]
    assert (len(embedded), ["goats" in text for text in embedded].index(True) < 300) == (501, True)


@pytest.mark.anyio
async def test_a_slot_goes_to_each_tenant_and_user_in_turn():
    turns, served = Turns(1, per_tenant=1, per_user=1), []

    async def work(party):
        with working_for(party):
            async with turns.take():
                await asyncio.sleep(0)
                served.append(party.user)

    await asyncio.gather(*map(work, [*[Party("acme", "ana")] * 20, Party("acme", "ben"), Party("globex", "cy")]))
    assert served[:4] == ["ana", "cy", "ben", "ana"]


@pytest.mark.anyio
async def test_the_embedder_serves_tenants_in_turn_however_many_calls_one_makes():
    class StandIn:
        batch_size, served = 1, []

        def lanes(self, *, queries):
            return 1

        async def embed(self, texts, *, queries):
            self.served += texts
            return [[1.0]]

    batcher, futures = Batcher(StandIn(), queries=False), []
    for party in [*[Party("acme", "ana")] * 20, Party("acme", "ben"), Party("globex", "cy")]:
        with working_for(party):
            futures += batcher.submit([party.user] * 2)
    await asyncio.gather(*futures)
    assert StandIn.served[:6] == ["ana", "cy", "ben", "cy", "ana", "ben"]


@pytest.mark.anyio
async def test_a_busy_process_does_not_take_its_own_delay_for_the_databases_silence(monkeypatch):
    loop, answered, hung_up = asyncio.get_running_loop(), asyncio.Event(), []
    real_time, lost = loop.time, []
    monkeypatch.setattr(loop, "time", lambda: real_time() + sum(lost))

    async def ask():
        # Each step of the handshake comes after a second in which the loop did other work.
        for _ in range(6):
            lost.append(1)
            await asyncio.sleep(0)
        answered.set()

    watchdog = Watchdog(ask, 3, lambda: hung_up.append(True))
    with watchdog.watch():
        await asyncio.wait_for(answered.wait(), 100)
    await watchdog.aclose()
    assert not hung_up
