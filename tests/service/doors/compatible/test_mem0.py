"""With the real MemoryClient of mem0ai."""

import asyncio
import importlib
import socket

import pytest

CHAT = [
    {"role": "user", "content": "I am allergic to peanuts."},
    {"role": "assistant", "content": "Noted, and thanks for telling me."},
]
ANA = {"user_id": "ana"}


@pytest.fixture(scope="session")
def mem0(tmp_path_factory):
    """The library reads these as it is imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEM0_TELEMETRY", "False")
        patch.setenv("MEM0_DIR", str(tmp_path_factory.mktemp("mem0")))
        library = importlib.import_module("mem0")
        assert library.memory.telemetry.client_telemetry.posthog is None
        yield library


@pytest.fixture
def connect(mem0, server):
    return lambda caller: mem0.MemoryClient(api_key=caller.key, host=f"{server.url}/mem0")


@pytest.fixture
def client(connect, backend):
    return connect(backend)


@pytest.fixture
def refusal(mem0):
    return lambda mentioning: pytest.raises(mem0.exceptions.MemoryError, match=mentioning)


def texts(reply):
    return [one["memory"] for one in reply["results"]]


def test_the_life_of_a_memory(client, clock, refusal):
    added = client.add(CHAT, user_id="ana", agent_id="chef", app_id="diner", run_id="r1", metadata={"table": 4})
    assert (added["status"], texts(added)) == ("SUCCEEDED", [one["content"] for one in CHAT])
    memory_id = added["results"][0]["id"]
    hit = client.search("What should I avoid eating?", filters=ANA, threshold=0.1, top_k=1)["results"][0]
    expected = {"id": memory_id, "agent_id": "chef", "app_id": "diner", "run_id": "r1", "metadata": {"table": 4}} | ANA
    assert expected.items() <= hit.items()
    assert 0.1 < hit["score"] <= 1
    assert expected.items() <= client.get(memory_id).items()

    for change in ({"text": "I am allergic to cashews."}, {"metadata": {"table": 5}, "expiration_date": None}):
        clock.advance(minutes=1)
        assert client.update(memory_id, **change)["app_id"] == "diner"
    assert [
        (one["event"], one["old_memory"], one["new_memory"], one["metadata"]) for one in client.history(memory_id)
    ] == [
        ("ADD", None, "I am allergic to peanuts.", {"table": 4}),
        ("UPDATE", "I am allergic to peanuts.", "I am allergic to cashews.", {"table": 4}),
        ("UPDATE", "I am allergic to cashews.", "I am allergic to cashews.", {"table": 5}),
    ]
    client.delete(memory_id)
    with refusal("no memory with the id"):
        client.get(memory_id)


def test_the_client_contacts_only_its_host(connect, backend, server, monkeypatch):
    reached, resolve = set(), socket.getaddrinfo

    def only_loopback(host, port, *rest, **options):
        reached.add((host, port))
        assert host == "127.0.0.1"
        return resolve(host, port, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    connect(backend).add("I keep bees.", user_id="ana")
    assert {host for host, _ in reached} == {"127.0.0.1"}
    assert ("127.0.0.1", server.port) in reached


def test_the_async_client_and_a_bound_key_that_names_nobody(mem0, server, ana):
    async def run():
        async with mem0.AsyncMemoryClient(api_key=ana.key, host=f"{server.url}/mem0") as client:
            await client.add("I keep bees.")
            return await client.search("hobbies")

    assert texts(asyncio.run(run())) == ana.contents() == ["I keep bees."]
    with pytest.raises(ValueError, match="valid Memhold key"):
        mem0.MemoryClient(api_key="wrong", host=f"{server.url}/mem0")


def test_a_resent_history_is_stored_once_and_a_restated_fact_again(client):
    client.add(CHAT, user_id="ana")
    longer = client.add([*CHAT, {"role": "user", "content": "I keep bees."}], user_id="ana")
    assert texts(longer) == ["I keep bees."]
    client.delete(client.add("I like tea.", user_id="ana")["results"][0]["id"])
    client.add("I like tea.", user_id="ana", infer=False)
    listed = client.get_all(filters=ANA)
    assert (listed["count"], texts(listed)[0], {one["run_id"] for one in listed["results"]}) == (
        4,
        "I like tea.",
        {None},
    )


def test_filters_and_pages(client):
    client.add("one", user_id="ana", agent_id="chef", timestamp=1704110400, metadata={"n": 1})  # noon, 2024-01-01
    client.add("two", filters={"user_id": "ana", "run_id": "r"}, timestamp=1704196800, metadata={"n": 2})
    client.add("three", user_id="ana", app_id="diner")
    client.add("four", user_id="ben", agent_id="chef")
    for condition, expected in [
        ({"agent_id": "chef"}, ["one"]),
        ({"OR": [{"run_id": {"in": ["r"]}}]}, ["two"]),
        ({"app_id": "diner", "run_id": None}, ["three"]),
        ({"metadata": {"n": 2}}, ["two"]),
        ({"created_at": {"lte": "2024-01-01"}}, ["one"]),
        ({"created_at": {"gt": "2024-01-01T12:00:00Z", "lte": "2024-01-02T12:00:00Z"}}, ["two"]),
    ]:
        filters = {"AND": [ANA, condition]}
        assert texts(client.get_all(filters=filters)) == texts(client.search("number", filters=filters)) == expected
    first, second = (client.get_all(filters=ANA, page=page, page_size=2) for page in (1, 2))
    assert (first["count"], texts(first), texts(second)) == (3, ["three", "two"], ["one"])
    assert (first["previous"], bool(first["next"]), second["next"]) == (None, True, None)


def test_what_is_not_supported_is_refused(client, backend, refusal):
    for filters, said in [
        ({}, "whose memory"),
        ({"AND": []}, "not an empty one"),
        ({"user_id": None}, "whose memory"),
        ({"user_id": "*"}, "wildcard"),
        ({"user_id": {"in": ["ana", "ben"]}}, "operator or list"),
        ({"OR": [ANA, {"user_id": "ben"}]}, "`OR`"),
        ({"AND": [ANA, {"user_id": "ben"}]}, "given twice"),
        (ANA | {"NOT": [{"agent_id": "chef"}]}, "`NOT`"),
        (ANA | {"metadata": {"n": {"gt": 1}}}, "operator or list"),
        (ANA | {"categories": {"contains": "food"}}, "`categories`"),
    ]:
        with refusal(said):
            client.search("anything", filters=filters)
    with refusal("`rerank`"):
        client.search("anything", filters=ANA, rerank=True)
    assert client.search("anything", filters=ANA, rerank=False, enable_graph=False, version="v2")["results"] == []
    for name, value in {"enable_graph": True, "includes": "food", "colour": 1}.items():
        with refusal(f"`{name}`"):
            client.add(CHAT, user_id="ana", **{name: value})
    image = {"role": "user", "content": {"type": "image_url", "image_url": {"url": "a.png"}}}
    assert "left out: image_url" in client.add(image, user_id="ana")["warnings"][0]
    with refusal("whose memory"):
        client.add("Whose is this?")
    assert backend.contents(all_users=True) == []


def test_an_agents_own_memories_cross_no_user(client, backend, refusal):
    client.add("The chef's own.", agent_id="chef", run_id="r1")
    client.add("The waiter's own.", agent_id="waiter")
    client.add("Ana's.", user_id="ana", agent_id="chef", run_id="r1")
    client.add("Ben's.", user_id="ben", agent_id="chef")
    for filters in ({"agent_id": "chef"}, {"run_id": "r1"}):
        found = client.search("own", filters=filters)
        assert (texts(found), found["results"][0]["user_id"]) == (["The chef's own."], None)
    client.delete_users(agent_id="waiter")
    with refusal("2 of the matching memories belong to users"):
        client.delete_all(agent_id="chef")
    assert backend.contents(all_users=True) == ["The chef's own.", "Ana's.", "Ben's."]
    client.delete_all(user_id="*", run_id="r1")
    assert backend.contents(all_users=True) == ["Ben's."]


def test_delete_all_erases_exactly_its_set(server, tenant, client, ana, ben, backend, refusal):
    old = ana.remember(content="Zanzibar, superseded.", agent_id="chef")
    ana.forget(id=ana.remember(content="Zanzibar, archived.", agent_id="chef", supersedes=[old["id"]])["id"])
    client.add("Of a run.", user_id="ana", run_id="r1")
    client.add("Ana's last.", user_id="ana")
    ben.remember(content="Ben's.", agent_id="chef")
    for arguments in [
        {},
        {"user_id": "*"},
        {"user_id": ""},
        {"filters": {}},
        ANA | {"run_id": ""},
        ANA | {"filters": "{broken"},
        ANA | {"metadata": {}},
        ANA | {"colour": "red"},
        {"filters": ANA | {"run_id": None}},
    ]:
        with refusal("`|Say what"):
            client.delete_all(**arguments)
    assert client.delete_all(user_id="ana", agent_id="chef")["deleted"] == 2
    assert server.tables_holding("Zanzibar", tenant.id) == set()
    assert client.delete_all(filters=ANA | {"run_id": "r1"})["deleted"] == 1
    assert backend.contents(all_users=True) == ["Ana's last.", "Ben's."]
    client.delete_all(user_id="ana")
    assert backend.contents(all_users=True) == ["Ben's."]


def test_batches_users_and_reset(client, backend, refusal):
    first, second = (one["id"] for one in client.add(CHAT, user_id="ana ü?")["results"])
    client.add("The chef's own.", agent_id="chef")
    client.batch_update([{"memory_id": first, "text": "One."}, {"memory_id": second, "text": "Two."}])
    with refusal("The 1 before it were updated"):
        client.batch_update([{"memory_id": first, "text": "Uno."}, {"memory_id": "none", "text": "Dos."}])
    for batch in ([], [{"memory_id": first}, {"memory_id": "none"}]):
        with refusal("`memories`|Nothing was changed"):
            client.batch_delete(batch)
    client.batch_delete([{"memory_id": second}])
    assert backend.contents(user_id="ana ü?") == ["Uno."]
    assert {one["name"] for one in client.users()["results"]} == {"ana ü?", "(no user)"}
    client.reset()
    assert backend.contents(all_users=True) == []


def test_a_list_in_a_metadata_filter_is_not_taken_for_its_one_item(client, refusal):
    client.add("One topic.", user_id="ana", metadata={"topics": "a"})
    with refusal("a list as the value"):
        client.get_all(filters=ANA | {"metadata": {"topics": ["a"]}})


def test_a_long_memory_is_listed_whole(client):
    long = f"Start{' ' * 70_000}middle. " + "And so on. " * 100 + "End."
    client.add(long, user_id="ana")
    assert texts(client.get_all(filters=ANA)) == [long]


def test_a_batch_under_one_idempotency_key_updates_every_item(server, ana):
    items = [{"memory_id": ana.remember(content=text)["id"], "text": f"New {text}"} for text in ("one", "two")]
    headers = {"Authorization": f"Token {ana.key}", "Idempotency-Key": "k"}
    assert server.http.put(f"{server.url}/mem0/v1/batch/", json={"memories": items}, headers=headers).is_success
    assert ana.contents() == ["New one", "New two"]


def test_a_memory_lasts_through_its_expiration_date(client, clock, refusal):
    today = clock.now.date().isoformat()
    brief, kept = (one["id"] for one in client.add(CHAT, **ANA, expiration_date=today)["results"])
    client.update(kept, expiration_date=None)
    clock.now = clock.now.replace(hour=23, minute=59, second=59)
    assert client.get(brief)["expiration_date"] == today
    clock.advance(seconds=1)
    assert [one["id"] for one in client.get_all(filters=ANA)["results"]] == [kept]
    with refusal("has passed"):
        client.update(kept, expiration_date=today)
