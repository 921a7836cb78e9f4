import pytest

DAY = 86_400


@pytest.fixture
def written(monkeypatch):
    """Starts to note the tenants that a server writes to."""

    def watch(server):
        write, tenant_ids = server.runtime.database.write, []

        def noting(tenant_id, *arguments, **options):
            tenant_ids.append(tenant_id)
            return write(tenant_id, *arguments, **options)

        monkeypatch.setattr(server.runtime.database, "write", noting)
        return tenant_ids

    return watch


def test_an_idle_tenant_is_left_alone_until_something_of_its_expires(set_up, start_server, written):
    server = start_server(**set_up())
    idle, busy = server.tenant(settings={"audit_retention_days": 10}), server.tenant().client("ana")
    idle.client("ana").remember(content="I keep bees.")
    for _ in range(2):
        server.catch_up(DAY)
    tenant_ids = written(server.restart())
    busy.list_memories()
    for _ in range(2):
        server.catch_up(DAY)
    assert set(tenant_ids) == {busy.tenant_id}
    assert server.dump(idle.id)["audit_log"]

    server.catch_up(7 * DAY)
    assert server.dump(idle.id)["audit_log"] == []
    server.catch_up(30 * DAY)
    assert server.dump(idle.id)["changes"] == []
    tenant_ids.clear()
    server.catch_up(1000 * DAY)
    assert idle.id not in tenant_ids


def test_refusals_expire_though_the_tenant_itself_never_calls(set_up, start_server):
    server = start_server(**set_up())
    tenant = server.tenant(settings={"audit_retention_days": 1})
    ana = tenant.client("ana")
    server.catch_up(2 * DAY)
    assert server.dump(tenant.id)["audit_log"] == []
    assert ana.with_headers(Authorization="Bearer mh_wrong").send("list_memories").status_code == 401
    server.catch_up()
    assert len(server.dump(tenant.id)["audit_log"]) == 1
    server.catch_up(2 * DAY)
    assert server.dump(tenant.id)["audit_log"] == []


def test_idle_days_show_what_was_stored_on_them_in_any_range(set_up, start_server):
    server = start_server(**set_up())
    tenant, days = server.tenant(), []
    ana = tenant.client("ana")
    for turns in (0, 1, 0, 0, 2, 0, 0):
        server.clock.advance(days=bool(days))
        days.append(server.clock().date().isoformat())
        for number in range(turns):
            ana.say(f"Turn {len(days)}.{number}")
        server.catch_up(0)

    def peaks(**span):
        return [day["peak_memories"] for day in tenant.operator.get_usage(**span)["days"]]

    assert peaks(first_day="2000-01-01", last_day="9999-12-31") == [0, 1, 1, 1, 3, 3, 3]
    assert [peaks(first_day=day, last_day=day) for day in days] == [[0], [1], [1], [1], [3], [3], [3]]
    assert peaks(last_day="2001-01-01") == peaks(first_day="2999-01-01", last_day="2999-01-02") == []
