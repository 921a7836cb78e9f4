import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tenants.errors import SetupError
from tests.harness.backends import frozen
from tests.harness.hosted import Sentinel, redis_cluster
from tests.harness.processes import memhold
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

# Their keys fall on every primary.
TENANTS = [f"tenant-{name}" for name in ("red", "green", "blue", "black", "white", "grey")]


@pytest.fixture(scope="module")
def nodes():
    with redis_cluster() as running:
        yield running


def keys(nodes):
    return [sorted(node.ask("KEYS", "memhold:tenant-*")) for node in nodes]


def statuses(*clients):
    return [client.send("list_memories").status_code for client in clients]


def test_processes_share_limits_on_a_cluster_and_deleting_a_tenant_ends(nodes, start_server, caplog):
    # One is given a replica, and speaks the older protocol.
    servers = [start_server(redis_url=url) for url in (nodes[1].url, f"{nodes[3].url}?protocol=2")]
    for name in TENANTS:
        one, two = (server.tenant(id=name, limits={"requests_per_minute": 2}).client("ana") for server in servers)
        assert statuses(one, two, one, two) == [200, 200, 429, 429]
    assert all(keys(nodes[:3]))

    for name in TENANTS:
        servers[0].operator(name).delete_tenant()
    servers[0].catch_up()
    eventually(lambda: {servers[0].operator(name).send("get_tenant").status_code for name in TENANTS} == {404})
    assert keys(nodes[:3]) == [[], [], []]
    assert "Redis failed" not in caplog.text


def test_a_burst_is_counted_exactly_on_a_cluster(nodes, start_server, caplog):
    server = start_server(redis_url=nodes[0].url)

    async def burst():
        return await asyncio.gather(*(server.runtime.services.limiter.take("burst", {"all": 100}) for _ in range(300)))

    assert sum(not verdict.wait_seconds for verdict in server.run(burst())) == 100
    assert "Redis failed" not in caplog.text


def test_counting_goes_on_through_a_freeze_and_follows_a_failover(start_server, caplog, real_deadlines):
    with redis_cluster() as (first, second, third, replica), ThreadPoolExecutor(12) as pool:
        server = start_server(redis_url=first.url)
        clients = [server.tenant(id=name).client("ana") for name in TENANTS]
        with frozen(first.process), frozen(second.process), frozen(third.process), frozen(replica.process):
            assert list(pool.map(statuses, clients * 2, timeout=20)) == [[200]] * 12
        assert "counted per process" in caplog.text
        eventually(lambda: all(node.is_up() for node in (first, second, third, replica)))

        def counted_on(*primaries):
            for node in primaries:
                node.ask("FLUSHALL")
            server.clock.advance(seconds=3)
            assert statuses(*clients) == [200] * len(clients)
            return sum(map(len, keys(primaries))) == len(TENANTS)

        eventually(lambda: counted_on(first, second, third))
        first.kill()
        assert statuses(*clients) == [200] * len(clients)
        eventually(lambda: replica.ask("INFO", "replication")["role"] == "master")
        eventually(lambda: counted_on(replica, second, third))


def test_a_cluster_has_no_numbered_databases(nodes, start_server):
    with pytest.raises(SetupError, match="no numbered databases"):
        start_server(redis_url=nodes[0].url.removesuffix("0") + "1")


def test_a_sentinel_is_refused_at_the_start_and_by_the_doctor(redis, start_server, tmp_path):
    with Sentinel(redis) as sentinel:
        url = sentinel.url
        with pytest.raises(SetupError, match="no numbered databases"):
            start_server(redis_url=url.removesuffix("0") + "1")
        with pytest.raises(SetupError, match="names a Redis Sentinel"):
            start_server(redis_url=url, data_dir=tmp_path)
        report = memhold("doctor", redis_url=url, data_dir=tmp_path).stdout
        assert "FAILED  rate limits: MEMHOLD_REDIS_URL names a Redis Sentinel" in report


def test_a_sentinel_that_was_down_at_the_start_is_named_in_the_log(redis, start_server, caplog):
    with Sentinel(redis) as sentinel:
        sentinel.kill()
        ana = start_server(redis_url=sentinel.url).tenant().client("ana")
        sentinel.start()
        assert statuses(ana) == [200]
        assert "names a Redis Sentinel" in caplog.text
