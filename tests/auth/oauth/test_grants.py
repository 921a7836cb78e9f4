"""What a grant reaches, and every way in which it ends."""

import json
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from auth.oauth import grants
from tests.auth.oauth.app import CALLBACK, App, error_of
from tests.harness.clients import Rest, refused
from tests.harness.processes import memhold
from tests.harness.sockets import begun, outcome_on


def listed(tenant, **filters):
    return tenant.operator.list_grants(**filters)["grants"]


def test_a_grant_reaches_what_was_asked_for_and_ticked_within_its_key(server, tenant, app, ben):
    key = tenant.client("ana", ["read", "write", "admin"], default_scope="garden")
    ben.remember(content="Ben's own.")
    tokens = app.connect(key.key, ["read", "write", "delete", "admin"], scope="read write delete admin")
    assert (tokens["scope"], tokens["expires_in"], tokens["token_type"]) == ("read write", 3600, "Bearer")
    as_app = app.using(tokens)
    note = as_app.remember(content="Ana's own.")
    assert (note["scope"], as_app.contents(), key.contents()) == ("garden", ["Ana's own."], ["Ana's own."])
    for code, call in (
        ("insufficient_scope", lambda: as_app.delete_user(user_id="ana")),
        ("insufficient_scope", as_app.list_grants),
        ("user_mismatch", lambda: as_app.contents(user_id="ben")),
        ("key_required", lambda: as_app.create_token(scopes=["read"])),
        ("unauthorized", Rest(server, server.tenant().id, as_app.key).list_memories),
        ("unauthorized", Rest(server, tenant.id, tokens["refresh_token"]).list_memories),
    ):
        with refused(code):
            call()
    assert app.connect(key.key, ["write"])["scope"] == "write"
    assert app.connect(key.key, scope="read offline_access")["scope"] == "read"
    assert not any(server.tables_holding(tokens[name], tenant.id) for name in ("access_token", "refresh_token"))


def test_an_access_token_cannot_be_altered(app, ana):
    token = app.connect(ana.key, ["read"])["access_token"]
    claims = jwt.decode(token, options={"verify_signature": False})
    assert claims["aud"] == f"{app.issuer}/mcp"
    for change in ({"scope": "read delete"}, {"grant_id": "grant_0"}, {"tenant": ["a"]}, {"iss": "memhold"}):
        signed_part = jwt.encode(claims | change, "k" * 32).rpartition(".")[0]
        assert not app.gets_in({"access_token": f"{signed_part}.{token.rpartition('.')[2]}"})
    assert not app.gets_in({"access_token": jwt.encode(claims, None, "none")})


def test_a_code_is_for_one_client_verifier_address_and_resource(server, tenant, app, ana):
    code, other = app.code(ana.key), App(server, tenant.id)
    for error, change in (
        ("invalid_grant", {"code_verifier": other.verifier}),
        ("invalid_grant", {"code_verifier": "short"}),
        ("invalid_request", {"code_verifier": None}),
        ("invalid_grant", {"client_id": other.id}),
        ("invalid_client", {"client_id": "nobody"}),
        ("invalid_request", {"client_id": [app.id, other.id]}),
        ("invalid_grant", {"redirect_uri": CALLBACK.replace("app.test", "APP.test:443")}),
        ("invalid_target", {"resource": f"{server.url}/v1/tenants/other/mcp"}),
        ("unsupported_grant_type", {"grant_type": "password"}),
    ):
        assert error_of(app.redeem(code, **change)) == error, change
    assert error_of(app.refresh({"refresh_token": code})) == "invalid_grant"
    assert error_of(server.http.post(f"{app.issuer}/oauth/token", json={"code": code})) == "invalid_request"
    reply = app.redeem(code, redirect_uri=None, resource=f"{app.issuer}/mcp?tools=core")
    assert reply.headers["cache-control"] == "no-store"
    assert error_of(app.redeem(reply.json()["refresh_token"])) == "invalid_grant"
    assert app.gets_in(reply.json())


def test_a_code_expires_and_its_second_use_ends_the_grant(clock, app, ana):
    code, late = app.code(ana.key), app.code(ana.key)
    tokens = app.redeem(code).json()
    # Whoever has merely seen the code can end nothing.
    assert error_of(app.redeem(code, code_verifier="x" * 43)) == "invalid_grant"
    assert app.post("revoke", token=code).status_code == 200
    assert app.gets_in(tokens)
    assert error_of(app.redeem(code)) == "invalid_grant"
    assert not app.gets_in(tokens)
    clock.advance(minutes=5)
    assert error_of(app.redeem(late)) == "invalid_grant"


