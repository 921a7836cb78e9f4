"""Clients whose id is a URL. Names are answered by the test, and only its own loopback server is connected to."""

import json
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.adapters.embedding.local import load_model
from service.doors.oauth.client_documents import STRANGERS_AT_ONCE
from service.settings import Settings
from tests.auth.oauth.app import CALLBACK, App, sent_back
from tests.harness.hosted import Authority
from tests.harness.receiver import Receiver
from tests.harness.server import Server
from tests.harness.waiting import eventually


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    Authority(folder / "authority.pem").issue("app.test", folder / "server.pem")
    # On a new machine the model is downloaded, which needs the real authorities.
    load_model(Settings())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
        yield folder


@pytest.fixture(scope="module")
def server(certificates, tmp_path_factory):
    async def loopback(host, port):
        return ["127.0.0.1"]

    running = Server(data_dir=tmp_path_factory.mktemp("data"), outbound_hosts="app.test").start()
    running.runtime.services.outbound.resolver = loopback
    yield running
    running.stop()


@pytest.fixture
def site(certificates):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificates / "server.pem")
    with Receiver(tls) as receiver:
        receiver.host = f"app.test:{receiver.port}"
        yield receiver


@pytest.fixture
def app(server, tenant, site):
    server.clock.advance(minutes=1)
    return App(server, tenant.id, f"https://{site.host}/client.json")


def document(app, **changes):
    return json.dumps({"client_id": app.id, "client_name": "Notebook", "redirect_uris": [CALLBACK]} | changes).encode()


def test_a_client_connects_by_its_document_which_is_kept_briefly(clock, site, app, ana):
    methods = {"token_endpoint_auth_method": "private_key_jwt", "token_endpoint_auth_methods_supported": ["none"]}
    site.answer = lambda _: (200, {}, document(app, **methods))
    assert f"published by <strong>{site.host}</strong>" in app.ask().text
    assert app.ask(redirect_uri="https://other.test/").status_code == 400
    assert app.gets_in(app.refresh(app.connect(ana.key)).json())
    assert len(site.received) == 1
    clock.advance(minutes=1)
    site.answer = lambda _: (200, {"Cache-Control": "no-store"}, document(app))
    page = app.ask(redirect_uri=None)
    site.answer = lambda _: (200, {}, document(app, redirect_uris=["https://other.test/"]))
    assert app.answer(page, ana.key).status_code == 400


def test_an_unfit_document_is_refused(site, app):
    for status, body, reason in (
        (200, document(app, client_id=f"{app.id}?"), "own URL"),
        (200, document(app, token_endpoint_auth_method="private_key_jwt"), "authentication method"),
        (200, document(app, client_secret="shh"), "hold no secret"),
        (200, b"<html>", "JSON object"),
        (200, document(app, padding="a" * 100_000), "could not be fetched"),
        (302, document(app), "could not be fetched"),
    ):
        site.answer = lambda _, answer=(status, {"Location": "/moved"}, body): answer
        page = app.ask()
        assert (page.status_code, reason in page.text) == (400, True), reason
    assert {request.path for request in site.received} == {"/client.json"}


def test_an_unfit_or_private_url_is_not_fetched(site, app):
    urls = [
        f"http://{site.host}/client.json",
        f"https://{site.host}/",
        f"https://{site.host}/a/%2e%2e/b",
        f"{app.id}#a",
    ]
    urls += [f"https://{host}:{site.port}/client.json" for host in ("127.0.0.1", "private.test")]
    assert {app.ask(client_id=url).status_code for url in urls} == {400}
    assert site.received == []


def test_strangers_slow_documents_keep_nobody_out(site, app, ana):
    released = threading.Event()

    def answer(request):
        if "slow" in request.path:
            released.wait()
        return 200, {}, document(app)

    site.answer = answer
    with ThreadPoolExecutor(STRANGERS_AT_ONCE) as pool:
        try:
            for number in range(STRANGERS_AT_ONCE):
                pool.submit(app.ask, client_id=f"https://{site.host}/slow{number}")
            eventually(lambda: len(site.received) == STRANGERS_AT_ONCE)
            page, elsewhere = app.ask(), app.ask(redirect_uri="https://other.test/")
            assert ("Nobody has checked" in page.text, len(site.received)) == (True, STRANGERS_AT_ONCE)
            assert app.answer(elsewhere, ana.key).status_code == 400
            assert app.redeem(sent_back(app.answer(page, ana.key))["code"]).is_success
        finally:
            released.set()
