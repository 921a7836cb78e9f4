import json
import socket

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.adapters.vectors.index import Batch
from tests.harness.backends import sql
from tests.harness.processes import SECRETS, Serving, memhold
from tests.harness.waiting import eventually, free_port, listening


def samples(text):
    return {
        (one.name, *one.labels.values()): one.value
        for family in text_string_to_metric_families(text)
        for one in family.samples
    }


@pytest.mark.slow
def test_a_server_is_watched_through_metrics_and_logs_and_finishes_its_requests_on_sigterm(tmp_path):
    metrics_port = free_port()
    with Serving("--metrics-port", metrics_port, data_dir=tmp_path, **SECRETS) as server:
        ana = server.tenant(id="acme").client("ana")
        assert (
            ana.with_headers(X_Request_Id="r-1").send("remember", content="zanzibar").headers["x-request-id"] == "r-1"
        )
        ana.send("get_memory", id="zanzibar")

        open_to_all = server.http.get(f"http://127.0.0.1:{metrics_port}/metrics").text
        found = samples(open_to_all)
        assert found["memhold_requests_total", "rest", "remember", "ok"] == 1
        assert found["memhold_requests_total", "rest", "get_memory", "not_found"] == 1
        assert found["memhold_request_seconds_count", "remember"] == found["memhold_database_up",] == 1
        assert "acme" not in open_to_all
        callers = ({}, ana.headers, server.operator().headers)
        assert [server.http.get(f"{server.url}/metrics", headers=one).status_code for one in callers] == [401, 403, 200]

        port, body = int(server.url.rpartition(":")[2]), b'{"content": "Sent as the server stops."}'
        with socket.create_connection(("127.0.0.1", port)) as slow:
            head = f"POST /v1/tenants/acme/memories HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ana.key}\r\n"
            slow.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
            assert slow.recv(1000).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            eventually(lambda: not listening(port))
            slow.sendall(body)
            assert slow.recv(1000).startswith(b"HTTP/1.1 200")
        assert server.process.wait(60) == 0

        lines = [json.loads(line) for line in server.output.splitlines() if line.startswith('{"time"')]
        (line,) = [one for one in lines if one.get("request_id") == "r-1"]
        assert (line["message"], line["tenant"], line["credential_id"], line["outcome"]) == (
            "remember",
            "acme",
            ana.key_id,
            "ok",
        )
        assert "zanzibar" not in server.output
        assert ana.key not in server.output


@pytest.mark.slow
def test_doctor_finds_and_mends_a_difference_beside_a_running_server(start_server):
    server = start_server()
    (server.settings.data_dir / "server.url").write_text(server.url)
    tenant = server.tenant(id="acme")
    ana = tenant.client("ana")
    ana.say("One.", "Two.")
    server.catch_up()
    ((collection, keys),) = server.points("acme").items()
    server.run(server.runtime.index.apply(collection, Batch(delete=keys[:1])))

    found = memhold("doctor", "--repair", data_dir=server.settings.data_dir, **SECRETS)
    assert (found.returncode, "1 points missing, 0 stray" in found.stdout) == (1, True), found.stdout + found.stderr
    server.catch_up()
    assert tenant.operator.check_index() == {"chunks": 2, "points": 2, "problem": None} | dict.fromkeys(
        ("missing", "stray", "pending", "failed"), 0
    )


def test_doctor_checks_every_dependency_whichever_fails(postgres, qdrant_url, redis, start_server):
    server = start_server(postgres=postgres.new_database(), qdrant_url=qdrant_url)
    server.tenant(id="acme").client("ana").say("One.", "Two.")
    settings = {"database_url": server.postgres.serving_url, "qdrant_url": qdrant_url}
    healthy = memhold("doctor", **settings, redis_url=redis.url)
    assert (healthy.returncode, "tenant acme: 2 chunks, 2 points" in healthy.stdout) == (0, True), healthy.stdout

    sql(server.postgres.superuser_url, "DELETE FROM memories")
    broken = memhold("doctor", **settings, redis_url=f"redis://127.0.0.1:{free_port()}")
    assert broken.returncode == 1
    assert [line.split(":")[0] for line in broken.stdout.splitlines() if line.startswith("FAILED")] == [
        "FAILED  rate limits",
        "FAILED  tenant acme",
    ]
    assert "2 stray" in broken.stdout
