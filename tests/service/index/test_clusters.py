import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from service.index.rebuilding import start_move
from service.settings import Cluster, load_settings
from tenants.clock import system_clock
from tenants.errors import SetupError
from tests.harness.backends import QdrantStandIn, sql
from tests.harness.clients import OPERATOR_KEY, refused
from tests.harness.processes import SECRETS, memhold
from tests.harness.waiting import eventually

URL = "http://127.0.0.1:6333"


@pytest.fixture
def east():
    with QdrantStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def start(postgres, qdrant_url, east, start_server):
    """A server with the clusters `default` and `east`."""
    return partial(
        start_server, postgres=postgres.new_database(), qdrant_url=qdrant_url, qdrant_clusters={"east": east.url}
    )


def command(server, east, *arguments):
    settings = {"database_url": server.postgres.serving_url, "qdrant_url": server.settings.qdrant_url}
    return memhold(*arguments, **settings, **SECRETS, qdrant_clusters=f"east={east.url}")


def begin_move(server, tenant, cluster):
    profile, caps = server.run(server.runtime.embedder.profile()), server.settings.cluster_caps
    moving = partial(start_move, profile=profile, now=server.clock(), caps=caps, cluster=cluster)
    server.run(server.runtime.database.write(tenant.id, moving))


def places(server, tenant):
    return [(name.rpartition("/")[0] or "default", len(keys)) for name, keys in server.points(tenant.id).items()]


def metrics(server):
    return server.http.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {OPERATOR_KEY}"}).text


@pytest.mark.parametrize(
    ("text", "east_key", "east_cap"),
    [
        (f" east = {URL}/a?b=c ,\n", "shared", 7),
        (json.dumps({"east": f"{URL}/a?b=c"}), "shared", 7),
        (json.dumps({"east": {"url": f"{URL}/a?b=c", "api_key": "own", "max_collections": 0}}), "own", 0),
    ],
)
def test_clusters_are_named_in_pairs_or_in_json(text, east_key, east_cap):
    given = {"URL": URL, "API_KEY": "shared", "MAX_COLLECTIONS": "7", "CLUSTERS": text}
    assert load_settings({f"MEMHOLD_QDRANT_{name}": value for name, value in given.items()}).clusters == {
        "default": Cluster(URL, "shared", 7),
        "east": Cluster(f"{URL}/a?b=c", east_key, east_cap),
    }


@pytest.mark.parametrize(
    "text",
    [URL, f"default={URL}", f"a/b={URL}", f"a={URL},a={URL}", "a=hunter2", '{"a": {"key": "hunter2"}}', "{hunter2"],
)
def test_a_bad_list_of_clusters_is_explained_and_not_quoted(text):
    with pytest.raises(SetupError, match="MEMHOLD_QDRANT_CLUSTERS must be pairs") as raised:
        load_settings({"MEMHOLD_QDRANT_URL": URL, "MEMHOLD_QDRANT_CLUSTERS": text})
    assert "hunter2" not in str(raised.value)


def test_further_clusters_need_a_first():
    with pytest.raises(SetupError, match="Set MEMHOLD_QDRANT_URL"):
        load_settings({"MEMHOLD_QDRANT_CLUSTERS": f"east={URL}"})


def test_tenants_go_where_there_is_most_room_and_never_past_a_cap(start, east):
    server = start(qdrant_max_collections=2, qdrant_clusters={"east": Cluster(east.url, max_collections=4)})
    first, named = server.tenant(), server.tenant(cluster="default")
    assert [one.operator.get_tenant()["cluster"] for one in (first, named)] == ["east", "default"]
    with refused("invalid_request", "default, east"):
        server.tenant(cluster="west")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda number: server.operator().send("create_tenant", id=f"t{number}"), range(8)))
    assert sorted(reply.json().get("cluster") or reply.json()["code"] for reply in replies) == sorted(
        ["default", "east", "east", "east", *["cluster_full"] * 4]
    )
    named.operator.delete_tenant()
    with refused("cluster_full", "'east'"):
        server.tenant(cluster="east")
    assert server.tenant().operator.get_tenant()["cluster"] == "default"
    assert 'memhold_cluster_tenants{cluster="east"} 4.0' in metrics(server)


def test_an_outage_degrades_only_the_clusters_own_tenants(start, east):
    server = start()
    hit, spared = server.tenant(cluster="east"), server.tenant(cluster="default")
    clients = [tenant.client("ana") for tenant in (hit, spared)]
    assert [ana.remember(content="I keep bees.")["indexed"] for ana in clients] == [True, True]
    assert [places(server, tenant) for tenant in (hit, spared)] == [[("east", 1)], [("default", 1)]]
    east.kill()
    assert [ana.remember(content="I keep goats.")["indexed"] for ana in clients] == [False, True]
    assert [ana.search_memory(query="goats")["degraded"] for ana in clients] == [True, False]
    assert 'failures_total{cluster="default"} 0.0' in metrics(server)
    assert 'failures_total{cluster="east"} 0.0' not in metrics(server)
    report = command(server, east, "doctor").stdout
    assert [line.split(":")[0] for line in report.splitlines() if "FAILED" in line] == ["FAILED  cluster east"]
    assert f"tenant {spared.id}: 2 chunks" in report
    assert [tenant.operator.delete_tenant()["state"] for tenant in (hit, spared)] == ["deleting", "deleted"]
    east.start()
    server.catch_up()
    assert server.run(server.runtime.index.collections("east")) == server.operator().list_tenants()["tenants"] == []


