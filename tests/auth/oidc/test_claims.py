import jwt
import pytest

from auth.caller import Unauthorized
from tenants.registry import tenants
from tests.harness.clients import Rest, refused
from tests.stand_ins.identity_provider import public_jwk


def test_a_providers_token_is_bound_to_its_user(bearer, ana, ben):
    ana.remember(content="Ana's own.")
    ben.remember(content="Ben's own.")
    assert bearer().contents() == bearer().mcp.contents() == ["Ana's own."]
    for more in ({"user_id": "ben"}, {"all_users": True}):
        with refused("user_mismatch"):
            bearer().list_memories(**more)


def test_it_never_administers_or_mints(bearer, configure):
    with refused("insufficient_scope"):
        bearer(scope="read admin").list_keys()
    with refused("key_required"):
        bearer().create_token(scopes=["read"])
    with refused("invalid_request", "`scopes[0]`"):
        configure(scopes=["admin"])


@pytest.mark.parametrize(
    ("settings", "claims", "scopes"),
    [
        ({}, {"scope": "openid read delete admin"}, {"read", "delete"}),
        ({}, {"scope": None}, set()),
        ({}, {"scope": {"read": True}}, set()),
        ({}, {"scope": "reader overwrite"}, set()),
        ({"scopes": ["read"]}, {"scope": "read write"}, {"read"}),
        ({"scope_claim": "scp", "scope_prefix": "memory:"}, {"scp": ["memory:write", "read", {}]}, {"write"}),
        ({"scope_claim": None, "scopes": ["read", "write"]}, {"scope": "delete"}, {"read", "write"}),
    ],
)
def test_scopes_are_mapped_and_capped(server, tenant, bearer, configure, settings, claims, scopes):
    configure(**settings)
    credential, found = server.run(server.runtime.sign_in.identify(bearer(**claims).key, None))
    assert (credential.scopes, found.id) == (scopes, tenant.id)


def test_an_unusable_user_claim_is_refused_with_no_falling_back(bearer, configure, status):
    configure(user_claim="email")
    assert bearer(email="ana@example.com", email_verified=True).list_memories()["user_id"] == "ana@example.com"
    for email in (None, "", 7, ["ana"], "a/b", "ana\n", "a\x00", "\ud800", "a" * 257):
        assert status(email=email) == 401, repr(email)
    assert status(email="ana@example.com", email_verified=False) == 401


def test_issuer_audience_and_times_are_checked(clock, tenant, provider, status):
    now = clock.now.timestamp()
    assert status(aud=["another", tenant.id], iat=now + 30, nbf=now + 30, exp=now + 1) == 200
    wrong = {
        "iss": [None, provider.issuer + "/", "memhold", [provider.issuer]],
        "aud": [None, "another", tenant.id + "x", [], [7], {tenant.id: 1}],
        "exp": [None, now, "tomorrow", float("nan"), float("inf"), 10**400, True],
        "iat": [None, now + 61, float("nan")],
        "nbf": [now + 61, "now"],
    }
    for name, values in wrong.items():
        for value in values:
            assert status(**{name: value}) == 401, (name, value)


def test_only_the_pinned_algorithms_count(server, tenant, provider, configure, status):
    provider.keys += [public_jwk("ec-1"), public_jwk("ed-1"), public_jwk("rsa-2") | {"alg": "RS256"}]
    kinds = [("rsa-1", "RS256"), ("ec-1", "ES256"), ("rsa-1", "PS256"), ("ed-1", "EdDSA"), ("rsa-2", "PS256")]
    assert [status(key=key, algorithm=algorithm) for key, algorithm in kinds] == [200, 200, 401, 401, 401]
    configure(algorithms=["PS256", "EdDSA"])
    assert [status(key=key, algorithm=algorithm) for key, algorithm in kinds] == [401, 401, 200, 200, 401]
    for algorithm, secret in (("none", None), ("HS256", provider.keys[0]["n"])):
        token = jwt.encode(provider.claims(tenant.id), secret, algorithm, {"kid": "rsa-1"})
        assert Rest(server, tenant.id, token).send("list_memories").status_code == 401
        with refused("invalid_request", "RS256"):
            configure(algorithms=[algorithm])


def test_tenants_of_one_provider_stay_apart(server, tenant, provider, bearer):
    other = server.tenant()
    with refused("audience_in_use"):
        other.operator.set_oidc_provider(issuer=provider.issuer, audience=tenant.id)
    other.operator.set_oidc_provider(issuer=provider.issuer, audience=other.id)
    assert Rest(server, other.id, provider.token(other.id)).contents() == []
    assert Rest(server, other.id, bearer().key).send("list_memories").status_code == 401
    # With no tenant in the route, the token must be for exactly one.
    for changes in ({"aud": [tenant.id, other.id]}, {"aud": ["\x00", 7]}, {"aud": None}, {"iss": "\ud800"}):
        with pytest.raises(Unauthorized):
            server.run(server.runtime.sign_in.identify(bearer(**changes).key, None))


def test_suspending_the_tenant_or_deleting_its_provider_ends_access(tenant, status):
    assert status() == 200
    tenant.operator.update_tenant(state="suspended")
    assert status() == 403
    tenant.operator.update_tenant(state="active")
    tenant.operator.delete_oidc_provider()
    assert status() == 401


def test_a_new_tenant_under_an_old_id_refuses_the_old_tokens(server, clock, tenant, bearer, configure):
    old = bearer()
    assert old.contents() == []
    server.run(server.runtime.database.write("", lambda tx: tx.run(tenants.delete().where(tenants.c.id == tenant.id))))
    clock.advance(seconds=1)
    server.tenant(id=tenant.id)
    configure()
    assert bearer().contents() == []
    with refused("unauthorized"):
        old.contents()
