"""How the qdrant-client adapter takes a server's failures, which respx stands in for."""

import json

import httpx
import pytest

from service.adapters.vectors.index import Arm, Batch, CollectionMissing, IndexUnavailable, Where
from service.adapters.vectors.qdrant import QdrantIndex, connect

pytestmark = pytest.mark.anyio

URL = "https://qdrant.test"


def ok(result):
    return httpx.Response(200, json={"result": result, "status": "ok", "time": 0})


@pytest.fixture
async def index(router):
    opened = QdrantIndex(connect(URL, "the-qdrant-key"), shards=3, replicas=2)
    yield opened
    await opened.aclose()


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (httpx.ReadTimeout("slow"), "cannot be reached"),
        (httpx.ConnectError("refused"), "cannot be reached"),
        (httpx.Response(500, json={"status": {"error": "boom"}}), "HTTP 500"),
        (httpx.Response(403, text="Forbidden"), "MEMHOLD_QDRANT_API_KEY"),
        (httpx.Response(429, headers={"Retry-After": "1"}, json={"status": {"error": "slow down"}}), "Qdrant"),
        (httpx.Response(200, text="<html>"), "Qdrant"),
    ],
)
async def test_every_failure_is_an_outage(router, index, reply, said):
    router.route(host="qdrant.test").mock(side_effect=[reply, reply])
    with pytest.raises(IndexUnavailable, match=said):
        await index.search("c", [Arm([1.0], Where(["a"]), 1)])
    with pytest.raises(IndexUnavailable, match=said):
        await index.apply("c", Batch(delete=[1]))


async def test_a_missing_collection_is_told_apart(router, index):
    router.route(host="qdrant.test").respond(404, json={"status": {"error": "Not found"}})
    with pytest.raises(CollectionMissing, match="memhold reindex"):
        await index.imprints("c", [1])
    await index.drop("c")


@pytest.mark.parametrize("status", ["acknowledged", "wait_timeout"])
async def test_a_write_that_is_not_confirmed_does_not_count(router, index, status):
    route = router.post(f"{URL}/collections/c/points/batch").mock(ok([{"operation_id": 1, "status": status}]))
    with pytest.raises(IndexUnavailable, match="did not confirm"):
        await index.apply("c", Batch(delete=[1]))
    assert route.calls.last.request.url.params["wait"] == "true"


async def test_losing_the_race_to_create_is_fine_and_the_cluster_settings_are_sent(router, index):
    router.get(f"{URL}/collections/c/exists").mock(side_effect=[ok({"exists": False}), ok({"exists": True})])
    create = router.put(f"{URL}/collections/c").respond(409, json={"status": {"error": "already exists"}})
    fields = router.put(f"{URL}/collections/c/index").mock(ok({"operation_id": 1, "status": "completed"}))
    await index.create("c", 384)
    sent = json.loads(create.calls.last.request.content)
    assert (sent["shard_number"], sent["replication_factor"]) == (3, 2)
    assert create.calls.last.request.headers["api-key"] == "the-qdrant-key"
    assert [json.loads(call.request.content)["field_name"] for call in fields.calls] == [
        "shelf",
        "labels",
        "said",
        "days",
    ]
