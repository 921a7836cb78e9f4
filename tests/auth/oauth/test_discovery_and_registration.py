import re

import pytest

from tests.auth.oauth.app import CALLBACK, App, error_of
from tests.harness.clients import Rest

RESOURCE = "/.well-known/oauth-protected-resource/v1/tenants/{}/mcp"
SERVER = "/.well-known/oauth-authorization-server/v1/tenants/{}"


def test_the_challenge_leads_to_the_tenants_own_server(server, tenant, app):
    challenge = Rest(server, tenant.id, None).request("POST", "/mcp", json={}).headers["www-authenticate"]
    where = server.url + RESOURCE.format(tenant.id)
    assert challenge == f'Bearer resource_metadata="{where}", scope="read write delete"'
    resource = server.http.get(where).json()
    assert (resource["resource"], resource["authorization_servers"]) == (f"{app.issuer}/mcp", [app.issuer])
    document = server.http.get(server.url + SERVER.format(tenant.id)).json()
    assert (document["issuer"], document["code_challenge_methods_supported"]) == (app.issuer, ["S256"])


def test_a_stranger_cannot_tell_which_tenants_exist_and_leaves_nothing_stored(server, tenant):
    suspended, turned_off = server.tenant(), server.tenant(settings={"oauth": False})
    suspended.operator.update_tenant(state="suspended")

    def all_that_is_seen(tenant_id):
        app, code = App(server, tenant_id), f"mhg_{'0' * 24}_0_{'0' * 64}"
        replies = [server.http.get(server.url + path.format(tenant_id)) for path in (RESOURCE, SERVER)]
        replies += [Rest(server, tenant_id, "mh_wrong").request("POST", "/mcp", json={}), app.register()]
        replies += [app.ask(), app.answer(app.ask(), "mh_wrong"), app.redeem(code), app.post("revoke", token=code)]
        seen = [
            f"{one.status_code} {sorted(one.headers)} {one.headers.get('www-authenticate')} {one.text}"
            for one in replies
        ]
        return [re.sub(rf"{tenant_id}|mhc_[\w.-]+|[\w-]{{43}}", "", text) for text in seen]

    unknown = all_that_is_seen("no-such-tenant")
    assert [all_that_is_seen(one.id) for one in (tenant, suspended, turned_off)] == [unknown] * 3
    assert server.tables_holding("mhc_", tenant.id) == server.tables_holding("Notebook", tenant.id) == set()


def test_it_is_served_only_over_https_or_on_loopback(server, start_server):
    for host, status in (("localhost:8420", 200), ("[::1]", 200), ("memory.test", 404), ("localhost:x", 400)):
        for path in (RESOURCE, SERVER):
            assert server.http.get(server.url + path.format("acme"), headers={"Host": host}).status_code == status
    page = server.http.get(f"{server.url}/v1/tenants/acme/oauth/authorize", headers={"Host": "memory.test"})
    assert "MEMHOLD_PUBLIC_URL" in page.text
    public = start_server(public_url="https://Memory.test:443/")
    document = public.http.get(public.url + SERVER.format("acme"), headers={"Host": "other.test"}).json()
    assert document["token_endpoint"] == "https://memory.test/v1/tenants/acme/oauth/token"


def test_a_web_page_may_call_all_but_the_consent_page(server, tenant, app):
    origin = {"Origin": "https://app.test"}
    calls = [("GET", server.url + path.format(tenant.id)) for path in (RESOURCE, SERVER)]
    for method, url in calls + [("POST", f"{app.issuer}/oauth/{name}") for name in ("register", "token", "revoke")]:
        asked = server.http.options(url, headers=origin | {"Access-Control-Request-Method": method})
        assert asked.is_success
        for reply in (asked, server.http.request(method, url, headers=origin)):
            assert reply.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    ("change", "error"),
    [
        *(
            ({"redirect_uris": [uri]}, "invalid_redirect_uri")
            for uri in ("http://app.test/", "javascript:alert(1)", "https://a.test\\@b.test/", "https://аpp.test/")
        ),
        (
            {"redirect_uris": [f"{CALLBACK}#a", "http://localhost.app.test/", "https://me@a.test"]},
            "invalid_redirect_uri",
        ),
        ({"redirect_uris": [f"{CALLBACK}{number}" for number in range(11)]}, "invalid_redirect_uri"),
        ({"redirect_uris": [CALLBACK + "a" * 1500]}, "invalid_redirect_uri"),
        ({"redirect_uris": None}, "invalid_client_metadata"),
        ({"grant_types": ["client_credentials"]}, "invalid_client_metadata"),
        ({"response_types": ["token"]}, "invalid_client_metadata"),
        ({"token_endpoint_auth_method": "private_key_jwt"}, "invalid_client_metadata"),
        ({"logo_uri": "a" * 20_000}, "invalid_request"),
    ],
)
def test_an_unfit_registration_is_refused(app, change, error):
    assert error_of(app.register(**change)) == error


def test_a_registration_says_what_it_kept_and_is_good_only_as_it_was_given(server, tenant, app):
    reply = app.register(redirect_uris=["editor://callback", CALLBACK], client_name=None, logo_uri="https://a.test/")
    assert (reply.status_code, reply.json()["redirect_uris"]) == (201, [CALLBACK])
    assert error_of(server.http.post(f"{app.issuer}/oauth/register", content=b"{")) == "invalid_client_metadata"
    mixed = f"{reply.json()['client_id'].partition('.')[0]}.{app.id.partition('.')[2]}"
    for client_id in (mixed, App(server, server.tenant().id).id, "é", None):
        assert "not registered here" in app.ask(client_id=client_id).text


def test_a_client_that_was_given_a_secret_must_show_it(server, tenant, ana):
    app, twin = (App(server, tenant.id, token_endpoint_auth_method=None) for _ in range(2))
    secret, code = app.registered["client_secret"], app.code(ana.key)
    for wrong in (None, twin.registered["client_secret"]):
        reply = app.redeem(code, client_secret=wrong)
        assert (reply.status_code, error_of(reply)) == (401, "invalid_client")
    tokens = app.redeem(code, client_secret=secret).json()
    assert app.gets_in(app.refresh(tokens, client_id=None, auth=(app.id, secret)).json())