def test_a_cluster_that_hangs_holds_one_call_at_a_time(start, east, real_deadlines):
    server = start()
    ana = server.tenant(cluster="east").client("ana")
    ana.remember(content="I keep bees.")
    server.catch_up()
    east.process.send_signal(signal.SIGSTOP)
    assert "in time" in ana.search_memory(query="bees")["warnings"][0]
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda _: ana.search_memory(query="bees"), range(3)))
    assert sorted("in time" in reply["warnings"][0] for reply in replies) == [False, False, True]
    east.process.send_signal(signal.SIGCONT)
    assert ana.search_memory(query="bees")["degraded"] is False


def test_a_move_embeds_nothing_again_and_can_be_turned_back(start, embeddings):
    server = start(**embeddings.settings())
    tenant = server.tenant(cluster="default")
    ana = tenant.client("ana")
    ana.say(*(f"Turn about topic{number}." for number in range(100)))
    server.catch_up()
    embeddings.batches = []
    for clusters, expected in ((["east"], "east"), (["default", "east"], "east"), (["default"], "default")):
        for cluster in clusters:
            begin_move(server, tenant, cluster)
        for _ in range(2):
            server.catch_up()
        assert (places(server, tenant), ana.get_status()["pending"]) == ([(expected, 100)], 0)
    assert embeddings.batches == []


def test_a_tenant_can_leave_a_cluster_that_is_down(start, east):
    server = start()
    tenant = server.tenant(cluster="east")
    ana = tenant.client("ana")
    doomed = ana.remember(content="I keep goats.")
    ana.remember(content="I keep bees.")
    east.kill()
    begin_move(server, tenant, "default")
    ana.delete_memory(memory_ids=[doomed["id"]])
    ana.remember(content="I keep hens.")
    for _ in range(3):
        server.catch_up()
    found = ana.search_memory(query="what do I keep")
    assert (found["degraded"], len(found["hits"])) == (False, 2)
    assert [error["kind"] for error in ana.get_status()["errors"]] == ["drop_collection"]
    east.start()
    server.catch_up()
    assert places(server, tenant) == [("default", 2)]


def test_the_command_moves_a_tenant_under_load_and_loses_nothing(start, east):
    server = start(clock=system_clock)
    tenant, moved, kept = server.tenant(id="acme", cluster="default"), threading.Event(), {}
    ana = tenant.client("ana")
    ana.say(*(f"Turn about topic{number}." for number in range(100)))

    def write():
        while not moved.is_set():
            word = f"word{len(kept)}x"
            kept[word], doomed = ana.say(f"Keep {word}.", f"Drop {word}.", conversation_id=word)["memory_ids"]
            ana.delete_memory(memory_ids=[doomed])

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        ended = command(server, east, "tenant", "move", "acme", "--cluster", "east")
        moved.set()
        writing.result()
    assert json.loads(ended.stdout)["cluster"] == "east", ended.stderr
    eventually(lambda: ana.get_status()["pending"] == 0)
    assert places(server, tenant) == [("east", 100 + len(kept))]
    assert tenant.operator.check_index()["missing"] == 0


def test_the_command_refuses_a_cluster_that_is_unknown_or_down(start, east):
    server = start()
    tenant = server.tenant(id="acme", cluster="default")
    east.kill()
    for cluster, cause in (("west", "There is no `cluster` 'west'"), ("east", "cannot be reached")):
        ended = command(server, east, "tenant", "move", "acme", "--cluster", cluster)
        assert (ended.returncode, cause in ended.stderr) == (1, True), ended.stderr
    assert tenant.operator.get_tenant()["cluster"] == "default"


def test_what_an_older_release_did_is_counted_and_finished(start, east):
    server = start()
    tenant = server.tenant(cluster="default")
    tenant.client("ana").remember(content="I keep bees.")
    (collection,) = server.points(tenant.id)
    half_deleted = [
        "UPDATE tenants SET state = 'deleting'",
        "DELETE FROM collections",
        f"INSERT INTO outbox VALUES ('{tenant.id}', 'delete_tenant', 'tenant', 1, 0, NULL, 0, NULL, false)",
    ]
    sql(server.postgres.superuser_url, *half_deleted, "UPDATE clusters SET tenant_count = 9")
    server.catch_up()
    assert collection not in server.run(server.runtime.index.collections())
    command(server, east, "doctor", "--repair")
    assert 'memhold_cluster_tenants{cluster="default"} 0.0' in metrics(server)