def test_refresh_tokens_rotate_and_any_earlier_one_ends_the_grant(clock, tenant, app, ana):
    first, unrelated = app.connect(ana.key, ["read", "write"]), app.connect(ana.key)
    clock.advance(hours=1)
    assert not app.gets_in(first)
    assert error_of(app.refresh(first, scope="read delete")) == "invalid_scope"
    second = app.refresh(first, scope="read offline_access").json()
    with refused("insufficient_scope"):
        app.using(second).remember(content="No.")
    third = app.refresh(second).json()
    assert third["scope"] == "read write"
    forged = {"refresh_token": third["refresh_token"].replace("_3_", "_1_")}
    assert (error_of(app.refresh(forged)), app.gets_in(third)) == ("invalid_grant", True)

    assert error_of(app.refresh(first)) == "invalid_grant"
    assert (error_of(app.refresh(third)), app.gets_in(third)) == ("invalid_grant", False)
    assert app.gets_in(app.refresh(unrelated).json())
    (entry,) = tenant.operator.get_audit_log(action="revoke_reused_grant")["events"]
    assert entry["ids"] == [one["id"] for one in listed(tenant) if one["revoked_at"]]


def test_of_refreshes_at_the_same_moment_one_at_most_succeeds(app, ana):
    tokens = app.connect(ana.key)
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: app.refresh(tokens), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200, *[400] * 5]
    assert not any(app.gets_in(reply.json()) for reply in replies if reply.is_success)


def test_an_app_that_refreshes_too_often_waits_alone_and_hides_no_reuse(app, ana):
    first = tokens = app.connect(ana.key)
    while (reply := app.refresh(tokens)).is_success:
        tokens = reply.json()
    assert (reply.status_code, error_of(reply), reply.headers["retry-after"]) == (429, "temporarily_unavailable", "2")
    assert app.refresh(app.connect(ana.key)).is_success
    assert (error_of(app.refresh(first)), app.gets_in(tokens)) == ("invalid_grant", False)


