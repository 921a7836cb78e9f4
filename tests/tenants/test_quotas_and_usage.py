from concurrent.futures import ThreadPoolExecutor

from tests.harness.clients import Rest, refused


def test_a_quota_refuses_growth_whole_and_never_reading_or_deleting(server):
    tenant = server.tenant(limits={"max_memories": 3})
    ana = tenant.client("ana")
    ids = ana.say("One.", "Two.")["memory_ids"]
    with refused("quota_exceeded", "`max_memories` of 3"):
        ana.say("Three.", "Four.")
    tenant.operator.update_tenant(limits={"max_memories": 1, "max_bytes": 1})
    assert sorted(ana.texts("numbers")) == ["One.", "Two."]
    ana.forget(id=ids[0])
    ana.forget_memory(chunk_id=f"turns/{ids[0]}:0")
    assert ana.delete_memory(memory_ids=ids[1:])["deleted"] == 1
    tenant.operator.update_tenant(limits={"max_bytes": None})
    assert ana.remember(content="There is room again.")["indexed"] is True


def test_bytes_count_text_metadata_and_history(server):
    tenant = server.tenant(limits={"max_bytes": 100})
    ana = tenant.client("ana")
    note = ana.remember(content="é" * 20, metadata={"a": 1})
    assert tenant.operator.get_tenant()["stored"] == {"memories": 1, "bytes": 47}
    with refused("quota_exceeded", "max_bytes"):
        ana.update(id=note["id"], content="x" * 45)
    assert ana.contents() == ["é" * 20]


def test_a_quota_holds_under_concurrent_writes_to_two_replicas(postgres, qdrant_url, start_server):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    one, two = start_server(**options), start_server(**options)
    backend = one.tenant(limits={"max_memories": 7}).client()
    doors = [backend, Rest(two, backend.tenant_id, backend.key)]
    with ThreadPoolExecutor(10) as pool:
        statuses = list(
            pool.map(lambda n: doors[n % 2].send("remember", content="x", user_id=f"u{n}").status_code, range(30))
        )
    assert (statuses.count(200), statuses.count(403), len(backend.contents(all_users=True))) == (7, 23, 7)


def test_usage_is_counted_by_day_and_an_idle_day_still_shows_what_is_stored(set_up, start_server):
    server = start_server(**set_up())
    tenant, first_day = server.tenant(), server.clock().date().isoformat()
    ana = tenant.client("ana")
    for _ in range(2):
        ids = ana.say("One.", "Two.", idempotency_key="k")["memory_ids"]
    ana.mcp.search_memory(query="one")
    ana.send("get_memory", id="nothing")
    Rest(server, tenant.id, "mh_wrong").send("list_memories")
    server.restart()
    server.catch_up(86_400)
    server.clock.advance(days=1)
    ana.delete_memory(memory_ids=ids)

    usage = tenant.operator.get_usage()
    assert usage["days"][0] == {
        "day": first_day,
        "requests": 3,
        "searches": 1,
        "writes": 2,
        "refused": 1,
        "memories_added": 2,
        "bytes_added": 8,
        "peak_memories": 2,
        "peak_bytes": 8,
        "embedding_tokens": 5,
        "language_model_tokens": 0,
    }
    assert [(day["requests"], day["peak_bytes"]) for day in usage["days"][1:]] == [(0, 8), (1, 8)]
    assert usage["stored"] == {"memories": 0, "bytes": 0}
    assert len(tenant.admin().get_usage(last_day=first_day)["days"]) == 1
