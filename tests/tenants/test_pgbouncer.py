"""Through a real PgBouncer in transaction mode, where each transaction may get another client's last session."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import asyncpg
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from tenants.database.postgres import PostgresDatabase
from tenants.database.postgres_url import read_url
from tenants.database.transaction import NO_TENANT
from tenants.errors import SetupError, Unavailable
from tests.harness.backends import Postgres, frozen, run_apart, sql
from tests.harness.hosted import PgBouncer
from tests.harness.processes import memhold
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

EVERY_CHUNK = text("SELECT text FROM chunks")


@pytest.fixture
def pooler(postgres):
    with PgBouncer(postgres, sessions=3) as running:
        yield running


def as_another_client(url, statement):
    """The statement's first value. Unlike `sql`, this leaves no prepared statement in the shared session."""

    async def run():
        connection = await asyncpg.connect(url, statement_cache_size=0)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    return run_apart(run())


def test_migrations_run_at_once_and_leave_no_lock_behind(postgres, pooler):
    direct = postgres.new_database(migrated=False)
    database = pooler.before(direct)

    def migrate(_):
        return memhold("migrate", "--serving-role", "serving", database_url=database.owner_url)

    with ThreadPoolExecutor(3) as pool:
        assert [(done.returncode, done.stderr) for done in pool.map(migrate, range(3))] == [(0, "")] * 3
    assert memhold("wait", "schema", "--timeout", 0, database_url=database.serving_url).returncode == 0
    here = "(SELECT oid FROM pg_database WHERE datname = current_database())"
    assert sql(direct.superuser_url, f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database = {here}") == [
        []
    ]
    assert {as_another_client(database.owner_url, "SHOW lock_timeout") for _ in range(3)} == {"0"}


def test_tenants_that_share_three_sessions_never_cross(postgres, pooler, start_server):
    direct = postgres.new_database()
    server = start_server(database_url=pooler.before(direct).serving_url)
    tenants = [server.tenant() for _ in range(8)]
    clients = [tenant.client("ana") for tenant in tenants]

    def use(number):
        for turn in range(5):
            clients[number].say(f"The word is mark{number} in round {turn}.")
            assert set(re.findall(r"mark\d", str(clients[number].texts("word")))) == {f"mark{number}"}
            # With no condition on the tenant, only row-level security confines this.
            seen = server.run(server.runtime.database.read(tenants[number].id, lambda tx: tx.column(EVERY_CHUNK)))
            assert re.findall(r"mark\d", str(seen)) == [f"mark{number}"] * (turn + 1)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(use, range(8)))
    server.catch_up()
    assert sql(direct.superuser_url, "SELECT count(*) FROM chunks", "SELECT count(*) FROM outbox") == [[(40,)], [(0,)]]


def test_a_session_carries_no_tenant_to_or_from_another_client(postgres, start_server):
    with PgBouncer(postgres, sessions=1) as pooler:
        url = pooler.before(postgres.new_database()).serving_url
        server = start_server(database_url=url)
        for name in ("one", "two"):
            server.tenant(id=name).client("ana").remember(content=f"Secret of {name}")
        database = server.runtime.database

        def chunks_of(tenant_id):
            return server.run(database.read(tenant_id, lambda tx: tx.column(EVERY_CHUNK)))

        assert chunks_of("one") == ["Secret of one"]
        assert as_another_client(url, "SELECT count(*) FROM chunks") == 0
        assert as_another_client(url, "SELECT count(*) FROM pg_prepared_statements") == 0
        assert as_another_client(url, "SHOW plan_cache_mode") == "auto"

        as_another_client(url, "SELECT set_config('memhold.tenant', 'one', false)")
        assert as_another_client(url, "SELECT text FROM chunks") == "Secret of one", "the session is shared"
        assert (chunks_of("two"), chunks_of(NO_TENANT)) == (["Secret of two"], [])
        with pytest.raises(DBAPIError, match="row-level security"):
            server.run(
                database.write("two", lambda tx: tx.run(text("INSERT INTO tombstones VALUES ('one', 'x', 'y')")))
            )
        server.stop()


def test_a_role_that_bypasses_row_level_security_is_refused_through_the_pooler(postgres, pooler, start_server):
    with pytest.raises(SetupError, match="bypasses row-level security"):
        start_server(database_url=pooler.before(postgres.new_database()).superuser_url)


def test_a_direct_connection_keeps_its_prepared_statements(postgres, start_server):
    server = start_server(postgres=postgres.new_database())
    count = text("SELECT count(*) FROM pg_prepared_statements")
    assert server.run(server.runtime.database.read(NO_TENANT, lambda tx: tx.value(count))) > 0


def test_an_outage_of_the_pooler_or_behind_it_is_a_503_and_passes(start_server, real_deadlines):
    with Postgres() as postgres, PgBouncer(postgres, sessions=3) as pooler:
        server = start_server(database_url=pooler.before(postgres.new_database()).serving_url)
        ana = server.tenant().client("ana")
        ana.remember(content="Before the outage.")

        def status():
            return ana.send("list_memories").status_code

        pooler.kill()
        assert status() == 503
        pooler.start()
        eventually(lambda: status() == 200)
        with frozen(postgres.process):
            assert status() == 503
        eventually(lambda: status() == 200)
        postgres.kill()
        assert status() == 503
        postgres.start()
        eventually(lambda: status() == 200)
        assert ana.contents() == ["Before the outage."]
        server.stop()


@pytest.mark.parametrize("ending", [asyncio.CancelledError, Unavailable], ids=["given up", "timed out"])
def test_a_statement_abandoned_on_a_frozen_postgres_ends_and_leaves_the_pooler_running(ending):
    with Postgres() as postgres, PgBouncer(postgres, sessions=3) as pooler:
        direct = postgres.new_database()
        url = replace(read_url(pooler.before(direct).serving_url, {}), statement_seconds=10)

        def sleeping():
            return sql(direct.superuser_url, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")[0]

        async def abandon():
            database = PostgresDatabase(url)
            call = asyncio.create_task(database.read(NO_TENANT, lambda tx: tx.value(text("SELECT pg_sleep(600)"))))
            await asyncio.to_thread(eventually, sleeping)
            with frozen(postgres.process):
                if ending is asyncio.CancelledError:
                    call.cancel()
                with pytest.raises(ending):
                    await call
            await asyncio.to_thread(eventually, lambda: not sleeping())
            try:
                return await database.read(NO_TENANT, lambda tx: tx.value(text("SELECT 1")))
            finally:
                await database.aclose()

        assert run_apart(abandon()) == 1
        assert pooler.process.poll() is None


@pytest.mark.parametrize(("of_the_role", "in_force"), [("0", "1min"), ("20s", "20s")])
def test_postgres_limits_each_statement_and_keeps_a_roles_own_limit(postgres, start_server, of_the_role, in_force):
    direct = postgres.new_database()
    name = direct.serving_url.rpartition("/")[2]
    sql(direct.superuser_url, f"ALTER ROLE serving IN DATABASE {name} SET statement_timeout = '{of_the_role}'")
    with PgBouncer(postgres, sessions=1) as pooler:
        url = pooler.before(direct).serving_url
        server = start_server(database_url=url)
        for begin in (server.runtime.database.read, server.runtime.database.write):
            assert server.run(begin(NO_TENANT, lambda tx: tx.value(text("SHOW statement_timeout")))) == in_force
        assert as_another_client(url, "SHOW statement_timeout") == of_the_role
        server.stop()
