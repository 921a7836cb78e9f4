import json

import pytest

from auth import spaces
from tests.harness.clients import ALL_SCOPES, refused
from tests.harness.exports import entries_of, file_of, link
from tests.harness.processes import SECRETS, Serving, memhold
from tests.harness.sockets import begun, outcome_on
from tests.harness.waiting import eventually

TEAM = {"space": "team"}


@pytest.fixture
def admin(tenant):
    admin = tenant.admin()
    admin.create_space(id="team", name="The team")
    for user in ("ana", "ben"):
        admin.set_member(**TEAM, user_id=user, scopes=ALL_SCOPES)
    return admin


def test_reads_cover_the_user_their_spaces_and_the_tenant_until_a_membership_ends(tenant, admin, ana, ben):
    note = ana.remember(content="The staging server is called Petrel.", **TEAM)
    ben.remember(content="My own server is called Gull.")
    admin.remember(content="The company server is called Tern.", visibility="tenant")
    ana.index_now(source="wiki", documents=[{"path": "a.md", "text": "Petrel runs in Oslo."}], **TEAM)
    assert (note["visibility"], note["space"], note["user_id"]) == ("space", "team", "ana")

    def reads():
        return [
            ben.search_memory(query="server"),
            ben.mcp.recall(query="What is the staging server called?"),
            ben.list_memories(),
            ben.graph_memory(min_mentions=1),
            ben.query_timeline(),
            ben.search_by_date(),
        ]

    assert all("Petrel" in str(reply) for reply in reads())
    assert (len(ben.texts("server called")), len(ben.contents(**TEAM)), len(ben.contents(visibility="user"))) == (
        4,
        2,
        1,
    )
    assert ben.get_document(source="wiki", path="a.md")["space"] == "team"
    assert [one["text"] for one in ben.get_user_profile(**TEAM)["facts"]] == [note["content"]]
    assert "Petrel" not in str([ben.get_user_profile(), ben.export_memories(), tenant.client("cy").list_memories()])
    assert ben.list_memberships()["memberships"] == [{"space": "team", "name": "The team", "scopes": [*ALL_SCOPES]}]
    assert [one["user_id"] for one in admin.list_users()["users"]] == ["ben"]

    admin.remove_member(**TEAM, user_id="ben")
    assert not any("Petrel" in str(reply) for reply in reads())
    assert ben.list_sources()["sources"] == ben.list_memberships()["memberships"] == []
    details = set()
    for space in ("team", "nope"):
        with refused("not_found") as refusal:
            ben.search_memory(query="server", space=space)
        details.add(refusal.value.detail.replace(space, ""))
    assert len(details) == 1


def test_a_colleagues_words_never_pass_for_the_users(admin, clock, ana, ben):
    ana.say("I live in Porto.", **TEAM)
    clock.advance(days=30)
    ben.say("I live in Oslo now.", **TEAM)
    context = ben.recall(query="Where do I live?")["context"]
    assert "conversation in the space team" in context
    assert "user: (by ana) I live in Porto." in context
    assert "known of the user" not in context
    assert {(hit["user_id"], hit["outdated_by"]) for hit in ben.search_memory(query="live")["hits"]} == {
        ("ana", None),
        ("ben", None),
    }


def test_two_members_who_say_the_same_are_both_heard(admin, ana, ben):
    for member in (ana, ben):
        member.say("Agreed.", **TEAM)
        member.remember(content="Ship on Friday.", **TEAM)
    assert ana.contents() == ["Agreed.", "Ship on Friday."] * 2


def test_a_scope_is_needed_on_the_key_and_on_the_membership(tenant, admin, ana, ben, clock):
    note = ana.remember(content="Ship on Friday.", **TEAM)
    with refused("insufficient_scope", "Use a key"):
        tenant.client("ben", ["read"]).remember(content="No.", **TEAM)
    admin.set_member(**TEAM, user_id="ben", scopes=["write", "read"])
    for change in ({"archived": True}, {"expires_at": clock.ago(days=-1)}):
        with refused("insufficient_scope", "in the space 'team'"):
            ben.update(id=note["id"], **change)
    with refused("insufficient_scope", "in the space 'team'"):
        ben.sync_source(source="wiki", manifest=[{"path": "a", "sha256": "0" * 64}], remove=True, **TEAM)
    assert ben.add_feedback(feedback_content="Ship on Monday.", memory_id=note["id"])["memory"]["space"] == "team"


