import unicodedata

import pytest

from tests.harness.clients import refused

HELLO = [{"role": "user", "content": "I keep bees."}]


def test_replies_say_how_the_user_was_found(ana, backend):
    found = [
        ana.say("One."),
        backend.with_headers(X_Memhold_User="ana").say("Two."),
        backend.say("Three.", user_id="ana"),
    ]
    assert [(one["user_id"], one["identity"], one["warnings"]) for one in found] == [
        ("ana", "credential", []),
        ("ana", "explicit", []),
        ("ana", "explicit", []),
    ]
    assert ana.contents() == ["One.", "Two.", "Three."]


def test_a_first_message_derives_a_user_with_a_warning(tenant, backend):
    added = backend.add_message(messages=HELLO, conversation_first_message="Café time")
    assert added["identity"] == "derived"
    assert "same words" in added["warnings"][0]

    retyped = f"  {unicodedata.normalize('NFD', 'Café time')}\n"
    found = tenant.client().mcp.search_memory(query="bees", conversation_first_message=retyped)
    assert (found["user_id"], found["warnings"]) == (added["user_id"], added["warnings"])
    assert [hit["conversation_id"] for hit in found["hits"]] == [added["conversation_id"]]
    assert backend.texts("bees", conversation_first_message="Tea time") == []


def test_the_same_words_derive_different_users_in_different_tenants(server):
    replies = [server.tenant().client().add_message(messages=HELLO, conversation_first_message="Hi") for _ in "ab"]
    assert replies[0]["user_id"] != replies[1]["user_id"]


def test_a_known_user_wins_over_the_first_message_which_then_names_the_conversation(ana, ben):
    first, second, other = (
        client.add_message(messages=HELLO, conversation_first_message=opening)
        for client, opening in ((ana, "Hi"), (ana, "Good day"), (ben, "Hi"))
    )
    assert first["user_id"] == second["user_id"] == "ana"
    assert len({first["conversation_id"], second["conversation_id"], other["conversation_id"]}) == 3


def test_with_derivation_off_a_first_message_confines_nothing_so_it_is_refused(tenant, ana, backend):
    note = ana.remember(content="I keep bees.")
    tenant.admin().update_tenant(settings={"derive_users": False})
    with refused("user_required"):
        backend.get_memory(id=note["id"], conversation_first_message="Hi")


def test_with_no_user_an_unbound_key_acts_only_on_ids_and_on_what_is_shared(ana, backend):
    note = ana.remember(content="I keep bees.")
    backend.remember(content="The office keeps bees.", visibility="tenant")
    for call in (lambda: backend.texts("bees"), backend.list_memories, lambda: backend.remember(content="x")):
        with refused("user_required", "user_id"):
            call()
    assert backend.get_memory(id=note["id"])["user_id"] == "ana"
    assert backend.texts("bees", visibility="tenant") == ["The office keeps bees."]


def test_all_users_is_for_an_unbound_key_by_rest(ana, ben, backend):
    ana.remember(content="Ana's.")
    ben.remember(content="Ben's.")
    assert backend.contents(all_users=True) == ["Ana's.", "Ben's."]
    with refused("user_mismatch"):
        ana.list_memories(all_users=True)
    with refused("invalid_request", "all_users"):
        backend.list_memories(all_users=True, user_id="ana")
    with refused("invalid_request", "REST only"):
        backend.mcp.list_memories(all_users=True)


def test_a_bound_key_refuses_a_header_that_names_another_user(ana):
    assert ana.with_headers(X_Memhold_User="ana").contents() == []
    with refused("user_mismatch"):
        ana.with_headers(X_Memhold_User="ben").list_memories()


def test_an_empty_or_doubled_user_header_never_widens_the_request(server, ana, backend):
    path = f"/memories/{ana.remember(content='Private.')['id']}"
    assert backend.request("GET", path, {"X-Memhold-User": ""}).status_code == 400
    doubled = [*backend.headers.items(), ("X-Memhold-User", "ben"), ("X-Memhold-User", "ana")]
    assert server.http.get(backend.base + path, headers=doubled).status_code == 400


@pytest.mark.parametrize("user_id", ["Zoë 李", "a'; DROP TABLE memories; --", "100%_", "ana ", "ANA"])
def test_a_user_id_is_free_text_and_exact(ana, backend, user_id):
    ana.remember(content="Ana's.")
    backend.remember(content="Theirs.", user_id=user_id)
    assert backend.contents(user_id=user_id) == backend.texts("whose", user_id=user_id) == ["Theirs."]


def test_the_user_header_is_utf8(backend):
    backend.remember(content="Theirs.", user_id="Zoë 李")
    assert backend.with_headers(X_Memhold_User="Zoë 李".encode()).contents() == ["Theirs."]


@pytest.mark.parametrize("user_id", ["", "a/b", "ana\n", "a\x00", "x" * 257])
def test_a_malformed_user_id_is_refused(backend, user_id):
    with refused("invalid_request", "user_id"):
        backend.remember(content="x", user_id=user_id)


def test_every_user_reads_what_is_shared_and_only_an_unbound_key_changes_it(ana, backend):
    shared = backend.remember(content="Payday is the 25th.", visibility="tenant", user_id="ben")
    assert (shared["user_id"], shared["visibility"]) == (None, "tenant")
    assert ana.texts("payday") == ["Payday is the 25th."]
    chunk_id = shared["chunk_ids"][0]
    for client in (ana, backend.with_headers(X_Memhold_User="ana")):
        for name, arguments in {
            "remember": {"content": "x", "visibility": "tenant"},
            "update": {"id": shared["id"], "content": "x"},
            "forget": {"id": shared["id"]},
            "delete_memory": {"memory_ids": [shared["id"]]},
            "pin_memory": {"chunk_id": chunk_id},
            "forget_memory": {"chunk_id": chunk_id},
        }.items():
            with refused("shared_memory"):
                client.call(name, **arguments)
    assert backend.delete_memory(memory_ids=[shared["id"]])["deleted"] == 1


def test_without_read_a_reply_holds_ids_and_what_was_sent(tenant, ana):
    note = ana.remember(content="Private.", title="Also private")
    reply = tenant.client("ana", ["write"]).mcp.update(id=note["id"], importance=0.2)
    envelope = {"user_id": "ana", "identity": "credential", "warnings": [], "indexed": True}
    assert reply == {"id": note["id"], "chunk_ids": note["chunk_ids"], "importance": 0.2, **envelope}


def test_archiving_needs_delete_by_whichever_call(tenant, ana):
    note, writer = ana.remember(content="Keep me."), tenant.client("ana", ["read", "write"])
    with refused("insufficient_scope", "`delete`"):
        writer.update(id=note["id"], archived=True)
    ana.forget(id=note["id"])
    assert writer.update(id=note["id"], archived=False)["archived"] is False
