from tests.harness.clients import Rest


def events(tenant, **filters):
    return tenant.operator.get_audit_log(**filters)["events"]


def test_changes_and_acts_are_logged_with_who_and_which_ids_and_no_content(server, tenant, ana):
    note = ana.with_headers(X_Request_Id="r-1").remember(content="zanzibar", tags=["zanzibar"])
    ana.texts("zanzibar")
    ana.mcp.delete_memory(memory_ids=[note["id"]])
    ana.create_token(scopes=["read"])
    tenant.operator.revoke_key(id=ana.key_id)
    logged = events(tenant)[::-1]
    assert [(one["action"], one["credential_id"], one["user_id"], one["door"], one["ids"]) for one in logged] == [
        ("create_tenant", "operator", None, "rest", [tenant.id]),
        ("create_key", "operator", None, "rest", [ana.key_id]),
        ("remember", ana.key_id, "ana", "rest", [note["id"]]),
        ("delete_memory", ana.key_id, "ana", "mcp", [note["id"]]),
        ("create_token", ana.key_id, "ana", "rest", []),
        ("revoke_key", "operator", None, "rest", [ana.key_id]),
    ]
    assert (logged[2]["request_id"], {one["outcome"] for one in logged}) == ("r-1", {"ok"})
    assert server.tables_holding("zanzibar", tenant.id) == set()


def test_refusals_are_logged_by_either_door_without_what_was_sent(server, tenant, ana, ben):
    note = ana.remember(content="Mine.")
    ben.send("delete_memory", memory_ids=[note["id"], "zanzibar"])
    tenant.client("ben", ["read"]).mcp.ask("call_tool", "remember", {"content": "zanzibar"})
    Rest(server, tenant.id, "mh_zanzibar").request("POST", "/mcp", json={})
    refusals = {
        (one["action"], one["outcome"], one["user_id"], *one["ids"]) for one in events(tenant) if one["outcome"] != "ok"
    }
    assert refusals == {
        ("delete_memory", "not_found", "ben", note["id"]),
        ("remember", "insufficient_scope", "ben"),
        ("sign_in", "unauthorized", None),
    }
    assert server.tables_holding("zanzibar", tenant.id) == set()


def test_a_flood_of_refusals_is_one_row_a_minute_and_pushes_out_only_older_refusals(server, tenant, clock, monkeypatch):
    monkeypatch.setattr("service.store.audit.MOST_REFUSAL_ROWS", 3)
    for _ in range(5):
        for number in range(20):
            Rest(server, tenant.id, f"mh_{number}").send("list_memories")
            Rest(server, f"made-up-{number}", "mh_wrong").send("list_memories")
            if number == 10:
                server.run(server.runtime.upkeep())
        clock.advance(minutes=1)
    assert [(one["outcome"], one["count"]) for one in events(tenant)] == [("unauthorized", 20)] * 3 + [("ok", 1)]


def test_events_are_filtered_paged_and_dropped_after_the_retention(start_server, set_up):
    server = start_server(**set_up())
    tenant = server.tenant(settings={"audit_retention_days": 2})
    ana = tenant.client("ana")
    server.clock.advance(days=1)
    ids = [ana.remember(content=f"Note {n}.")["id"] for n in range(3)]
    page = tenant.operator.get_audit_log(action="remember", user_id="ana", limit=2)
    rest = events(tenant, action="remember", cursor=page["next_cursor"])
    assert [one["ids"][0] for one in page["events"] + rest] == ids[::-1]
    assert len(events(tenant, before=server.clock.ago(hours=1))) == 2
    server.catch_up(86_400 + 60)
    assert [one["action"] for one in events(tenant)] == ["remember"] * 3
