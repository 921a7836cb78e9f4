from tests.harness.clients import refused


def test_pages_are_numbered_and_counted(ana, ben):
    ana.say("one", "two", "three")
    ben.say("four")
    pages = [ana.page_memories(page=page, limit=2) for page in (1, 2, 3)]
    assert [[one["content"] for one in page["memories"]] for page in pages] == [["three", "two"], ["one"], []]
    assert {page["total"] for page in pages} == {3}


def test_erasing_covers_every_project_and_state_and_nothing_else(tenant, ana, ben, backend):
    old = ana.remember(content="Old.", agent_id="chef", scope="home")
    ana.remember(content="New.", agent_id="chef", scope="home", supersedes=[old["id"]])
    ana.forget(id=ana.remember(content="Archived.", agent_id="chef")["id"])
    ana.remember(content="Kept.")
    ben.remember(content="Ben's.", agent_id="chef")
    backend.remember(content="Shared.", agent_id="chef", visibility="tenant")
    at_work = tenant.client("ana", ["delete"], default_scope="work")
    assert at_work.delete_matching(agent_id="chef", dry_run=True)["matched"] == 3
    assert at_work.delete_matching(agent_id="chef")["deleted"] == 3
    assert ana.contents(include_archived=True, include_superseded=True) == ["Kept.", "Shared."]
    assert backend.delete_matching(agent_id="chef", all_users=True)["deleted"] == 1
    assert ben.contents() == ["Shared."]


def test_no_filter_is_not_everything(tenant, ana, backend):
    ana.remember(content="Kept.", agent_id="chef")
    for client, arguments in [
        (ana, {}),
        (tenant.client("ana", default_scope="work"), {}),
        (backend, {"all_users": True}),
    ]:
        with refused("invalid_request", "at least one filter"):
            client.delete_matching(**arguments)
    with refused("invalid_request", "`scope`"):
        ana.delete_matching(agent_id="chef", scope="work")
    with refused("user_required"):
        backend.delete_matching(agent_id="chef")
    assert ana.contents() == ["Kept."]
