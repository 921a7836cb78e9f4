import shutil

import httpx
import pytest

from service.index.rebuilding import start_rebuild
from tests.harness.processes import SECRETS, Serving, memhold

TURNS = [f"Turn about topic{n}." for n in range(150)]


def begin_rebuild(server, tenant):
    profile = server.run(server.runtime.embedder.profile())
    server.run(server.runtime.database.write(tenant.id, lambda tx: start_rebuild(tx, profile, server.clock())))


def assert_whole(server, tenant, ana):
    for _ in range(2):
        server.catch_up()
    assert list(server.points(tenant.id).values()) == [sorted(row[1] for row in server.dump(tenant.id)["chunks"])]
    assert ana.get_status() == {"pending": 0, "failed": 0, "errors": []}
    assert ana.search_memory(query="topic7")["degraded"] is False


@pytest.mark.parametrize("name", ["stand-in", "renamed"])
def test_another_model_of_the_same_size_is_never_searched_in_silence(start_server, embeddings, name):
    server = start_server(**embeddings.settings())
    ana = server.tenant().client("ana")
    ana.remember(content="I keep bees.")
    embeddings.seed = 1
    server.restart(embedding_model=name)
    assert ana.remember(content="I keep more bees.")["indexed"] is False
    found = ana.search_memory(query="bees")
    assert (found["degraded"], len(found["hits"])) == (True, 2)
    assert "memhold reindex" in found["warnings"][0]
    assert "memhold reindex" in ana.get_status()["errors"][0]["error"]


def test_a_change_of_size_survives_writes_and_a_stop_midway(set_up, start_server, embeddings):
    embeddings.dimensions = 384
    server = start_server(**set_up(), **embeddings.settings())
    tenant = server.tenant()
    ana = tenant.client("ana")
    ids = ana.say(*TURNS)["memory_ids"]
    server.catch_up()

    embeddings.dimensions, embeddings.batches = 768, []
    server.restart(embedding_model="larger")
    embeddings.fault = lambda texts: httpx.Response(401) if len(embeddings.batches) > 2 else None
    begin_rebuild(server, tenant)
    server.catch_up()
    assert 0 < ana.get_status()["pending"] < len(TURNS)
    ana.remember(content="Written during the rebuild.")
    ana.delete_memory(memory_ids=ids[:1])
    assert ana.texts("topic7")[0] == TURNS[7]

    server.restart()
    embeddings.fault = lambda _: None
    assert_whole(server, tenant, ana)
    assert ana.texts("during the rebuild")[0] == "Written during the rebuild."


def test_a_rebuild_with_the_same_model_serves_in_full_throughout(start_server, embeddings):
    server = start_server(**embeddings.settings())
    tenant = server.tenant()
    ana = tenant.client("ana")
    ana.say(*TURNS[:20])
    server.catch_up()
    before = server.points(tenant.id).keys()
    embeddings.fault = lambda texts: httpx.Response(401) if len(texts) > 10 else None
    begin_rebuild(server, tenant)
    server.catch_up()
    assert ana.remember(content="Written meanwhile.")["indexed"] is True
    found = ana.search_memory(query="meanwhile")
    assert (found["degraded"], found["hits"][0]["text"]) == (False, "Written meanwhile.")
    embeddings.fault = lambda _: None
    assert_whole(server, tenant, ana)
    assert server.points(tenant.id).keys() != before


@pytest.mark.slow
def test_the_command_restores_a_lost_index_alone_or_beside_a_server(tmp_path):
    with Serving(data_dir=tmp_path, **SECRETS) as server:
        ana = server.tenant(id="acme").client("ana")
        ana.say("I own a dog.", "Taxes are due in April.")
        for beside in (False, True):
            server.stop()
            shutil.rmtree(tmp_path / "vectors")
            if beside:
                server.start()
                assert ana.search_memory(query="dog")["degraded"] is True
            ended = memhold("reindex", "--tenant", "acme", data_dir=tmp_path)
            assert (ended.returncode, "2/2" in ended.stderr) == (0, True), ended.stderr
            if not beside:
                server.start()
            found = ana.search_memory(query="pets")
            assert (found["degraded"], found["hits"][0]["text"]) == (False, "I own a dog.")
