import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.adapters.vectors.edge import EdgeIndex
from service.adapters.vectors.index import IndexUnavailable
from tests.harness.backends import Postgres, QdrantStandIn, Redis, sql
from tests.harness.clients import Rest, refused


@pytest.mark.slow
def test_qdrant_down_loses_no_write_and_revives_no_deletion(postgres, start_server):
    with QdrantStandIn() as qdrant:
        server = start_server(postgres=postgres.new_database(), qdrant_url=qdrant.url)
        tenant = server.tenant()
        ana = tenant.client("ana")
        doomed = ana.remember(content="The ferry password is zanzibar.")
        assert len(ana.texts("ferry")) == 1

        qdrant.kill()
        queued = ana.remember(content="The ferry was queued and then deleted.")
        kept = ana.remember(content="The ferry leaves at noon.")
        deleted = ana.delete_memory(memory_ids=[doomed["id"], queued["id"]])
        assert (kept["indexed"], deleted["indexed"]) == (False, False)
        found = ana.search_memory(query="ferry")
        assert (found["degraded"], [hit["id"] for hit in found["hits"]]) == (True, [kept["id"]])

        qdrant.start()
        assert "zanzibar" not in repr(ana.texts("zanzibar")), (
            "the index still holds the deleted point, and SQL disowns it"
        )
        server.catch_up()
        found = ana.search_memory(query="ferry")
        assert (found["degraded"], [hit["id"] for hit in found["hits"]]) == (False, [kept["id"]])
        assert [len(keys) for keys in server.points(tenant.id).values()] == [1]
        assert ana.get_status()["pending"] == 0


def test_a_memory_deleted_while_it_is_being_embedded_leaves_no_point(set_up, start_server, embeddings):
    server = start_server(**set_up(), **embeddings.settings())
    tenant = server.tenant()
    ana = tenant.client("ana")
    ana.remember(content="Stays.")
    embedding, deleted = threading.Event(), threading.Event()

    async def held():
        embedding.set()
        await asyncio.to_thread(deleted.wait, 30)
        return embeddings.reply(["Goes."])

    embeddings.fault = lambda _: held()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(ana.say, "Goes.")
        assert embedding.wait(30)
        ana.delete_memory(memory_ids=[ana.list_memories(forms=["turn"])["memories"][0]["id"]])
        deleted.set()
        writing.result()
    server.catch_up()
    server.catch_up()
    assert [len(keys) for keys in server.points(tenant.id).values()] == [1]


def test_a_job_is_cleared_only_once_the_index_has_flushed(start_server, monkeypatch):
    server = start_server()
    tenant = server.tenant()
    # A first write also calibrates the model and creates the shard, which can outlast its wait for the index.
    tenant.client("ana").remember(content="On disk.")
    server.catch_up()

    async def disk_full(*_):
        raise IndexUnavailable("No space left.")

    with monkeypatch.context() as patched:
        patched.setattr(EdgeIndex, "flush", disk_full)
        assert tenant.client("ana").remember(content="Not yet on disk.")["indexed"] is True
        with pytest.raises(IndexUnavailable):
            server.run(server.runtime.indexer.settle(tenant.id))
        assert len(server.dump(tenant.id)["outbox"]) == 1
    server.catch_up()
    assert server.dump(tenant.id)["outbox"] == []


def test_redis_down_leaves_limits_to_the_process_and_sign_in_right(start_server):
    with Redis() as redis:
        server = start_server(redis_url=redis.url)
        tenant = server.tenant(limits={"requests_per_minute": 2})
        ana, revoked = tenant.client("ana"), tenant.client("ana")
        redis.kill()
        tenant.operator.revoke_key(id=revoked.key_id)
        assert [one.send("list_memories").status_code for one in (revoked, ana, ana, ana)] == [401, 200, 200, 429]
        redis.start()
        server.clock.advance(seconds=3)
        assert ana.send("list_memories").status_code == 200, "Redis is counting again, from nothing"


def test_postgres_down_is_a_503_and_recovery_needs_no_restart(start_server):
    with Postgres() as postgres:
        server = start_server(postgres=postgres.new_database())
        ana = server.tenant().client("ana")
        ana.remember(content="Before the outage.")
        postgres.kill()
        for call in (
            ana.list_memories,
            lambda: ana.remember(content="During."),
            Rest(server, "x", "mh_y").list_memories,
        ):
            with refused("unavailable") as refusal:
                call()
            assert refusal.value.status == 503
        assert [server.http.get(f"{server.url}/{probe}").status_code for probe in ("healthz", "readyz")] == [200, 503]
        postgres.start()
        assert ana.texts("outage") == ["Before the outage."]

        postgres.kill()
        postgres.start()
        assert ana.remember(content="A restart between two calls goes unnoticed.")["indexed"] is True


def test_the_log_names_why_postgres_fails_once_for_each_outage(postgres, start_server, caplog):
    database = postgres.new_database()
    server = start_server(postgres=database)
    ana, name = server.tenant().client("ana"), database.serving_url.rpartition("/")[2]
    hang_up = f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{name}'"

    def logged_after_a_call():
        assert ana.send("list_memories").status_code == 503
        return caplog.text.count("failed with TooManyConnectionsError")

    for _ in range(2):
        caplog.clear()
        sql(postgres.url("postgres", "postgres"), f"ALTER DATABASE {name} CONNECTION LIMIT 0", hang_up)
        assert 0 < logged_after_a_call() == logged_after_a_call()
        sql(postgres.url("postgres", "postgres"), f"ALTER DATABASE {name} CONNECTION LIMIT -1")
        assert ana.contents() == []
