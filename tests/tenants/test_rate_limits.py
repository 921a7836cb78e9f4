from tests.harness.clients import Rest, refused


def test_a_tenant_over_its_rate_waits_while_others_do_not(server, clock, ana):
    tenant = server.tenant(limits={"requests_per_minute": 3})
    first, second = tenant.client("ana"), tenant.client("ben")
    left = [client.send("list_memories").headers["ratelimit-remaining"] for client in (first, second, first)]
    assert left == ["2", "1", "0"]

    with refused("rate_limited", "3 requests a minute") as refusal:
        second.list_memories()
    assert (refusal.value.status, refusal.value.headers["retry-after"]) == (429, "20")
    with refused("rate_limited", "Retry in 20 s"):
        second.mcp.list_memories()
    assert ana.contents() == []

    clock.advance(seconds=20)
    assert second.contents() == []


def test_the_rate_limit_comes_before_the_scope_and_after_the_credential(server):
    tenant = server.tenant(limits={"requests_per_minute": 1})
    reader = tenant.client("ana", ["read"])
    for _ in range(3):
        assert Rest(server, tenant.id, "mh_wrong").send("list_memories").status_code == 401
    assert [reader.send("remember", content="x").status_code for _ in range(2)] == [403, 429]


def test_a_key_over_its_own_rate_does_not_use_up_the_tenants(server):
    tenant = server.tenant(limits={"requests_per_minute": 3})
    slow, other = tenant.client("ana", requests_per_minute=1), tenant.client("ana")
    assert [slow.send("list_memories").status_code for _ in range(4)] == [200, 429, 429, 429]
    assert [other.send("list_memories").status_code for _ in range(3)] == [200, 200, 429]


def test_replicas_share_one_limit(postgres, redis, qdrant_url, start_server):
    options = {"postgres": postgres.new_database(), "redis_url": redis.url, "qdrant_url": qdrant_url}
    one, two = start_server(**options), start_server(**options)
    at_one = one.tenant(limits={"requests_per_minute": 2}).client("ana")
    at_two = Rest(two, at_one.tenant_id, at_one.key)
    assert [client.send("list_memories").status_code for client in (at_one, at_two, at_one, at_two)] == [
        200,
        200,
        429,
        429,
    ]