def test_nothing_ties_a_space_to_a_users_own_memory(admin, ana):
    own, shared = ana.remember(content="Mine."), ana.remember(content="Ours.", **TEAM)
    with refused("invalid_request", "users or spaces"):
        link(ana, own, shared)
    with refused("invalid_request", "`space`"):
        ana.remember(content="Drawn.", derived_from=[shared["id"]])
    with refused("not_found"):
        ana.remember(content="Drawn.", derived_from=[own["id"]], **TEAM)
    for name, more in (("remember", {"content": "x", "visibility": "tenant"}), ("list_memories", {"all_users": True})):
        with refused("invalid_request", "cannot be combined"):
            admin.call(name, **TEAM, **more)


def test_erasing_a_user_takes_what_they_wrote_in_a_space(server, tenant, admin, ana, ben):
    ana.say("The zanzibar plan is mine.", **TEAM)
    rewritten, kept = ana.remember(content="A zanzibar draft.", **TEAM), ben.remember(content="Kept.", **TEAM)
    ben.update(id=rewritten["id"], content="Rewritten.")
    link(ana, rewritten, kept, context="zanzibar")
    ana.update(id=ben.remember(content="Before.", **TEAM)["id"], content="After zanzibar.")
    assert admin.delete_user(user_id="ana")["deleted"] == 2
    assert (ben.contents(), server.tables_holding("zanzibar", tenant.id)) == (["Rewritten.", "Kept."], set())
    assert [one["user_id"] for one in admin.list_members(**TEAM)["members"]] == ["ben"]


def test_a_successor_takes_no_title_that_would_outlast_its_author(server, tenant, admin, ana, ben):
    theirs = ana.remember(content="We meet on Monday.", title="Zanzibar", **TEAM)["id"]
    new = ben.remember(content="We meet on Friday.", supersedes=[theirs], **TEAM)
    assert (new["title"], "another member's" in new["warnings"][0]) == (None, True)
    own = ben.remember(content="Lunch is at one.", title="Lunch", **TEAM)["id"]
    assert ben.remember(content="Lunch is at two.", supersedes=[own], **TEAM)["title"] == "Lunch"
    admin.delete_user(user_id="ana")
    assert server.tables_holding("Zanzibar", tenant.id) == set()


def test_a_deleted_space_leaves_nothing_for_the_next_of_its_name(server, tenant, admin, ana):
    ana.say("In zanzibar.", conversation_id="zanzibar", **TEAM)
    assert admin.delete_space(**TEAM) == {"deleted": 1}
    assert server.tables_holding("zanzibar", tenant.id) == set()
    assert not any(server.points(tenant.id).values())
    assert admin.create_space(id="team")["members"] == 0
    logged = [(one["action"], one["ids"][:2]) for one in admin.get_audit_log()["events"]]
    assert ("set_member", ["team", "ana"]) in logged


def test_administration_refuses_bad_input(admin, monkeypatch):
    with refused("space_exists"):
        admin.create_space(id="team")
    for bad in ("a/b", "..", " padded", ""):
        with refused("invalid_request", "`id`"):
            admin.create_space(id=bad)
    for scopes in ([], ["admin"]):
        with refused("invalid_request", "`scopes"):
            admin.set_member(**TEAM, user_id="cy", scopes=scopes)
    with refused("not_found"):
        admin.set_member(space="nope", user_id="cy", scopes=["read"])
    with refused("not_found"):
        admin.remember(content="Lost?", space="nope")
    admin.create_space(id="Équipe 2")
    monkeypatch.setattr(spaces, "MOST_SPACES_A_USER", 1)
    with refused("limit_exceeded"):
        admin.set_member(space="Équipe 2", user_id="ana", scopes=["read"])
    first = admin.list_spaces(limit=1)
    listed = first["spaces"] + admin.list_spaces(cursor=first["next_cursor"])["spaces"]
    assert {one["id"]: one["members"] for one in listed} == {"team": 2, "Équipe 2": 0}


