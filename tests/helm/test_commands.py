"""How the commands that the chart relies on fail. test_running.py sees them succeed."""

from tests.harness.clients import OPERATOR_KEY
from tests.harness.processes import memhold
from tests.harness.waiting import free_port


def test_waiting_tells_a_reachable_database_from_a_migrated_one(postgres):
    database = postgres.new_database(migrated=False)
    assert memhold("wait", "postgres", database_url=database.owner_url).returncode == 0
    done = memhold("wait", "schema", "--timeout", 0, database_url=database.serving_url)
    assert done.returncode == 1
    assert "memhold migrate" in done.stderr


def test_the_smoke_test_fails_and_cleans_up_when_only_keywords_work(start_server):
    server = start_server(qdrant_url=f"http://127.0.0.1:{free_port()}")
    done = memhold("smoke-test", server.url, "--timeout", 5, operator_key=OPERATOR_KEY)
    assert done.returncode == 1
    assert "not found by its meaning" in done.stderr
    assert {one["state"] for one in server.operator().list_tenants()["tenants"]} <= {"deleting"}


def test_the_smoke_test_shows_a_refusal(start_server):
    done = memhold("smoke-test", start_server().url, operator_key="not-the-key-of-this-server")
    assert done.returncode == 1
    assert "POST /v1/tenants answered 401" in done.stderr
