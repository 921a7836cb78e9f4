import asyncio

import httpx
import pytest

from service.adapters.embedding.embedder import Embedder
from service.adapters.embedding.remote import RemoteModel
from tests.stand_ins.embeddings import URL


@pytest.fixture
def server(start_server, embeddings):
    return start_server(**embeddings.settings(), embedding_query_prefix="query: ", embedding_passage_prefix="passage: ")


@pytest.fixture
def ana(tenant):
    client = tenant.client("ana")
    client.remember(content="The first note.")
    return client


def test_texts_go_in_batches_with_the_key_and_the_prefixes(embeddings, ana):
    ana.say(*(f"Turn about topic{n}." for n in range(20)))
    assert len(embeddings.batches[-1]) == 20
    assert all(text.startswith("passage: ") for text in embeddings.batches[-1])
    assert ana.search_memory(query="topic7", explain=True)["hits"][0]["explain"]["dense"] > 0.05
    assert embeddings.batches[-1] == ["query: topic7"]
    assert embeddings.route.calls.last.request.headers["authorization"] == "Bearer sk-stand-in"


def test_a_passing_failure_is_retried_within_the_call(embeddings, ana):
    faults = iter([httpx.Response(429, headers={"Retry-After": "0"}), httpx.Response(503), None])
    embeddings.fault = lambda _: next(faults)
    assert ana.remember(content="Third time lucky.")["indexed"] is True


def test_texts_that_cannot_be_embedded_fail_alone_and_visibly(server, tenant, embeddings, ana):
    embeddings.fault = lambda texts: httpx.Response(400) if any("poison" in text for text in texts) else None
    words = ["alpha", "poison1", "beta", "gamma", "poison2", "delta"]
    assert ana.say(*words)["indexed"] is False
    assert [ana.texts(word)[0] for word in ("alpha", "beta", "gamma", "delta")] == ["alpha", "beta", "gamma", "delta"]
    for _ in range(5):
        server.catch_up()
    status = ana.get_status()
    assert (status["pending"], status["failed"]) == (0, 2)
    assert "HTTP 400" in status["errors"][0]["error"]

    embeddings.fault = lambda _: None
    assert tenant.admin().retry_jobs() == {"retried": 2}
    server.catch_up()
    assert ana.get_status() == {"pending": 0, "failed": 0, "errors": []}
    assert ana.texts("poison2")[0] == "poison2"


def test_while_the_model_is_down_writes_are_kept_and_found_by_keyword(server, embeddings, ana):
    embeddings.fault = lambda _: httpx.Response(401)
    assert ana.remember(content="The ferry leaves at noon.")["indexed"] is False
    found = ana.search_memory(query="ferry")
    assert (found["degraded"], [hit["text"] for hit in found["hits"]]) == (True, ["The ferry leaves at noon."])
    assert "HTTP 401" in found["warnings"][0]
    for _ in range(8):
        server.catch_up()
    assert (ana.get_status()["pending"], ana.get_status()["failed"]) == (1, 0)

    embeddings.fault = lambda _: None
    server.catch_up()
    found = ana.search_memory(query="ferry")
    assert (found["degraded"], found["hits"][0]["text"]) == (False, "The ferry leaves at noon.")


def test_a_stalled_model_does_not_stall_a_search(embeddings, ana):
    embeddings.fault = lambda _: asyncio.Event().wait()
    found = ana.search_memory(query="first note")
    assert (found["degraded"], len(found["hits"])) == (True, 1)
    assert "in time" in found["warnings"][0]


def test_an_edit_embeds_only_the_text_that_changed(embeddings, ana):
    kept, old, new = (f"The {word} paragraph goes on and on. " * 22 for word in ("steady", "former", "latter"))
    note = ana.remember(content=f"{kept}\n\n{old}")
    ana.update(id=note["id"], content=f"{new}\n\n{kept}", tags=["edited"])
    assert [embeddings.times_embedded(word) for word in ("steady", "former", "latter")] == [1, 1, 1]
    assert ana.texts("steady", tags=["edited"]) == [kept]


@pytest.mark.anyio
async def test_queries_and_small_writes_do_not_wait_for_a_bulk_one_and_share_batches(embeddings):
    embedder = Embedder(RemoteModel(URL, "stand-in", None))
    bulk = asyncio.ensure_future(embedder.passages([f"bulk {n}" for n in range(64 * 20)]))
    small = [asyncio.ensure_future(embedder.passages([f"small {n}"])) for n in range(3)]
    await asyncio.gather(bulk, *small, embedder.query("asked 1"), embedder.query("asked 2"))
    await embedder.aclose()
    assert ["asked 1", "asked 2"] in embeddings.batches[:6]
    assert ["small 0", "small 1", "small 2"] in embeddings.batches[:6]
