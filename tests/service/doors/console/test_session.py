import base64
import logging
import re

import pytest

from service.adapters.logs import JsonFormatter
from tests.service.doors.console.sessions import Session, cookies_set, csrf_of, sent_to_sign_in

COOKIE = "memhold_session"


def test_the_cookie_is_confined_and_does_not_show_the_key(server, ana):
    cookie = cookies_set(Session(server).sign_in(f" {ana.key}\n"))[COOKIE]
    assert (cookie["httponly"], cookie["samesite"].lower(), cookie["path"]) == (True, "strict", "/console")
    assert not cookie["secure"]
    assert ana.key.encode() not in base64.urlsafe_b64decode(cookie.value + "=" * (-len(cookie.value) % 4))


def test_over_https_the_cookie_is_secure_and_so_is_the_address_to_copy(server, start_server, ana):
    public = start_server(public_url="https://memory.example")
    proxied = Session(server, headers={"X-Forwarded-Proto": "https"})
    for session, key, address in (
        (proxied, ana.key, server.url.replace("http:", "https:")),
        (Session(public), public.tenant().client().key, "https://memory.example"),
    ):
        assert cookies_set(session.sign_in(key))[COOKIE]["secure"]
        assert f"{address}/v1/tenants/" in session.get("/connect").text


def test_the_cookie_opens_nothing_but_the_console(server, ana):
    sealed = Session(server, ana.key).cookies[COOKIE]
    for headers in ({"Cookie": f"{COOKIE}={sealed}"}, {"Authorization": f"Bearer {sealed}"}):
        assert server.http.get(f"{ana.base}/memories", headers=headers).status_code == 401
        assert server.http.post(f"{ana.base}/mcp", headers=headers, json={}).status_code == 401
    assert sent_to_sign_in(Session(server, headers=ana.headers).get("/notes"))


def test_a_session_needs_only_the_secret_key_to_outlive_its_process(start_server):
    server = start_server()
    session = Session(server, server.tenant().client("ana").key)
    assert session.get("/notes").status_code == 200
    server.restart()
    assert session.get("/notes").status_code == 200
    server.restart(secret_key="another-secret-key-0123456789")
    assert sent_to_sign_in(session.get("/notes"))


@pytest.mark.parametrize("end", ["revoked", "expired", "timed out", "altered", "garbled", "swapped"])
def test_a_session_ends(server, clock, tenant, end):
    client = tenant.client("ana", expires_at=clock.ago(hours=-1) if end == "expired" else None)
    session = Session(server, client.key)
    sealed = session.cookies[COOKIE]
    assert session.get("/notes").status_code == 200
    match end:
        case "revoked":
            tenant.operator.revoke_key(id=client.key_id)
        case "expired" | "timed out":
            clock.advance(hours=1 if end == "expired" else 12, seconds=1)
        case "altered":
            session.cookies[COOKIE] = sealed[:60] + sealed[60:70][::-1] + sealed[70:]
        case "garbled":
            session.cookies[COOKIE] = "%ff%00"
        case "swapped":
            session.cookies[COOKIE] = cookies_set(session.get("/sign-in"))["memhold_sign_in"].value
    assert sent_to_sign_in(session.get("/notes"))
    assert COOKIE not in session.cookies
    assert "Your session has ended" in session.get("/sign-in").text


def test_a_suspended_tenant_is_told_so_and_can_sign_out(server, tenant, ana):
    session = Session(server, ana.key)
    tenant.operator.update_tenant(state="suspended")
    for refusal in (session.get("/notes"), Session(server).sign_in(ana.key)):
        assert (refusal.status_code, "suspended" in refusal.text) == (403, True)
    assert sent_to_sign_in(session.post("/sign-out"))
    assert COOKIE not in session.cookies


def test_a_token_signs_in_with_its_own_narrow_rights(server, backend):
    token = backend.create_token(user_id="ana", scopes=["read"], ttl_seconds=60)["access_token"]
    session = Session(server, token)
    assert [session.get("/notes", user=user).status_code for user in ("ana", "ben")] == [200, 403]


