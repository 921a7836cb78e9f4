"""What a correction carries over, retires or warns of."""

import pytest

from tests.harness.clients import refused


def link(client, start, goal, kind):
    client.create_memento_relationship(from_memory_id=start, to_memory_id=goal, relationship_type=kind, confidence=0.6)


def links_of(client, memory_id):
    related = client.get_related_mementos(memory_id=memory_id, max_depth=1)["related"]
    return {(one["id"], one["relationship"]["relationship_type"], one["relationship"]["confidence"]) for one in related}


def test_a_successor_keeps_the_pin_links_title_and_kind(ana):
    old = ana.remember(content="I live in Lisbon.", title="Home", kind="fact")
    commute = ana.remember(content="The commute is long.")["id"]
    ana.pin_memory(chunk_id=old["chunk_ids"][0])
    link(ana, old["id"], commute, "CAUSES")
    new = ana.remember(content="I live in Porto.", supersedes=[old["id"]])
    assert (new["pinned"], new["title"], new["kind"], new["warnings"]) == (True, "Home", "fact", [])
    assert links_of(ana, new["id"]) == links_of(ana, old["id"]) == {(commute, "CAUSES", 0.6)}
    assert ana.contents(kind="fact") == ["I live in Porto."]


def test_a_links_context_is_erased_with_the_note_that_it_was_written_for(server, tenant, ana):
    old, other = (ana.remember(content=text)["id"] for text in ("I live in Zanzibar.", "The commute is long."))
    ends = {"from_memory_id": old, "to_memory_id": other}
    ana.create_memento_relationship(**ends, relationship_type="CAUSES", context="Since zanzibar is far.")
    new = ana.remember(content="I live in Porto.", supersedes=[old])["id"]
    ana.delete_memory(memory_ids=[old])
    assert [one[0] for one in links_of(ana, new)] == [other]
    assert not server.tables_holding("zanzibar", tenant.id)


def test_a_title_that_says_what_changed_is_dropped_aloud(ana):
    old = ana.remember(content="I live in Lisbon.", title="The Lisbon flat")
    new = ana.remember(content="I live in Porto.", supersedes=[old["id"]])
    assert (new["title"], "`title` was not kept" in new["warnings"][0]) == (None, True)


def test_a_merge_makes_no_loop_circle_or_double(ana):
    one, two, other = (ana.remember(content=text)["id"] for text in ("One.", "Two.", "Other."))
    for ends in ((one, two, "FOLLOWS"), (one, other, "CAUSES"), (other, two, "CAUSES")):
        link(ana, *ends)
    link(ana, one, other, "RELATED_TO")
    link(ana, other, two, "RELATED_TO")
    merged = ana.remember(content="One and two.", supersedes=[one, two])["id"]
    own = [
        one
        for one in ana.list_relationships()["relationships"]
        if merged in (one["from_memory_id"], one["to_memory_id"])
    ]
    assert sorted(one["relationship_type"] for one in own) == ["CAUSES", "RELATED_TO"]


def test_a_correction_retires_the_facts_that_it_contradicts_and_names_the_rest(ana):
    turn, other = ana.say("I live in Lisbon with my dog Rex.", "Lisbon is sunny.")["memory_ids"]
    drawn = {"The user lives in Lisbon.": [turn], "The user has a dog.": [turn], "They know Lisbon.": [turn, other]}
    wrong, *left = (ana.remember(content=text, derived_from=sources)["id"] for text, sources in drawn.items())
    (warning,) = ana.update(id=turn, content="I live in Porto with my dog Rex.")["warnings"]
    assert ana.get_memory(id=wrong)["superseded_by"] == turn
    assert [one in warning for one in (wrong, *left)] == [False, True, True]
    assert all(one in ana.remember(content="I moved.", supersedes=[turn])["warnings"][0] for one in left)


def test_an_edit_can_be_made_conditional(ana, clock):
    note = ana.remember(content="One.")
    clock.advance(seconds=1)
    ana.update(id=note["id"], content="Two.", if_updated_at=note["updated_at"])
    with refused("edit_conflict"):
        ana.update(id=note["id"], content="Three.", if_updated_at=note["updated_at"])
    assert ana.contents() == ["Two."]


def test_what_stays_hidden_or_doubled_is_said(ana):
    old = ana.remember(content="One.", summary="The first.")["id"]
    new = ana.remember(content="Two.", supersedes=[old])["id"]
    superseded, summary = ana.update(id=old, content="One, mended.")["warnings"]
    assert (new in superseded, "`summary` is unchanged" in summary) == (True, True)
    assert new in ana.update(id=old, superseded=False)["warnings"][0]
    newer = ana.remember(content="Three.", supersedes=[old])["id"]
    assert f"no successor: {old}" in ana.delete_memory(memory_ids=[newer])["warnings"][-1]


@pytest.mark.parametrize(
    ("order", "at", "page"), [("oldest", 5, "34567"), ("oldest", 1, "01234"), ("newest", 5, "76543")]
)
def test_a_list_can_open_around_a_memory(ana, ben, order, at, page):
    ids = ana.say(*"0123456789")["memory_ids"]
    assert (
        "".join(one["content"] for one in ana.list_memories(around=ids[at], order=order, limit=5)["memories"]) == page
    )
    with refused("not_found"):
        ben.list_memories(around=ids[at])
