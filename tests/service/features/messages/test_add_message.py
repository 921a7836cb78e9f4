from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.clients import Rest, refused

HISTORY = ["I moved to Porto.", "How do you like it?", "My PIN is 4417.", "Noted."]


def test_turns_are_stored_as_sent_and_searchable_at_once(ana):
    message = {"role": "user", "name": "Ana", "content": " I moved to Porto.\n", "chat_time": "2024-05-06T07:08:09Z"}
    added = ana.say(message | {"metadata": {"user_id": "ben", "n": [1]}}, scope="home", agent_id="a1", tags=["move"])
    assert (added["skipped"], added["indexed"], added["conversation_id"]) == (0, True, "chat")
    stored = ana.get_memory(id=added["memory_ids"][0])
    expected = {
        "content": " I moved to Porto.\n",
        "role": "user",
        "name": "Ana",
        "created_at": "2024-05-06T07:08:09Z",
        "type": "episodic",
        "user_id": "ana",
        "metadata": {"user_id": "ben", "n": [1]},
        "scope": "home",
        "agent_id": "a1",
        "tags": ["move"],
    }
    assert {name: stored[name] for name in expected} == expected
    found = ana.search_memory(query="Which city is my home?")
    assert ([hit["chunk_id"] for hit in found["hits"]], found["degraded"]) == (stored["chunk_ids"], False)


def test_long_text_is_chunked_never_cut_off_and_appears_once(ana):
    filler = "\n\n".join(f"Paragraph {n} is about the weather, and says nothing else of note." for n in range(150))
    text = f"{filler}\n\nThe spare key is under the heron statue."
    stored = ana.get_memory(id=ana.say(text)["memory_ids"][0])
    assert stored["content"] == text
    assert len(stored["chunk_ids"]) > 5
    (hit,) = ana.search_memory(query="Where is the spare key?")["hits"]
    assert hit["chunk_id"] == stored["chunk_ids"][-1]
    assert "heron" in hit["text"]


def test_a_conversation_must_be_named(ana):
    with refused("invalid_request", "conversation_id"):
        ana.add_message(messages=[{"role": "user", "content": "Hi"}])


def test_one_bad_message_stores_none(ana):
    with refused("invalid_request", "messages[1].chat_time"):
        ana.say("Fine.", {"role": "user", "content": "Hi", "chat_time": "soonish"})
    assert ana.contents() == []


def test_an_exact_repeat_is_skipped_for_two_minutes_and_heard_again_after(clock, ana):
    ana.say("Yes.")
    clock.advance(seconds=120)
    repeat = ana.say("Yes.")
    assert (repeat["skipped"], repeat["memory_ids"]) == (1, [])
    clock.advance(seconds=1)
    assert ana.say("Yes.")["skipped"] == 0


def test_the_same_words_later_or_elsewhere_are_kept(ana, ben):
    replies = [
        ana.say("Yes."),
        ana.say("Sure?"),
        ana.say("Yes."),
        ana.say("Yes.", conversation_id="other"),
        ben.say("Yes."),
    ]
    assert [one["skipped"] for one in [*replies, ana.say("No.", "No.")]] == [0] * 6


def test_a_resent_history_adds_only_what_is_new(clock, ana):
    ana.say(*HISTORY[:2])
    clock.advance(days=3)
    assert ana.say(*HISTORY)["skipped"] == 2
    assert ana.say(*HISTORY, "Thanks.")["skipped"] == 4
    assert ana.contents() == [*HISTORY, "Thanks."]


def test_an_edited_turn_still_counts_as_resent(ana):
    ids = ana.say(*HISTORY)["memory_ids"]
    ana.update(id=ids[2], content="My PIN is private.")
    assert ana.say(*HISTORY, "Bye.")["skipped"] == 4


@pytest.mark.parametrize("how", ["delete", "suppress"])
@pytest.mark.parametrize(
    "resent",
    [HISTORY, [*HISTORY, "Bye."], [*HISTORY[2:], "Bye."]],
    ids=["the same call", "the history and more", "a window of it"],
)
def test_resending_does_not_bring_a_forgotten_turn_back(server, tenant, clock, ana, how, resent):
    secret = ana.get_memory(id=ana.say(*HISTORY)["memory_ids"][2])
    if how == "delete":
        ana.delete_memory(memory_ids=[secret["id"]])
    else:
        ana.forget_memory(chunk_id=secret["chunk_ids"][0])
    clock.advance(days=1)
    ana.say(*resent)
    assert server.tables_holding("My PIN", tenant.id) == set()
    assert ("Bye." in resent) == ("Bye." in ana.contents())


def test_a_history_may_be_resent_without_its_deleted_turn(ana):
    ana.delete_memory(memory_ids=ana.say(*HISTORY)["memory_ids"][2:3])
    kept = [HISTORY[0], HISTORY[1], {"role": "assistant", "content": HISTORY[3]}]
    assert ana.say(*kept, "Bye.")["skipped"] == 3


def test_saying_anew_the_words_of_a_deleted_turn_is_heard(ana):
    ana.delete_memory(memory_ids=ana.say(*HISTORY)["memory_ids"][2:3])
    assert ana.say(HISTORY[2], "Saved again.")["skipped"] == 0


def test_fifty_identical_adds_on_two_replicas_give_one_row(postgres, qdrant_url, start_server):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    one, two = start_server(**options), start_server(**options)
    ana = one.tenant().client("ana")
    clients = [ana, Rest(two, ana.tenant_id, ana.key)] * 25
    with ThreadPoolExecutor(10) as pool:
        added = list(pool.map(lambda client: client.say("Only once."), clients))
        noted = list(pool.map(lambda client: client.remember(content="A note.", idempotency_key="k"), clients))
    assert sum(reply["skipped"] for reply in added) == 49
    assert len({reply["id"] for reply in noted}) == 1
    assert ana.contents() == ["Only once.", "A note."]


def test_a_new_idempotency_key_makes_the_same_words_a_new_turn(ana):
    assert [ana.say("Yes.", idempotency_key=key)["skipped"] for key in ("k1", "k2")] == [0, 0]


def test_a_conversation_reads_in_the_order_sent_when_only_some_turns_have_a_time(clock, ana):
    def at(time, content, role="user"):
        return {"role": role, "content": content, "chat_time": time}

    ana.say("One.", at("2024-05-01T10:00Z", "Two.", "assistant"), "Three.", "Four.", at("2024-05-02", "Five."), "Six.")
    ana.say(at("2024-05-03", "Seven."), "Eight.", "Nine.", "Ten.")
    turns = ana.list_memories(order="oldest")["memories"]
    assert " ".join(turn["content"] for turn in turns) == "One. Two. Three. Four. Five. Six. Seven. Eight. Nine. Ten."
    today = f"{clock():%Y-%m-%d}"
    days = ["2024-05-01"] * 4 + ["2024-05-02"] * 2 + ["2024-05-03"] * 2 + [today] * 2
    assert [turn["created_at"][:10] for turn in turns] == days


def test_an_integer_id_is_its_digits(backend):
    added = backend.say("Hello.", user_id=42, conversation_id=7, agent_id=0)
    assert (added["user_id"], added["conversation_id"]) == ("42", "7")
    assert backend.contents(user_id="42", agent_id="0") == backend.mcp.contents(user_id=42) == ["Hello."]
    for wrong in (True, 4.2):
        with refused("invalid_request", "`user_id`"):
            backend.say("Hello.", user_id=wrong)
