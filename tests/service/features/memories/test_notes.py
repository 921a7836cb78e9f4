import math

import pytest

from tests.harness.clients import refused


def test_a_note_has_the_documented_defaults(ana):
    note = ana.remember(content="I am allergic to peanuts.")
    expected = {"type": "semantic", "scope": "global", "visibility": "user", "importance": 0.7, "weight": 0.7}
    assert {name: note[name] for name in expected} == expected
    assert note["chunk_ids"] == [f"notes/{note['id']}:0"]
    assert ana.get_memory(id=note["id"]) | {"indexed": True} == note


def test_an_update_changes_what_is_sent_reindexes_and_keeps_the_earlier_text(server, tenant, ana):
    note = ana.remember(content="I drive a Volvo.", title="Car", tags=["old"], kind="fact")
    changed = ana.update(id=note["id"], content="I ride a bicycle.", tags=["new"], kind=None)
    assert (changed["title"], changed["tags"], changed["kind"], changed["indexed"]) == ("Car", ["new"], None, True)
    assert changed["chunk_ids"] == [f"notes/{note['id']}:1"]
    assert ana.texts("Volvo") == ana.texts("bicycle", tags=["new"]) == ["I ride a bicycle."]
    assert ana.texts("bicycle", tags=["old"]) == []
    assert server.tables_holding("Volvo", tenant.id) == {"events"}
    with refused("not_found"):
        ana.pin_memory(chunk_id=note["chunk_ids"][0])


def test_a_title_is_searched_and_a_new_one_replaces_it(ana):
    ana.remember(content="Something else entirely.")
    note = ana.remember(content="It is 4417.", title="Garage code")
    assert ana.texts("garage", min_score=0.3) == ["It is 4417."]
    assert ana.update(id=note["id"], title="Locker number")["chunk_ids"] == note["chunk_ids"]
    assert ana.texts("locker", min_score=0.3) == ["It is 4417."]
    assert ana.texts("garage", min_score=0.3) == []


@pytest.mark.parametrize(("kind", "rate"), [("episodic", 0.15), ("semantic", 0.03), ("permanent", 0)])
def test_weight_decays_when_read_and_a_search_restarts_it(clock, ana, kind, rate):
    note = ana.remember(content="I keep bees.", type=kind, importance=0.9, created_at=clock.ago(days=10))
    weights = [ana.get_memory(id=note["id"])["weight"] for _ in range(2)]
    assert weights == [pytest.approx(0.9 * math.exp(-rate * 10), abs=1e-6)] * 2
    ana.texts("bees")
    assert ana.get_memory(id=note["id"])["weight"] == 0.9


def test_age_alone_hides_nothing(clock, ana):
    ana.say({"role": "user", "content": "My blood type is AB negative.", "chat_time": clock.ago(days=1100)})
    ana.say(*(f"I typed up report {n} today." for n in range(12)), conversation_id="recent")
    assert ana.texts("What is my blood type?")[0] == "My blood type is AB negative."


def test_the_scope_is_the_argument_then_the_header_then_the_keys(tenant, ana):
    keyed = tenant.client("ana", default_scope="key")
    headed = keyed.with_headers(X_Memhold_Scope="header")
    notes = [ana.remember(content="global"), keyed.remember(content="key"), headed.mcp.remember(content="header")]
    notes.append(headed.remember(content="argument", scope="argument"))
    assert [note["scope"] for note in notes] == ana.contents()
    assert keyed.contents() == ["global", "key"]
    assert sorted(headed.texts("anything")) == ["global", "header"]
    assert headed.contents(scope="argument") == ["global", "argument"]


@pytest.mark.parametrize("order", ["newest", "oldest"])
def test_pages_cover_every_memory_once_even_when_times_tie(ana, order):
    ids = ana.say(*(f"Turn {n}." for n in range(7)))["memory_ids"]
    page = ana.list_memories(limit=3, order=order)
    seen = [one["id"] for one in page["memories"]]
    ana.delete_memory(memory_ids=seen[-1:])
    while page["next_cursor"]:
        page = ana.list_memories(limit=3, order=order, cursor=page["next_cursor"])
        seen += [one["id"] for one in page["memories"]]
    assert seen == (ids if order == "oldest" else ids[::-1])
