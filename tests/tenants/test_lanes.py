"""A tenant's users write side by side, and what has to be exact still is."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from sqlalchemy import event

from service.adapters.vectors.keys import place_in
from service.store.change import Change
from tenants.database.lanes import lane_of
from tenants.registry import update_tenant
from tenants.turns import current_party
from tests.harness.backends import sql
from tests.harness.clients import Refused, Rest
from tests.harness.holding import slow_write

on_postgres = pytest.mark.parametrize("set_up", ["production"], indirect=True)


@on_postgres
def test_one_users_long_write_holds_up_only_that_user(server, tenant, ana, ben):
    admin, doomed = tenant.admin(), ben.remember(content="I keep wasps.")["id"]
    with ThreadPoolExecutor() as pool, slow_write(server, tenant.id, lane_of("ana")):
        hers = pool.submit(ana.say, "I keep bees.")
        # It needs the whole tenant, and so waits too, but without making the others queue behind it.
        shared = pool.submit(admin.remember, content="The office is shut on Fridays.", visibility="tenant")
        assert ben.say("I keep goats.", "Lovely.")["indexed"]
        assert ben.delete_memory(memory_ids=[doomed])["deleted"] == 1
        assert ben.texts("goats")[0] == "I keep goats."
        assert not wait([hers, shared], timeout=0).done
    assert (len(hers.result()["memory_ids"]), shared.result()["visibility"]) == (1, "tenant")


def test_quotas_and_duplicates_are_exact_when_many_write_at_once(server, start_server):
    tenant = server.tenant(limits={"max_memories": 21})
    # Replicas share a rate limit, so they must agree on the time.
    other = start_server(postgres=server.postgres, clock=server.clock, **server.options) if server.postgres else server
    keys = [tenant.client(f"user-{number}").key for number in range(8)]

    def remember(number):
        client = Rest((server, other)[number // 8 % 2], tenant.id, keys[number % 8])
        try:
            return client.remember(content=f"Locker {number // 16} is mine.")["id"]
        except Refused as refusal:
            return refusal.code

    # Each note is sent twice, once to each replica.
    with ThreadPoolExecutor(16) as pool:
        outcomes = list(pool.map(remember, range(64)))
    rows = server.dump(tenant.id)
    assert set(outcomes) - {row[1] for row in rows["memories"]} == {"quota_exceeded"}
    assert len(set(outcomes) - {"quota_exceeded"}) == len(rows["memories"]) == 21
    assert all(outcomes[number] == outcomes[number + 8] for number in range(64) if number // 8 % 2 == 0)
    assert tenant.operator.get_tenant()["stored"]["memories"] == 21
    assert sum(day["memories_added"] for day in tenant.operator.get_usage()["days"]) == 21


def test_a_call_that_names_a_user_may_still_change_what_is_shared(backend):
    note = backend.remember(content="The office is shut on Fridays.", visibility="tenant", user_id="ana")
    backend.update(id=note["id"], content="The office is shut on Mondays.", user_id="ana")
    assert backend.texts("office", user_id="ben") == ["The office is shut on Mondays."]
    assert backend.delete_memory(memory_ids=[note["id"]], user_id="ana")["deleted"] == 1


def test_what_is_written_later_is_listed_later_whichever_lane_it_took(tenant, ana, backend):
    for number in range(6):
        if number % 2:
            ana.remember(content=f"Note {number}.")
        else:
            backend.remember(content=f"Note {number}.", visibility="tenant")
    assert ana.contents() == [f"Note {number}." for number in range(6)]


@on_postgres
def test_a_write_is_done_again_if_the_last_release_wrote_meanwhile(server, tenant, ana, monkeypatch):
    """That release locks only the tenant's row, and takes conversations' numbers from the common counter."""
    lanes, finish = [], Change.finish

    def finish_after_an_old_write(change):
        lanes.append(change.tx.lane)
        if len(lanes) == 1:
            change.tx.compute(
                lambda: sql(
                    server.postgres.superuser_url,
                    f"UPDATE tenants SET last_number = last_number + 999 WHERE id = '{tenant.id}'",
                    "INSERT INTO conversations (tenant_id, number, owner, id, key, turns_made)"
                    f" VALUES ('{tenant.id}', 1, 'ben', 'old', '', 0)",
                )
            )
        finish(change)

    monkeypatch.setattr(Change, "finish", finish_after_an_old_write)
    ana.say("I keep bees.")
    assert (lanes, ana.contents()) == ([lane_of("ana"), None], ["I keep bees."])


@pytest.mark.parametrize("counter", ["last_number", "last_conversation"])
def test_a_busy_tenants_turns_are_still_found_by_their_neighbours(server, tenant, ana, counter):
    used_up = {"last_number": 2**31, "numbers_in_lanes": 2**31, counter: 2**31}
    server.run(server.runtime.database.write(tenant.id, lambda tx: update_tenant(tx, **used_up)))
    ana.say({"role": "assistant", "content": "What is your dog called?"}, {"role": "user", "content": "Biscuit."})
    ((asked, answer),) = map(sorted, server.points(tenant.id).values())
    assert place_in(answer) == place_in(asked) + 1
    assert "Biscuit." in ana.texts("What is the dog called?")


@on_postgres
def test_an_add_takes_at_most_fifteen_statements_until_it_is_searchable(server, tenant, ana, monkeypatch):
    monkeypatch.setattr("service.index.indexer._STATEMENTS_WAIT_SECONDS", 60)
    ana.say("I live in Oslo.", "Noted.")
    engine, seen = server.runtime.database._engine.sync_engine, []

    def count(connection, cursor, statement, *_):
        if current_party() == (tenant.id, "ana"):
            seen.append(statement)

    event.listen(engine, "before_cursor_execute", count)
    try:
        assert ana.say("I moved to Lisbon with Marta.", "Congratulations to you and Marta!")["indexed"]
    finally:
        event.remove(engine, "before_cursor_execute", count)
    assert 5 < len(seen) <= 15, seen
