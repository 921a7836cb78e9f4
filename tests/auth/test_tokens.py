import jwt
import pytest

from tenants.registry import tenants
from tests.harness.clients import Rest, refused
from tests.harness.server import SECRET_KEY


def minted(key, scopes=("read", "write"), **arguments):
    return Rest(key.site, key.tenant_id, key.create_token(scopes=list(scopes), **arguments)["access_token"])


def works(client):
    status = client.send("list_memories", user_id="ana").status_code
    assert status in (200, 401)
    return status == 200


def test_a_token_works_by_both_doors_for_its_user_and_scopes_only(backend, ben):
    ben.remember(content="Ben's own.")
    token = minted(backend, user_id="ana")
    note = token.mcp.remember(content="Ana's own.")
    assert (note["user_id"], note["identity"]) == ("ana", "credential")
    assert token.contents() == ["Ana's own."]
    with refused("user_mismatch"):
        token.contents(user_id="ben")
    with refused("insufficient_scope", "`delete`") as refusal:
        token.delete_memory(memory_ids=[note["id"]])
    assert refusal.value.headers["www-authenticate"] == 'Bearer error="insufficient_scope"'


def test_a_token_gets_no_scope_that_its_key_cannot_use(tenant):
    with refused("insufficient_scope", "`write`"):
        minted(tenant.client(scopes=["read"]))
    for bound in (tenant.client("ana", ["admin"]), tenant.admin().with_headers(X_Memhold_User="ana")):
        with refused("insufficient_scope", "`admin`"):
            minted(bound, ["admin"])
    with refused("invalid_request", "`admin`"):
        minted(tenant.admin(), ["admin"], user_id="ana")


def test_a_binding_by_key_or_by_header_stays_on_the_token(ana, backend):
    for bound in (ana, backend.with_headers(X_Memhold_User="ana")):
        with refused("user_mismatch"):
            minted(bound, user_id="ben")
        assert minted(bound).list_memories()["user_id"] == "ana"
        with refused("user_mismatch"):
            minted(bound).with_headers(X_Memhold_User="ben").list_memories()


def test_a_token_has_its_keys_default_scope_and_shares_its_rate_limit(tenant):
    key = tenant.client("ana", default_scope="garden", requests_per_minute=3)
    one, another = minted(key), minted(key, ["read"])
    assert one.remember(content="Sow in May.")["scope"] == "garden"
    for client in (one, another, key):
        with refused("rate_limited", "key"):
            client.list_memories()


def test_a_token_makes_no_other_credential(tenant):
    admin = tenant.admin()
    token = minted(admin, ["read", "admin"])
    assert len(token.list_keys()["keys"]) == 1
    with refused("key_required"):
        minted(token, ["read"])
    with refused("key_required"):
        token.create_key(name="lasting", scopes=["read"])
    with refused("key_required"):
        token.rotate_key(id=admin.key_id)


def test_a_token_ends_with_its_own_time_or_its_keys(clock, tenant):
    key = tenant.client("ana", expires_at=clock.ago(seconds=-100))
    short, long = minted(key, ttl_seconds=60), minted(key, ttl_seconds=3600)
    assert key.create_token(scopes=["read"], ttl_seconds=3600)["expires_in"] == 100
    for seconds, alive in ((59, [True, True]), (1, [False, True]), (39, [False, True]), (1, [False, False])):
        clock.advance(seconds=seconds)
        assert [works(short), works(long)] == alive


@pytest.mark.parametrize("ending", ["revoke_key", "rotate_key"])
def test_a_token_dies_with_its_key_on_every_replica(postgres, qdrant_url, start_server, ending):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    here = start_server(**options)
    there = start_server(clock=here.clock, **options)
    tenant = here.tenant()
    key = tenant.client("ana")
    near = minted(key)
    far = Rest(there, tenant.id, near.key)
    assert works(near) and works(far)
    tenant.operator.call(ending, id=key.key_id, **({"overlap_seconds": 1} if ending == "rotate_key" else {}))
    assert works(near) == (ending == "rotate_key")
    here.clock.advance(seconds=2)
    assert not works(near) and not works(far)


def test_a_token_names_its_tenant_and_serves_no_other(server, tenant, ana):
    token = minted(ana)
    credential, found = server.run(server.runtime.sign_in.identify(token.key, None))
    assert (found.id, credential.kind, credential.user_id) == (tenant.id, "token", "ana")
    assert not works(Rest(server, server.tenant().id, token.key))
    tenant.operator.update_tenant(state="suspended")
    with refused("tenant_suspended"):
        token.list_memories()


def test_a_new_tenant_under_an_old_id_refuses_the_old_tokens(server, tenant, ana):
    token = minted(ana)
    server.run(server.runtime.database.write("", lambda tx: tx.run(tenants.delete().where(tenants.c.id == tenant.id))))
    assert works(minted(server.tenant(id=tenant.id).client("ana")))
    assert not works(token)


def test_changing_the_secret_key_ends_tokens_but_not_keys(start_server):
    server = start_server()
    key = server.tenant().client("ana")
    token = minted(key)
    server.restart()
    assert works(token)
    server.restart(secret_key="another-signing-key-of-the-tests")
    assert works(key) and not works(token)


def test_altered_and_broken_tokens_get_the_usual_401(server, tenant, ana):
    token = minted(ana, ["read"]).key
    claims = jwt.decode(token, options={"verify_signature": False})
    changes = [{"scope": "read write"}, {"key_id": "\x00"}, {"key_id": 7}, {"aud": "\ud800"}, {"aud": [tenant.id]}]
    unsigned = [jwt.encode(claims | change, None, "none") for change in changes]
    texts = [one + token.rpartition(".")[2] for one in unsigned] + unsigned
    texts += [jwt.encode(claims, SECRET_KEY), token[:-4], token + "A" * 20_000, "a.b.c", "..", "e30.W10.", "e30.e30."]
    usual = Rest(server, tenant.id, "mh_wrong").send("list_memories")
    for text in texts:
        reply = Rest(server, tenant.id, text).send("list_memories")
        assert (reply.status_code, reply.text) == (401, usual.text)
