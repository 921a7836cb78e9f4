from concurrent.futures import ThreadPoolExecutor

from tests.harness.clients import refused


def told(client, **arguments):
    return [(one["type"], one["memory_id"]) for one in client.list_changes(**arguments)["changes"]]


def test_each_kind_of_change_is_told_by_id_to_those_who_can_reach_it(ana, ben, backend):
    start = backend.list_changes()["next_cursor"]
    first = ana.remember(content="zanzibar", idempotency_key="once")["id"]
    ana.remember(content="zanzibar", idempotency_key="once")
    ana.update(id=first, title="zanzibar")
    second = ana.remember(content="Second.", supersedes=[first])["id"]
    ana.forget(id=second)
    ana.delete_memory(memory_ids=[first])
    shared = backend.remember(content="Shared.", visibility="tenant")["id"]
    backend.delete_user(user_id="ana")
    assert (
        told(backend, cursor=start)
        == told(ana)
        == [
            ("memory.created", first),
            ("memory.updated", first),
            ("memory.created", second),
            ("memory.superseded", first),
            ("memory.archived", second),
            ("memory.deleted", first),
            ("memory.created", shared),
            ("user.erased", None),
        ]
    )
    assert told(ben) == told(backend, user_id="ben") == [("memory.created", shared)]
    assert "zanzibar" not in str(backend.list_changes())


def test_a_spaces_changes_are_for_its_members(tenant, ana, ben):
    admin = tenant.admin()
    admin.create_space(id="team")
    admin.set_member(space="team", user_id="ana", scopes=["read"])
    note = admin.remember(content="Ours.", space="team")["id"]
    assert (told(ana), told(ben)) == ([("memory.created", note)], [])
    assert ana.list_changes(space="team")["changes"][0]["space"] == "team"
    admin.remove_member(space="team", user_id="ana")
    assert told(ana) == []


def test_following_the_cursor_misses_nothing_while_users_write_side_by_side(tenant, backend):
    def write(user):
        client = tenant.client(user)
        return [client.remember(content=f"Note {number}.")["id"] for number in range(8)]

    heard, cursor = [], backend.list_changes()["next_cursor"]
    with ThreadPoolExecutor(6) as pool:
        writers = [pool.submit(write, f"user {number}") for number in range(6)]
        while True:
            finished = all(one.done() for one in writers)
            page = backend.list_changes(cursor=cursor, limit=5)
            heard, cursor = heard + [one["memory_id"] for one in page["changes"]], page["next_cursor"]
            if finished and not page["has_more"]:
                break
    assert sorted(heard) == sorted(one for writer in writers for one in writer.result())


def test_a_cursor_is_refused_once_changes_after_it_are_gone_or_if_it_is_anothers(server, ana):
    stale = ana.list_changes()["next_cursor"]
    ana.remember(content="One.")
    current = ana.list_changes()["next_cursor"]
    server.catch_up()
    server.catch_up(31 * 86_400)
    with refused("cursor_expired", "30 days") as refusal:
        ana.list_changes(cursor=stale)
    assert refusal.value.status == 410
    assert ana.list_changes(cursor=current)["next_cursor"] == current
    for bad in ("1", current + "9", server.tenant().client().list_changes()["next_cursor"]):
        with refused("invalid_request", "`cursor`"):
            ana.list_changes(cursor=bad)
