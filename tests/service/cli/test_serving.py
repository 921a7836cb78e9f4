import json
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.harness.backends import QdrantStandIn, sql
from tests.harness.clients import Mcp, Rest
from tests.harness.processes import SECRETS, Process, Serving, memhold
from tests.harness.waiting import eventually


@pytest.mark.slow
def test_the_first_start_prints_keys_once_with_a_curl_line_and_an_mcp_configuration(tmp_path):
    with Serving("--data-dir", tmp_path) as server:
        store, search = (
            json.loads(subprocess.run(line, shell=True, capture_output=True, check=True).stdout)
            for line in re.findall(r"^ +(curl .*)", server.output, re.MULTILINE)
        )
        assert search["hits"][0]["id"] == store["id"]
        configured = json.loads(re.search(r"^{\n.*^}", server.output, re.MULTILINE | re.DOTALL)[0])["mcpServers"][
            "memhold"
        ]
        assert 'text="I am allergic' in Mcp(configured["url"], configured["headers"]).search_memory(query="nuts")
        operator_key = (tmp_path / "operator_key").read_text().strip()
        assert (tmp_path / "operator_key").stat().st_mode & 0o077 == 0

        second = memhold("serve", "--port", 0, "--data-dir", tmp_path)
        assert (second.returncode, "Another Memhold process" in second.stderr) == (1, True)

        assert memhold("tenant", "create", "acme", "--timezone", "Asia/Tokyo", data_dir=tmp_path).returncode == 0
        made = json.loads(memhold("key", "create", "acme", "--user", "ana", data_dir=tmp_path).stdout)
        assert Rest(server, "acme", made["key"]).remember(content="A zanzibar secret.")["user_id"] == "ana"

        assert server.stop() == 0
        earlier = len(server.output)
        server.start()
        assert "mh_" not in server.output[earlier:]
        assert [one["id"] for one in Rest(server, "", operator_key).list_tenants()["tenants"]] == ["acme", "default"]
        assert not any(private in server.output for private in ("zanzibar", made["key"], operator_key))


@pytest.mark.parametrize(
    ("arguments", "settings", "said"),
    [
        (["serve"], {"database_url": "postgresql://127.0.0.1:1/x"}, "MEMHOLD_OPERATOR_KEY and MEMHOLD_SECRET_KEY"),
        (["serve"], {"database_url": "mysql://root:hunter2@127.0.0.1/x"}, "MEMHOLD_DATABASE_URL must be"),
        (["serve"], {"max_limit": "many"}, "MEMHOLD_MAX_LIMIT"),
        (["worker"], {}, "MEMHOLD_QDRANT_URL"),
        (["key", "create", "nobody"], {}, "no tenant 'nobody'"),
        (["key", "create", "acme", "--scopes", "all"], {}, "admin, delete, read, write"),
    ],
)
@pytest.mark.slow
def test_a_command_that_cannot_run_says_why(tmp_path, arguments, settings, said):
    ended = memhold(*arguments, data_dir=tmp_path, **settings)
    assert (ended.returncode, said in ended.stderr) == (1, True), ended.stderr
    assert "Traceback" not in ended.stderr
    assert "hunter2" not in ended.stderr


@pytest.mark.slow
def test_production_is_migrated_then_served_with_a_worker_apart(postgres, redis):
    database = postgres.new_database(migrated=False)
    with QdrantStandIn() as qdrant:
        settings = {"database_url": database.serving_url, "qdrant_url": qdrant.url, "redis_url": redis.url}
        assert "memhold migrate" in memhold("tenant", "list", **settings).stderr
        for _ in range(2):
            assert memhold("migrate", "--serving-role", "serving", database_url=database.owner_url).returncode == 0
        with Serving("--no-worker", **settings, **SECRETS) as server:
            ana = server.tenant().client("ana")
            qdrant.kill()
            assert ana.remember(content="I own a dog.")["indexed"] is False
            qdrant.start()
            with Process("worker", ready="The worker is running", **settings) as worker:
                eventually(lambda: ana.get_status()["pending"] == 0)
                assert worker.stop() == 0
            assert ana.texts("pets") == ["I own a dog."]


def test_kill_9_during_writes_loses_nothing_acknowledged(set_up):
    options = set_up()
    if "postgres" in options:
        options["database_url"] = options.pop("postgres").serving_url
    with Serving(**options, **SECRETS) as server:
        ana = server.tenant().client("ana")
        doomed = ana.remember(content="Deleted just before the crash.")
        acknowledged, enough = {}, threading.Event()

        def write(lane):
            for number in range(10_000):
                try:
                    word = f"word{lane}x{number}"
                    acknowledged[word] = ana.say(f"Remember {word}.", conversation_id=str(lane))["memory_ids"][0]
                except httpx.TransportError:
                    return
                if len(acknowledged) >= 40:
                    enough.set()

        with ThreadPoolExecutor(4) as pool:
            lanes = [pool.submit(write, lane) for lane in range(4)]
            assert enough.wait(60)
            ana.delete_memory(memory_ids=[doomed["id"]])
            server.kill()
            for lane in lanes:
                lane.result()
        server.start()
        if "database_url" in options:
            # The dead process's leases would run out in half a minute.
            sql(options["database_url"], "UPDATE outbox SET run_at = 0")
        eventually(lambda: ana.get_status()["pending"] == 0)
        for word, memory_id in acknowledged.items():
            found = ana.search_memory(query=word)
            assert (found["degraded"], found["hits"][0]["id"]) == (False, memory_id)
        assert doomed["content"] not in ana.texts(doomed["content"])