def test_spaces_move_with_their_tenant_and_an_ended_membership_stays_ended(server, admin, ana):
    ana.say("Hello, team.", **TEAM)
    file, target = admin.export_memories(all_users=True), server.tenant()
    there = target.admin()
    there.import_memories(body=file, all_users=True)
    assert [one["user_id"] for one in target.client("ben").list_memories()["memories"]] == ["ana"]
    there.remove_member(**TEAM, user_id="ben")
    assert there.import_memories(body=file, all_users=True)["conflicts"] == 1
    assert target.client("ben").contents() == []


def test_an_import_cannot_make_members_or_speak_for_another(admin, ana, ben):
    with refused("invalid_line", "whole tenant"):
        ben.import_memories(body=file_of([{"line": "member", "space": "team", "user_id": "cy", "scopes": ["read"]}]))
    ana.remember(content="Ours.", **TEAM)
    file = ana.export_memories(**TEAM)
    admin.create_space(id="other")
    admin.set_member(space="other", user_id="ben", scopes=ALL_SCOPES)
    ben.import_memories(body=file, space="other")
    assert [one["user_id"] for one in ben.list_memories(space="other")["memories"]] == ["ben"]


def test_an_open_import_ends_with_the_membership(admin, ana):
    ana.remember(content="A note.")
    note = entries_of(ana.export_memories())[0]
    lines = file_of([note | {"id": f"{note['id'][:-4]}{number:04}"} for number in range(150)]).splitlines(True)
    with begun(ana, "POST", "/import?space=team", sum(map(len, lines))) as sock:
        sock.sendall(b"".join(lines[:110]))
        eventually(lambda: admin.contents(**TEAM))
        admin.remove_member(**TEAM, user_id="ana")
        sock.sendall(b"".join(lines[110:]))
        assert outcome_on(sock) == (404, "not_found")
    assert admin.page_memories(**TEAM)["total"] == 100


def test_the_compatible_routes_keep_to_memberships(server, tenant, admin, ana):
    note = ana.remember(content="Ship on Friday.", **TEAM)
    for user, status in (("ben", 200), ("cy", 404)):
        headers = {"Authorization": f"Token {tenant.client(user).key}"}
        for path in (f"/mem0/v1/memories/{note['id']}/", f"/memos/get/memory/{note['id']}"):
            reply = server.http.get(server.url + path, headers=headers)
            assert (reply.status_code, "Friday" in reply.text) == (status, status == 200)
        assert server.http.delete(f"{server.url}/mem0/v1/memories/?user_id={user}", headers=headers).is_success
    assert ana.contents() == [note["content"]]


@pytest.mark.slow
def test_the_commands_manage_spaces_beside_a_server(tmp_path):
    def space(*arguments):
        return json.loads(memhold("space", arguments[0], "acme", *arguments[1:], data_dir=tmp_path).stdout)

    with Serving(data_dir=tmp_path, **SECRETS) as server:
        ana = server.tenant(id="acme").client("ana")
        space("create", "team")
        assert space("set-member", "team", "ana") == space("members", "team")[0]
        ana.remember(content="Ours.", **TEAM)
        assert space("remove-member", "team", "ana")["scopes"] == ana.contents() == []
        assert (space("delete", "team", "--yes"), space("list")) == ({"deleted": 1}, [])
        flags = "--turn-retention-days", "30", "--redact", "cards,emails", "--max-memories-per-user", "5"
        changed = json.loads(memhold("tenant", "update", "acme", *flags, data_dir=tmp_path).stdout)
        assert changed["settings"]["retention_days"] == {"turn": 30, "note": None, "document": None}
        assert (changed["settings"]["redact"], changed["limits"]["max_memories_per_user"]) == (["cards", "emails"], 5)