@pytest.mark.parametrize(("key", "status", "said"), [("mh_wrong", 401, "not valid"), ("k" * 3000, 400, "too long")])
def test_a_bad_key_is_explained_and_not_repeated(server, key, status, said):
    session = Session(server)
    refusal = session.sign_in(key)
    assert (refusal.status_code, said in refusal.text, key in refusal.text) == (status, True, False)
    assert COOKIE not in session.cookies


def test_signing_in_and_out_cannot_be_forged(server, ana):
    visitor, theirs = Session(server), csrf_of(Session(server).get("/sign-in"))
    assert visitor.post("/sign-in", {"key": ana.key, "csrf": ""}).status_code == 403
    assert visitor.post("/sign-in", {"key": ana.key, "csrf": theirs}).status_code == 403
    assert Session(server, headers={"Sec-Fetch-Site": "same-site"}).sign_in(ana.key).status_code == 403
    assert COOKIE not in visitor.cookies

    session = Session(server, ana.key)
    assert session.post("/sign-out", {"csrf": theirs}).status_code == 403
    assert not session.get("/sign-out").is_success
    assert session.get("/notes").status_code == 200


def test_a_failure_shows_a_page_and_logs_no_content(server, ana, caplog, monkeypatch):
    def fail(shares):
        raise ValueError(shares)

    private = "zanzibar"
    ana.remember(content=private)
    monkeypatch.setattr("service.doors.console.pages.search.draw_signals", fail)
    with caplog.at_level(logging.INFO, "service"):
        session = Session(server, ana.key, {"X-Request-Id": "r-17"})
        failure = session.post("/search", {"query": private})
    logged = "\n".join(JsonFormatter().format(record) for record in caplog.records)
    assert (failure.status_code, "request r-17" in failure.text, "ValueError" in logged) == (500, True, True)
    assert not [
        secret
        for secret in (private, ana.key, session.csrf)
        if secret in logged + failure.text.replace(session.csrf, "")
    ]


@pytest.mark.parametrize("whose", ["a user's", "the operator's"])
def test_signing_out_ends_every_copy_of_that_cookie_and_no_other(server, clock, ana, whose):
    key = ana.key if whose == "a user's" else server.operator_key
    session, other, copy = Session(server, key), Session(server, key), Session(server)
    stolen = dict(session.cookies)
    assert sent_to_sign_in(session.post("/sign-out"))
    assert not sent_to_sign_in(other.get(""))
    clock.advance(hours=11)
    other.post("/sign-out")
    copy.cookies = stolen
    assert sent_to_sign_in(copy.get(""))


def test_signing_out_reaches_other_replicas(postgres, qdrant_url, start_server):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    one, two = start_server(**options), start_server(**options)
    session, copy = Session(one, one.tenant().client("ana").key), Session(two)
    copy.cookies = dict(session.cookies)
    assert copy.get("/notes").status_code == 200
    session.post("/sign-out")
    assert sent_to_sign_in(copy.get("/notes"))


@pytest.mark.parametrize(
    "back", ["//elsewhere.test/console/keys", "https://elsewhere.test", "/console/../v1", "/console/a\nb"]
)
def test_a_way_back_never_leaves_the_console(server, ana, back):
    session, note = Session(server), ana.remember(content="One.")
    form = {"key": ana.key, "csrf": csrf_of(session.get("/sign-in"))}
    assert session.post("/sign-in", form, back=back).headers["location"] == "/console"
    archived = Session(server, ana.key).post("/memory/archive", id=note["id"], back=back)
    assert archived.headers["location"] == f"/console/memory?id={note['id']}"


def test_a_question_in_an_address_opens_only_for_the_key_that_asked(server, tenant, ana):
    asking = Session(server, ana.key)
    sealed = re.search(r'data-address="[^"]*q=([^"]+)', asking.post("/search", {"query": "narwhals"}).text)[1]
    assert "narwhals" in asking.get("/search", q=sealed).text
    assert "narwhals" not in Session(server, tenant.client("ana").key).get("/search", q=sealed).text
