"""Requests that are sent by hand, so that a test decides when each part goes."""

import http.client
import json
import socket
from contextlib import contextmanager


@contextmanager
def connected(server):
    with socket.socket() as sock:
        # Small, so that a reply which is not read soon backs up.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        sock.settimeout(60)
        sock.connect(("127.0.0.1", server.port))
        yield sock


@contextmanager
def begun(client, method, path, length=0, **headers):
    """A request below the client's tenant. With a `length`, the server has asked for its body and waits for it."""
    headers = client.headers | {"Content-Length": length} | ({"Expect": "100-continue"} if length else {}) | headers
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with connected(client.site) as sock:
        sock.sendall(f"{method} /v1/tenants/{client.tenant_id}{path} HTTP/1.1\r\nHost: here\r\n{head}\r\n".encode())
        assert not length or sock.recv(25) == b"HTTP/1.1 100 Continue\r\n\r\n"
        yield sock


@contextmanager
def reply_on(sock):
    with http.client.HTTPResponse(sock) as reply:
        reply.begin()
        yield reply


def outcome_on(sock):
    """The status, and the code of a refusal."""
    with reply_on(sock) as reply:
        return reply.status, json.loads(reply.read()).get("code")


def all_until_closed(sock):
    received = b""
    try:
        while part := sock.recv(1 << 20):
            received += part
    except ConnectionResetError:
        pass
    return received
