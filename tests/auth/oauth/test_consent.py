import pytest

from tests.auth.oauth.app import CALLBACK, App, sent_back

LOCAL = "http://127.0.0.1/callback?app=1"


def test_the_page_names_the_app_and_where_access_goes_and_cannot_be_framed(server, tenant):
    page = App(server, tenant.id, client_name="<b>Note\u202e\0book</b>").ask(scope="read")
    assert "<bdi>&lt;b&gt;Note book&lt;/b&gt;</bdi>" in page.text
    assert "<strong>app.test</strong>" in page.text and "Nobody has checked its name" in page.text
    assert 'value="read"' in page.text and 'value="write"' not in page.text
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert (page.headers["x-frame-options"], page.headers["cache-control"]) == ("DENY", "no-store")
    assert "access-control-allow-origin" not in page.headers


def test_either_answer_goes_back_with_the_state_and_the_issuer(tenant, app, ana):
    both = {"state": "a b&c", "iss": app.issuer}
    assert sent_back(app.answer(app.ask(), ana.key, decision="deny")) == both | {"error": "access_denied"}
    assert tenant.operator.list_grants()["grants"] == []
    allowed = app.answer(app.ask(redirect_uri=None, resource=None), ana.key)
    assert allowed.headers["location"].startswith(f"{CALLBACK}?code=")
    assert sent_back(allowed).items() > both.items()


def test_an_answer_from_another_page_is_refused(server, tenant, app, ana):
    page = app.ask()
    replies = [app.answer(page, ana.key, csrf="guess")]
    replies += [app.answer(page, ana.key, headers={"Sec-Fetch-Site": site}) for site in ("cross-site", "same-site")]
    server.http.cookies.clear()
    replies += [app.answer(page, ana.key)]
    assert [(reply.status_code, "csrf_failed" in reply.text) for reply in replies] == [(403, True)] * 4
    assert tenant.operator.list_grants()["grants"] == []


def test_only_a_live_key_that_is_bound_to_a_user_can_consent(server, tenant, app, ana):
    revoked, page = tenant.client("ana"), app.ask()
    tenant.operator.revoke_key(id=revoked.key_id)
    tokens = [ana.create_token(scopes=["read"])["access_token"], app.connect(ana.key)["access_token"]]
    cases = [(key, "not valid here") for key in ("mh_wrong", revoked.key, server.tenant().client("ana").key)]
    cases += [(key, "bound to one user") for key in (tenant.admin().key, server.operator_key, *tokens)]
    for key, reason in cases:
        reply = app.answer(page, key)
        assert (reply.status_code, reason in reply.text, key in reply.text) == (403, True, False)
    assert "Tick at least one" in app.answer(page, tenant.client("ana", ["read"]).key, ["write"]).text
    tenant.operator.update_tenant(settings={"oauth": False})
    assert "does not let apps connect" in app.answer(page, ana.key).text
    assert len(tenant.operator.list_grants()["grants"]) == 1
    server.catch_up(0)
    outcomes = {one["outcome"] for one in tenant.operator.get_audit_log(action="create_grant")["events"]}
    assert outcomes == {"ok", "unauthorized", "key_required", "invalid_request", "oauth_off"}


def test_the_redirect_uri_must_be_exact_but_for_a_loopback_port(server, tenant, ana):
    app = App(server, tenant.id, redirect_uris=[CALLBACK, LOCAL])
    near = [f"{CALLBACK}{end}" for end in ("/", "?a=1", "#a", "/../callback", "\n")]
    near += [CALLBACK.replace("app.test", host) for host in ("APP.test", "app.test:444", "app.test.other.test")]
    hosts = ("localhost", "127.0.0.1:1@other.test", "127.0.0.1:99999", "127.0.0.1:80.other.test")
    for uri in (None, *near, *(LOCAL.replace("127.0.0.1", host) for host in hosts)):
        reply = app.ask(redirect_uri=uri)
        assert (reply.status_code, "Back to" in reply.text, "<form" in reply.text) == (400, False, False), uri
    page = app.ask(redirect_uri="http://127.0.0.1:5123/callback?app=1")
    assert "a program on this computer" in page.text
    assert app.answer(page, ana.key).headers["location"].startswith("http://127.0.0.1:5123/callback?app=1&code=")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"scope": "admin"}, "invalid_scope"),
        ({"resource": "https://other.test/mcp"}, "invalid_target"),
        ({"resource": "http://\0"}, "invalid_target"),
    ],
)
def test_a_bad_request_goes_back_to_a_site_only_by_a_click(server, tenant, change, error):
    app = App(server, tenant.id, redirect_uris=[CALLBACK, LOCAL])
    page = app.ask(**change)
    assert (page.status_code, f'href="{CALLBACK}?error={error}&amp;' in page.text) == (400, True)
    result = sent_back(app.ask(redirect_uri=LOCAL, **change))
    assert (result["error"], result["state"], result["iss"]) == (error, "a b&c", app.issuer)
