import pytest

from tests.harness.clients import Rest, refused


def test_a_tenant_is_created_once_and_listed(server):
    made = server.tenant(name="Acme", limits={"max_memories": 5}, settings={"timezone": "Asia/Tokyo"})
    with refused("tenant_exists"):
        server.tenant(id=made.id)
    listed, arguments = {}, {}
    while True:
        page = server.operator().list_tenants(limit=40, **arguments)
        listed |= {one["id"]: one for one in page["tenants"]}
        if (cursor := page["next_cursor"]) is None:
            break
        arguments = {"cursor": cursor}
    assert listed[made.id] == made.operator.get_tenant()
    unset = dict.fromkeys(("requests_per_minute", "max_bytes", "max_memories_per_user"))
    assert listed[made.id]["limits"] == {"max_memories": 5, **unset}


@pytest.mark.parametrize("tenant_id", ["Acme", "a b", "-a", "a\n", "", "../x", "a" * 64])
def test_a_tenant_id_is_a_lower_case_slug(server, tenant_id):
    with refused("invalid_request", "`id`"):
        server.tenant(id=tenant_id)


def test_an_admin_changes_settings_but_not_limits(tenant):
    admin = tenant.admin()
    admin.update_tenant(settings={"timezone": "Asia/Tokyo"})
    settings = admin.update_tenant(settings={"derive_users": False})["settings"]
    assert (settings["timezone"], settings["derive_users"]) == ("Asia/Tokyo", False)
    with refused("insufficient_scope", "operator"):
        admin.update_tenant(limits={"requests_per_minute": 10**6})
    with refused("invalid_request", "IANA"):
        admin.update_tenant(settings={"timezone": "../../etc/passwd"})


def test_a_key_is_shown_once_and_stored_hashed(server, tenant):
    made = tenant.operator.create_key(name="laptop", scopes=["read"])
    assert made["key"].startswith("mh_")
    assert tenant.operator.list_keys()["keys"] == [{name: made[name] for name in made.keys() - {"key", "warnings"}}]
    assert server.tables_holding(made["key"], tenant.id) == set()


def test_revocation_is_immediate_here_and_reaches_another_replica_in_seconds(postgres, qdrant_url, start_server):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    here = start_server(**options)
    there = start_server(clock=here.clock, **options)
    tenant = here.tenant()
    near = tenant.client("ana")
    far = Rest(there, tenant.id, near.key)
    assert near.contents() == far.contents() == []
    tenant.operator.revoke_key(id=near.key_id)
    assert near.send("list_memories").status_code == 401
    here.clock.advance(seconds=2)
    assert far.send("list_memories").status_code == 401


def test_another_tenants_key_cannot_be_revoked(server, tenant, ana):
    with refused("not_found"):
        server.tenant().admin().revoke_key(id=ana.key_id)
    assert ana.contents() == []


def test_a_key_cannot_be_born_expired(clock, tenant):
    with refused("invalid_request", "expires_at"):
        tenant.client(expires_at=clock.ago(days=1))


def test_a_suspended_tenant_is_refused_until_it_is_resumed(tenant, ana):
    ana.remember(content="Still here.")
    tenant.operator.update_tenant(state="suspended")
    with refused("tenant_suspended"):
        ana.list_memories()
    assert ana.request("POST", "/mcp", json={}).json()["code"] == "tenant_suspended"
    tenant.operator.update_tenant(state="active")
    assert ana.contents() == ["Still here."]
