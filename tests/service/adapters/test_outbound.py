"""The guard on callers' URLs. Names are answered by the test, and only loopback is ever connected to."""

import ssl

import pytest

from service.adapters.outbound import NotReached, Outbound
from tests.harness.hosted import Authority
from tests.harness.receiver import Receiver
from tests.harness.waiting import free_port

pytestmark = pytest.mark.anyio


def answering(*addresses):
    async def resolver(host, port):
        return list(addresses)

    return resolver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://hooks.test/", "not https"),
        ("ftp://hooks.test/", "not a URL"),
        ("https:///path", "not a URL"),
        ("https://hooks.test:99999/", "not a URL"),
        ("https://hooks.test/\n", "not a URL"),
        ("https://me:secret@hooks.test/", "password"),
        *((f"https://{host}/", "not a public") for host in ("127.0.0.1", "10.0.0.1", "100.64.0.1", "224.0.0.1")),
        *((f"https://[{host}]/", "not a public") for host in ("::1", "fd00::1", "fec0::1", "::ffff:127.0.0.1")),
        *((f"https://[{host}]/", "not a public") for host in ("64:ff9b::7f00:1", "2002:7f00:1::", "::7f00:1")),
    ],
)
def test_a_url_that_can_never_be_allowed_is_refused_without_asking_anyone(url, reason):
    with pytest.raises(NotReached, match=reason):
        Outbound("", None).check(url)


async def test_a_name_that_leads_to_a_private_address_is_not_connected_to(receiver):
    with pytest.raises(NotReached, match="not a public"):
        await Outbound("other.test", answering("127.0.0.1")).request("GET", f"https://hooks.test:{receiver.port}/")
    with pytest.raises(NotReached, match="no address"):
        await Outbound("", answering()).request("GET", "https://hooks.test/")
    assert receiver.received == []


async def test_an_exempt_host_is_reached_by_its_name_but_not_followed_elsewhere_or_read_without_end(receiver):
    outbound, url = Outbound(" Hooks.test ,", answering("127.0.0.2", "127.0.0.1")), f"http://hooks.test:{receiver.port}"
    receiver.answer = lambda request: (307, {"Location": "/elsewhere"}, b"moved")
    assert (await outbound.request("POST", f"{url}/in?a=1", content=b"hello"))[::2] == (307, b"moved")
    ((path, headers, body),) = receiver.received
    assert (path, headers["host"], body) == ("/in?a=1", f"hooks.test:{receiver.port}", b"hello")
    receiver.answer = lambda request: (200, {}, b"x" * 100_000)
    assert (await outbound.request("GET", url))[::2] == (200, None)
    with pytest.raises(NotReached, match="connection failed"):
        await outbound.request("GET", f"http://hooks.test:{free_port()}/")


async def test_the_certificate_must_be_for_the_name_in_the_url(tmp_path, monkeypatch):
    Authority(tmp_path / "authority.pem").issue("hooks.test", tmp_path / "server.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem")
    outbound = Outbound("hooks.test,other.test", answering("127.0.0.1"))
    with Receiver(tls) as receiver:
        assert (await outbound.request("GET", f"https://hooks.test:{receiver.port}/")).status == 204
        with pytest.raises(NotReached, match="not trusted"):
            await outbound.request("GET", f"https://other.test:{receiver.port}/")
