"""A server that hangs is worse than one that is gone: nothing refuses the connection, and every call waits.

The limits on time here are no measure of speed. They tell seconds from the minute that a stuck call would take.
"""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from redis import Redis as RedisClient
from sqlalchemy import func, select

from tenants.errors import Unavailable
from tests.harness.backends import Postgres, QdrantStandIn, Redis, frozen, sql
from tests.harness.waiting import eventually

pytestmark = pytest.mark.usefixtures("real_deadlines")
PATIENCE = 20


def connections_to(backend):
    return sum(one.raddr.port == backend.port for one in psutil.Process().net_connections() if one.raddr)


def test_frozen_postgres_is_a_503_for_calls_in_flight_in_line_and_to_come(start_server):
    with Postgres() as postgres, ThreadPoolExecutor(21) as pool:
        server = start_server(postgres=postgres.new_database())
        tenant = server.tenant()
        ana = tenant.client("ana")
        ana.remember(content="Before the outage.")

        def sessions(condition):
            return sql(server.postgres.superuser_url, f"SELECT 1 FROM pg_stat_activity WHERE {condition}")[0]

        slow = server.runtime.database.write(tenant.id, lambda tx: tx.value(select(func.pg_sleep(2))))
        in_flight = pool.submit(server.run, slow)
        eventually(lambda: sessions("wait_event = 'PgSleep'"))
        with frozen(postgres.process):
            calls = [pool.submit(ana.send, "remember", content=f"During, {number}.") for number in range(10)]
            calls += [pool.submit(ana.send, "list_memories") for _ in range(10)]
            assert isinstance(in_flight.exception(PATIENCE), Unavailable)
            assert {call.result(PATIENCE).status_code for call in calls} == {503}
            assert [server.http.get(f"{server.url}/{probe}").status_code for probe in ("healthz", "readyz")] == [
                200,
                503,
            ]
        eventually(lambda: ana.send("remember", content="After the outage.").is_success, PATIENCE)
        assert ana.contents() == ["Before the outage.", "After the outage."]
        eventually(lambda: connections_to(postgres) <= 10 and len(sessions("usename = 'serving'")) <= 10, PATIENCE)


def test_a_slow_statement_is_not_taken_for_a_frozen_postgres(postgres, start_server):
    server = start_server(postgres=postgres.new_database())
    server.run(server.runtime.worker.drain())
    server.runtime.worker.stop()
    slow = select(func.count()).select_from(func.pg_sleep(5))
    assert server.run(server.runtime.database.read(server.tenant().id, lambda tx: tx.value(slow))) == 1


def test_frozen_redis_leaves_limits_to_the_process(start_server):
    with Redis() as redis, ThreadPoolExecutor(20) as pool:
        server = start_server(redis_url=redis.url)
        ana = server.tenant(limits={"requests_per_minute": 5}).client("ana")
        ana.list_memories()
        with frozen(redis.process):
            calls = [pool.submit(ana.send, "list_memories") for _ in range(20)]
            assert sorted(call.result(PATIENCE).status_code for call in calls) == [200] * 5 + [429] * 15
        server.clock.advance(seconds=3)
        ben = server.tenant().client("ben")
        ben.list_memories()
        with RedisClient.from_url(redis.url) as client:
            assert client.keys(f"*{ben.tenant_id}*"), "Redis is counting again"
        assert connections_to(redis) <= 8


def test_frozen_qdrant_degrades_search_and_writes_are_caught_up(postgres, start_server):
    with QdrantStandIn() as qdrant, ThreadPoolExecutor(20) as pool:
        server = start_server(postgres=postgres.new_database(), qdrant_url=qdrant.url)
        tenant = server.tenant()
        ana = tenant.client("ana")
        doomed = ana.remember(content="The ferry password is zanzibar.")
        eventually(lambda: not ana.get_status()["pending"])
        with frozen(qdrant.process):
            writes = [pool.submit(ana.remember, content="The ferry leaves at noon.")]
            writes.append(pool.submit(ana.delete_memory, memory_ids=[doomed["id"]]))
            assert [write.result(PATIENCE)["indexed"] for write in writes] == [False, False]
            # More than the pool has connections.
            for search in [pool.submit(ana.search_memory, query="ferry") for _ in range(20)]:
                found = search.result(PATIENCE)
                assert (found["degraded"], [hit["text"] for hit in found["hits"]]) == (
                    True,
                    ["The ferry leaves at noon."],
                )
        server.catch_up()
        found = ana.search_memory(query="ferry")
        assert (found["degraded"], len(found["hits"])) == (False, 1)
        assert [len(keys) for keys in server.points(tenant.id).values()] == [1]
        assert connections_to(qdrant) <= 16