ENDINGS = {
    "the grant is revoked": lambda tenant, key: tenant.admin().revoke_grant(id=listed(tenant)[0]["id"]),
    "the key is revoked": lambda tenant, key: tenant.operator.revoke_key(id=key.key_id),
    "the key is rotated": lambda tenant, key: tenant.operator.rotate_key(id=key.key_id, overlap_seconds=0),
    "the key expires": lambda tenant, key: tenant.site.clock.advance(minutes=10),
    "the user is erased": lambda tenant, key: tenant.client().delete_user(user_id="ana"),
    "the tenant is deleted": lambda tenant, key: tenant.operator.delete_tenant(),
    "OAuth is turned off": lambda tenant, key: tenant.admin().update_tenant(settings={"oauth": False}),
    "a provider is set": lambda tenant, key: tenant.operator.set_oidc_provider(
        issuer="https://provider.test", audience=tenant.id
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_both_tokens_stop_at_once_when(clock, tenant, app, ending):
    key = tenant.client("ana", expires_at=clock.ago(minutes=-10))
    tokens = app.connect(key.key)
    assert (tokens["expires_in"], app.gets_in(tokens)) == (600, True)
    ENDINGS[ending](tenant, key)
    assert (app.gets_in(tokens), error_of(app.refresh(tokens))) == (False, "invalid_grant")


def test_a_grant_lasts_through_its_keys_overlap_and_does_not_pass_to_the_successor(clock, tenant, app, ana):
    tokens = app.connect(ana.key)
    old = tenant.operator.rotate_key(id=ana.key_id, overlap_seconds=60)["previous"]
    assert (app.gets_in(tokens), listed(tenant)[0]["expires_at"]) == (True, old["expires_at"])
    clock.advance(seconds=60)
    assert (app.gets_in(tokens), error_of(app.refresh(tokens))) == (False, "invalid_grant")


def test_a_write_whose_body_comes_late_meets_the_grant_as_it_is_by_then(server, tenant, app, ana):
    as_app = app.using(app.connect(ana.key))
    with begun(as_app, "POST", "/memories", 16) as sock:
        tenant.client().delete_user(user_id="ana")
        server.clock.advance(seconds=2)
        sock.sendall(b'{"content": "a"}')
        assert outcome_on(sock) == (401, "unauthorized")
    assert ana.contents() == []


def test_a_suspension_spends_no_refresh_token(tenant, app, ana):
    tokens = app.connect(ana.key)
    tenant.operator.update_tenant(state="suspended")
    with refused("tenant_suspended"):
        app.using(tokens).list_memories()
    assert error_of(app.refresh(tokens)) == "temporarily_unavailable"
    tenant.operator.update_tenant(state="active")
    assert app.gets_in(app.refresh(tokens).json())


def test_a_grant_in_use_outlasts_its_registration_and_an_idle_one_ends(start_server):
    server = start_server()
    app, key = App(server, "acme"), server.tenant(id="acme").client("ana").key
    tokens = app.connect(key)
    for _ in range(2):
        server.clock.advance(days=89)
        tokens = app.refresh(tokens).raise_for_status().json()
    assert "add it again" in app.ask().text
    server.clock.advance(days=90)
    assert error_of(app.refresh(tokens)) == "invalid_client"


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_an_app_can_end_its_own_grant_and_no_other(server, tenant, app, ana, kind):
    tokens, other = app.connect(ana.key), App(server, tenant.id)
    assert other.post("revoke", token=tokens[kind]).status_code == app.post("revoke", token="junk").status_code == 200
    assert error_of(app.post("revoke", token=tokens[kind], client_id="nobody")) == "invalid_client"
    assert error_of(app.post("revoke")) == "invalid_request"
    assert app.gets_in(tokens)
    for _ in range(2):
        assert app.post("revoke", token=tokens[kind], token_type_hint="unheard_of").status_code == 200
    assert (app.gets_in(tokens), error_of(app.refresh(tokens))) == (False, "invalid_grant")
    assert len(tenant.operator.get_audit_log(action="revoke_grant")["events"]) == 1


def test_grants_are_listed_audited_and_erased_with_their_user(server, tenant, app, ana, ben):
    app.connect(ana.key, ["read"])
    bens = app.connect(ben.key)
    (grant,) = listed(tenant, user_id="ana")
    assert listed(tenant, key_id=ana.key_id) == [grant]
    expected = {"client_name": "Notebook", "redirect_uri": CALLBACK, "scopes": ["read"], "revoked_at": None}
    assert grant.items() >= expected.items()
    page = tenant.operator.list_grants(limit=1)
    assert page["grants"] + listed(tenant, cursor=page["next_cursor"]) == listed(tenant)
    (entry,) = tenant.operator.get_audit_log(action="create_grant", user_id="ana")["events"]
    assert (entry["door"], entry["credential_id"], entry["ids"]) == ("oauth", ana.key_id, [grant["id"]])
    with refused("not_found"):
        server.tenant().admin().revoke_grant(id=grant["id"])

    tenant.client().delete_user(user_id="ana")
    assert (server.tables_holding(grant["id"], tenant.id), app.gets_in(bens)) == ({"audit_log"}, True)
    revoked = tenant.operator.revoke_key(id=ben.key_id)
    assert [one["revoked_at"] for one in listed(tenant)] == [revoked["revoked_at"]]
    tenant.operator.delete_tenant()
    assert server.dump(tenant.id)["oauth_grants"] == []


def test_a_key_keeps_only_so_many_grants_and_drops_the_least_useful(clock, tenant, app, ana, ben, monkeypatch):
    monkeypatch.setattr(grants, "MOST_FOR_A_KEY", 3)
    bens, busy, idle = app.connect(ben.key), app.connect(ana.key), app.connect(ana.key)
    clock.advance(seconds=1)
    busy = app.refresh(busy).json()
    app.post("revoke", token=app.connect(ana.key)["access_token"])
    app.connect(ana.key)
    assert app.gets_in(idle)
    app.connect(ana.key)
    clock.advance(seconds=2)
    assert [app.gets_in(one) for one in (bens, busy, idle)] == [True, True, False]
    assert len(listed(tenant, user_id="ana")) == 3


@pytest.mark.slow
def test_the_command_lists_and_revokes_beside_a_server(start_server, tmp_path):
    server = start_server(data_dir=tmp_path)
    app = App(server, "acme")
    tokens = app.connect(server.tenant(id="acme").client("ana").key)
    (grant,) = json.loads(memhold("grant", "list", "acme", "--user", "ana", data_dir=tmp_path).stdout)
    assert app.gets_in(tokens)
    assert json.loads(memhold("grant", "revoke", "acme", grant["id"], data_dir=tmp_path).stdout)["revoked_at"]
    server.clock.advance(seconds=2)
    assert not app.gets_in(tokens)
