"""Finding a key, a user, or an event among many."""

from tests.harness.clients import Rest, refused


def test_keys_are_searched_and_paged_newest_first(tenant, clock):
    operator, made = tenant.operator, []
    for name in ("100% laptop", "Phone", "Old LAPTOP", "New laptop"):
        made.append(operator.create_key(name=name, scopes=["read"]))
        clock.advance(seconds=1)
    first = operator.list_keys(search="Laptop", order="newest", limit=2)
    rest = operator.list_keys(search="Laptop", order="newest", cursor=first["next_cursor"])
    assert [key["name"] for key in first["keys"] + rest["keys"]] == ["New laptop", "Old LAPTOP", "100% laptop"]
    assert [key["id"] for key in operator.list_keys(search="%")["keys"]] == [made[0]["id"]]


def test_a_key_that_is_unlikely_to_be_meant_comes_with_warnings(tenant):
    assert tenant.operator.create_key(name="a", scopes=["admin"])["warnings"] == []
    admin, space = tenant.operator.create_key(name="a", scopes=["admin"], user_id="ana ")["warnings"]
    assert ("does nothing" in admin, "does not reach 'ana'" in space) == (True, True)


def test_users_are_searched_and_counted_by_form(ana, ben, backend):
    ana.say("One.", "Two.")
    for client in (ana, ben):
        client.remember(content="A note.")
    (found,) = backend.list_users(search="AN")["users"]
    assert [found[name] for name in ("user_id", "turns", "notes", "documents")] == ["ana", 2, 1, 0]
    assert ben.list_users(search="an")["users"] == []


def test_the_audit_log_says_what_changed_and_never_a_memorys_values(tenant, ana):
    note = ana.remember(content="One.")["id"]
    ana.update(id=note, content="Two.", title="Secret")
    tenant.operator.update_tenant(settings={"timezone": " america/new york", "oauth": True}, limits={"max_bytes": 999})
    log = tenant.operator.get_audit_log(involving=note)
    assert [event["changed"] for event in log["events"]] == [[{"field": "title"}, {"field": "content"}], None]
    assert log["key_names"].keys() == {ana.key_id}
    assert tenant.operator.get_audit_log(action="update_tenant")["events"][0]["changed"] == [
        {"field": "max_bytes", "before": None, "after": 999},
        {"field": "timezone", "before": "UTC", "after": "America/New_York"},
    ]


def test_a_revoked_key_is_named_only_in_its_own_tenants_log(server, tenant, ana):
    other = server.tenant()
    tenant.operator.revoke_key(id=ana.key_id)
    for one, named in ((tenant, ana.key_id), (other, None)):
        with refused("unauthorized"):
            Rest(server, one.id, ana.key).list_memories()
        assert [event["credential_id"] for event in one.operator.get_audit_log(outcome="unauthorized")["events"]] == [
            named
        ]
