import json
import time
from contextlib import ExitStack, suppress

import pytest

from tests.harness.clients import refused, result_of
from tests.harness.server import Server
from tests.harness.sockets import all_until_closed, begun, connected, outcome_on, reply_on
from tests.harness.waiting import eventually

SECONDS = 0.4


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    server = Server(data_dir=tmp_path_factory.mktemp("data"), client_timeout_seconds=SECONDS).start()
    yield server
    server.stop()


def drip_until_closed(sock, data):
    """Real time passes here: the time-outs are the event loop's."""
    with pytest.raises(ConnectionError):
        for _ in range(600):
            sock.sendall(data)
            time.sleep(SECONDS / 8)


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nHost: he"])
def test_a_connection_that_sends_no_whole_head_is_closed(impatient, sent):
    with connected(impatient) as sock:
        sock.sendall(sent)
        assert all_until_closed(sock) == b""


@pytest.mark.parametrize(
    ("opening", "drop"),
    [
        (b"GET /healthz HTTP/1.1\r\nX: ", b"x"),
        (b"GET /healthz HTTP/1.1\r\n\r\n", b"\r\n"),
        (b"POST /v1/tenants HTTP/1.1\r\nContent-Length: 9999\r\n\r\n", b" "),
    ],
    ids=["headers", "blank lines", "a refused body"],
)
def test_dripping_keeps_no_connection_open(impatient, opening, drop):
    with connected(impatient) as sock:
        sock.sendall(opening)
        drip_until_closed(sock, drop)


def test_an_idle_connection_is_kept_for_its_next_request(impatient):
    with connected(impatient) as sock:
        for pause in (2 * SECONDS, 0):
            sock.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
            assert outcome_on(sock)[0] == 200
            time.sleep(pause)


@pytest.mark.parametrize("path", ["/memories", "/documents", "/import", "/mcp"])
def test_a_body_that_stops_gets_408(impatient, path):
    with begun(impatient.tenant().client("ana"), "POST", path, 100) as sock:
        sock.sendall(b'{"con')
        assert outcome_on(sock) == (408, "body_timeout")
        assert all_until_closed(sock) == b""


def test_a_body_may_be_slow_but_not_drip(impatient):
    ana = impatient.tenant().client("ana")
    with begun(ana, "POST", "/memories", 9999) as sock:
        drip_until_closed(sock, b" ")
    with begun(ana, "POST", "/memories", 16_016) as sock:
        for part in [b" " * 1000] * 16 + [b'{"content": "a"}']:
            sock.sendall(part)
            time.sleep(SECONDS / 8)
        assert outcome_on(sock) == (200, None)


def test_a_client_that_stops_reading_is_dropped(impatient):
    with connected(impatient) as sock:
        sock.sendall(b"GET /openapi.yaml HTTP/1.1\r\n\r\n" * 30)
        with reply_on(sock) as reply:
            assert reply.status == 200
        port = sock.getsockname()[1]
        eventually(lambda: all(one.client[1] != port for one in list(impatient._uvicorn.server_state.connections)))


def test_headers_and_pipelines_have_a_limit(server):
    with connected(server) as sock:
        sock.sendall(b"GET /healthz HTTP/1.1\r\nX: ".ljust(128 * 1024 + 1, b"x"))
        assert outcome_on(sock) == (431, "headers_too_large")
    with connected(server) as sock:
        sock.sendall(b"GET /healthz HTTP/1.1\r\n\r\n" * 100)
        assert all_until_closed(sock).count(b"200 OK") < 100


def test_a_tenants_unfinished_bodies_are_few_and_hold_up_no_other(start_server):
    server = start_server(client_timeout_seconds=2)
    ana, other = server.tenant().client("ana"), server.tenant().client("ana")
    # Nothing drips while it is served, so it must be quick: a read, and not the server's first.
    body = b'{"query": "a"}'.rjust(300_000)
    other.search_memory(query="a")
    with ExitStack() as stack:
        held = [stack.enter_context(begun(ana, "POST", "/memories", 10**6)) for _ in range(17)]
        for sock in held:
            sock.sendall(b" " * 270_000)
        assert other.request("POST", "/search", content=body).status_code == 200
        for _ in range(6):
            time.sleep(0.5)
            for sock in held:
                with suppress(ConnectionError):
                    sock.sendall(b" " * 1000)
        assert sorted(outcome_on(sock)[0] for sock in held) == [408] * 16 + [429]
    assert ana.request("POST", "/search", content=body).status_code == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_of_too_many_values_is_refused_at_every_door(server, ana, encoding):
    body = ('{"a": [' + "{}," * 260_000 + "{}]}").encode(encoding)
    headers = {"Authorization": f"Token {ana.key}"}
    for reply in (
        ana.request("POST", "/search", content=body),
        ana.request("POST", "/mcp", content=body),
        server.http.post(f"{server.url}/mem0/v3/memories/add/", content=body, headers=headers),
    ):
        assert (reply.status_code, "500000 JSON keys and values" in reply.text) == (413, True)


def test_long_texts_of_a_large_upload_arrive_as_they_were_sent(start_server):
    ana = start_server(max_body_bytes=1000, max_metadata_bytes=100).tenant().client("ana")
    text = 'He said "olá" \\ 😀 and "text": "left".\n\n' * 40
    files = [{"path": "a.txt", "text": text}, {"path": "b.txt", "text": text + "\ud800\x00", "data": None}]
    for source, door in (("rest", ana), ("mcp", ana.mcp)):
        door.index_now(source=source, documents=files if door is ana else files[:1])
        assert ana.get_document(source=source, path="a.txt")["content"] == text
    assert ana.get_document(source="rest", path="b.txt")["content"] == text + "\ufffd\ufffd"
    with refused("limit_exceeded", "`metadata`"):
        ana.index_now(source="s", documents=[files[0] | {"metadata": {"text": text}}])
    with refused("body_too_large"):
        ana.mcp.remember(content="a", metadata={"text": text})
    with refused("body_too_large"):
        ana.index_now(source="s", documents=[{"path": "a.txt", "data": text}])
    with refused("invalid_request", "bad escape"):
        broken = json.dumps({"source": "s", "documents": files}).replace("He said", "\\x")
        result_of(ana.request("POST", "/documents", content=broken))
