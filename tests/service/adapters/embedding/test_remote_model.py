import asyncio
from contextlib import aclosing

import httpx
import pytest

from service.adapters.embedding.embedder import Embedder
from service.adapters.embedding.model import EmbedderUnavailable
from service.adapters.embedding.remote import RemoteModel
from tests.harness.server import Clock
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


def test_a_stalled_model_does_not_stall_a_search(embeddings, ana, real_deadlines):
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


def test_a_text_that_is_too_long_is_embedded_by_its_start_and_the_others_whole(embeddings, ana):
    embeddings.most_tokens = 100
    long, fitting = "Zebras graze. " + "They roam far and wide. " * 25, "Otters swim. " + "They dive deep. " * 20
    turns = [{"role": "user", "content": text} for text in (long, fitting)]
    assert all(ana.say(turn, conversation_id=turn["content"][:5])["indexed"] for turn in turns)
    assert embeddings.batches[-1][0].strip().endswith(fitting.strip())
    found = ana.search_memory(query="Zebras graze. " * 200, explain=True)
    assert (found["degraded"], found["hits"][0]["text"][:6]) == (False, "Zebras")


def test_a_500_is_an_outage_only_if_every_text_gets_it(server, embeddings, ana):
    embeddings.fault = lambda _: httpx.Response(500)
    ana.remember(content="A poison text.")
    assert "answered with HTTP 500" in ana.get_status()["errors"][0]["error"]
    embeddings.fault = lambda texts: httpx.Response(500) if "poison" in texts[0] else None
    for _ in range(4):
        server.catch_up()
    assert (ana.get_status()["pending"], ana.get_status()["failed"]) == (0, 1)


def test_indexing_waits_for_retry_after_while_searches_go_on(server, embeddings, ana):
    embeddings.fault = lambda _: httpx.Response(429, headers={"Retry-After": "300"})
    assert ana.remember(content="The ferry leaves at noon.")["indexed"] is False
    embeddings.fault = lambda _: None
    assert ana.remember(content="The ferry is blue.")["indexed"] is False
    server.catch_up(299)
    assert embeddings.times_embedded("ferry") == 1
    assert ana.search_memory(query="first note")["degraded"] is False
    server.catch_up(1)
    assert (embeddings.times_embedded("ferry"), ana.get_status()["pending"]) == (3, 0)


@pytest.fixture
async def remote(embeddings):
    clock = Clock()
    async with aclosing(Embedder(RemoteModel(f"{URL}/?api-version=2024-10-21", "stand-in", "key", clock))) as embedder:
        yield embedder, clock


@pytest.mark.anyio
async def test_batches_shrink_when_they_time_out_and_grow_back(embeddings, remote):
    embedder, clock = remote
    texts = [f"word{number:04}" for number in range(128)]
    expected = await embedder.passages(texts)
    assert str(embeddings.route.calls.last.request.url) == f"{URL}/embeddings?api-version=2024-10-21"

    def two_seconds_a_text(batch):
        clock.advance(seconds=min(2 * len(batch), 15))
        if 2 * len(batch) > 15:
            raise httpx.ReadTimeout("slow")

    embeddings.fault = two_seconds_a_text
    assert await embedder.passages(texts) == expected
    embeddings.batches.clear()
    await embedder.passages(texts)
    assert {len(batch) for batch in embeddings.batches} == {4}

    embeddings.fault = lambda _: None
    for _ in range(4):
        await embedder.passages(texts)
    assert len(embeddings.batches[-1]) == 64


@pytest.mark.anyio
@pytest.mark.parametrize(("seconds", "sizes"), [(0, [8, 16, 32, 8]), (5, [8] * 8)])
async def test_requests_start_small_and_grow_only_while_answers_are_quick(embeddings, remote, seconds, sizes):
    embedder, clock = remote
    embeddings.fault = lambda _: clock.advance(seconds=seconds)
    await embedder.passages(["word " * 200] * 64)
    assert [len(batch) for batch in embeddings.batches] == sizes


@pytest.mark.anyio
async def test_an_endpoint_that_times_out_on_one_text_is_down(embeddings, remote):
    embeddings.fault = lambda _: httpx.Response(504)
    failures = await remote[0].passages(["a"] * 64)
    assert {type(failure) for failure in failures} == {EmbedderUnavailable}
    assert [len(batch) for batch in embeddings.batches] == [64, 16, 4, 1]


@pytest.mark.anyio
async def test_only_the_long_text_of_a_batch_is_cut(embeddings, remote):
    fitting, long = "fits " * 500, "田中" * 400
    vectors = await remote[0].passages([fitting, long, "short"])
    assert [len(vector) for vector in vectors] == [embeddings.dimensions] * 3
    sent = {text for batch in embeddings.batches for text in batch}
    assert sent == {fitting, "short", long, long[:533], long[:355]}
