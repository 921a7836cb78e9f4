import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest

from tenants.database.schema import metadata
from tenants.errors import SetupError
from tests.harness.backends import sql

HOLD_NO_CONTENT = {"tenants", "api_keys", "oidc_providers", "oidc_clients", "outbox", "clusters", "alembic_version"}
HOLD_NO_CONTENT |= {"ended_sessions"}


def test_interleaved_calls_of_twenty_tenants_never_cross(server):
    tenants = [server.tenant() for _ in range(20)]
    clients = [(f"mark{n}x{user}", one.client(user)) for n, one in enumerate(tenants) for user in ("ana", "ben")]

    def marks(value):
        return set(re.findall(r"mark\d+x[a-z]+", str(value)))

    def step(number):
        mark, client = clients[number % len(clients)]
        door = client.mcp if number % 23 == 0 else client
        if number // len(clients) % 2 == 0:
            door.say(f"The word is {mark} in round {number}.")
        else:
            assert marks(door.search_memory(query="What is the word?")) <= {mark}

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(step, range(400)))
    server.catch_up()
    for mark, client in clients:
        assert marks(found := client.texts("word")) == {mark}
        assert len(found) == 5
    for number, one in enumerate(tenants):
        stored = server.dump(one.id)
        assert marks(stored) == {f"mark{number}xana", f"mark{number}xben"}
        assert list(server.points(one.id).values()) == [sorted(row[1] for row in stored["chunks"])]


def test_row_level_security_is_forced_on_every_table_with_content(postgres):
    [rows] = sql(
        postgres.new_database().superuser_url,
        "SELECT relname, relrowsecurity AND relforcerowsecurity FROM pg_class"
        " WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace",
    )
    assert {name for name, _ in rows} >= metadata.tables.keys()
    assert {name for name, forced in rows if not forced} == HOLD_NO_CONTENT


def test_a_query_that_forgets_its_tenant_still_reaches_no_other(postgres, start_server):
    server = start_server(postgres=postgres.new_database())
    for name in ("one", "two"):
        server.tenant(id=name).client("ana").remember(content=f"Secret of {name}")
    as_one = "SELECT set_config('memhold.tenant', 'one', false)"
    for url in (server.postgres.serving_url, server.postgres.owner_url):
        assert sql(url, "SELECT text FROM chunks", as_one, "SELECT text FROM chunks")[::2] == [[], [("Secret of one",)]]
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            sql(
                url,
                as_one,
                "UPDATE tombstones SET tenant_id = 'two'",
                "INSERT INTO tombstones VALUES ('two', 'x', 'y')",
            )

    async def after_a_tenants_transaction():
        await server.runtime.database.read("one", lambda tx: None)
        reads = [
            server.runtime.database.read("", lambda tx: tx.all(metadata.tables["chunks"].select())) for _ in range(6)
        ]
        return await asyncio.gather(*reads)

    assert server.run(after_a_tenants_transaction()) == [[]] * 6


def test_a_role_that_bypasses_row_level_security_is_refused(postgres, start_server):
    with pytest.raises(SetupError, match="bypasses row-level security"):
        start_server(database_url=postgres.new_database().superuser_url)


def test_tenants_add_no_tables_or_indexes(postgres, start_server):
    server = start_server(postgres=postgres.new_database())
    count = "SELECT count(*) FROM pg_class"
    before = sql(server.postgres.superuser_url, count)
    for _ in range(3):
        server.tenant().client("ana").remember(content="Hello.")
    assert sql(server.postgres.superuser_url, count) == before
