"""Helm and the real controllers, with the pods run as local processes by a stand-in for a node."""

import base64
import re
import shlex

import pytest

from tests.harness.backends import Postgres, find_program
from tests.harness.clients import OPERATOR_KEY, Rest, Site
from tests.harness.processes import memhold
from tests.helm.cluster import CHART, PRODUCTION
from tests.helm.node import Node, set_up_postgres

WAIT = ("--wait", "--wait-for-jobs", "--timeout", "3m")
AWKWARD = "p@ss:w/o?r#d%41 '\"\\$(HOME)&é"


@pytest.fixture(autouse=True)
def programs():
    """Here, because the node's threads cannot skip a test."""
    find_program("psql")
    find_program("redis-server")


def test_the_trial_installs_passes_its_test_and_is_found_again_after_a_reinstall(namespace, tmp_path):
    with Node(namespace, tmp_path) as node:
        notes = namespace.helm("install", "memhold", CHART, *WAIT)
        namespace.helm("test", "memhold")
        assert "Found it by its meaning." in node.log("memhold-test")

        secrets = {
            name: base64.b64decode(value).decode()
            for name, value in namespace.get("secrets", "memhold-generated")["data"].items()
        }
        site = Site(f"http://{node.address('memhold', 8420)}", secrets["operator-key"])
        assert site.operator().list_tenants()["tenants"] == []

        # What the notes tell a user to do.
        database = f"memhold_app:{secrets['postgres-password']}@{node.address('memhold-postgres', 5432)}/memhold"
        for line in re.findall(r"exec deployment/memhold -c api -- memhold (.*)", notes):
            done = memhold(*shlex.split(line), database_url=f"postgresql://{database}")
            assert done.returncode == 0, done.stderr
        key = re.search(r'"key": "(.*?)"', done.stdout)[1]
        agent = Rest(site, "acme", key).mcp
        assert agent.url.replace(site.url, "http://127.0.0.1:8420") in notes
        agent.remember(content="My cat is called Miso.")
        assert not any("Redis failed" in log.read_text() for log in tmp_path.glob("*.log"))

        namespace.helm("uninstall", "memhold", "--wait", "--cascade", "foreground")
        namespace.helm("install", "memhold", CHART, *WAIT, values={"worker": {"replicas": 0}})
        site = Site(f"http://{node.address('memhold', 8420)}")
        assert Rest(site, "acme", key).texts("What is the name of my pet?") == ["My cat is called Miso."]


def test_production_runs_on_outside_services_whatever_their_passwords_hold(namespace, tmp_path, redis, qdrant_url):
    passwords = {"SERVING_PASSWORD": AWKWARD, "OWNER_PASSWORD": AWKWARD[::-1]}
    namespace.add_secret("database", {"password": passwords["OWNER_PASSWORD"]})
    namespace.add_secret(
        "memhold-credentials",
        {
            "operator-key": OPERATOR_KEY,
            "secret-key": "a-signing-key-for-this-test",
            "postgres-password": passwords["SERVING_PASSWORD"],
            "qdrant-api-key": "unchecked-by-the-stand-in",
            "redis-url": redis.url,
        },
    )
    with Postgres() as postgres, Node(namespace, tmp_path) as node:
        set_up_postgres(postgres, (CHART / "files" / "create-database.sql").read_text(), passwords)
        values = {
            "postgres": {"host": "127.0.0.1", "port": postgres.port, "parameters": {"sslmode": "disable"}},
            "qdrant": {"url": qdrant_url},
            "secrets": {"refs": {"postgres-owner-password": {"name": "database", "key": "password"}}},
            "worker": {"replicas": 1},
            "service": {"port": 80},
        }
        namespace.helm("install", "prod", CHART, *PRODUCTION, *WAIT, values=values)
        namespace.helm("test", "prod")
        assert "Found it by its meaning." in node.log("prod-memhold-test")

        [migration] = namespace.all("jobs")
        namespace.helm("upgrade", "prod", CHART, *PRODUCTION, *WAIT, values=values)
        [(name, job)] = namespace.all("jobs").items()
        assert name != migration
        assert job["status"]["succeeded"] == 1
