import pytest

from service.features.relationships.kinds import RELATIONSHIP_TYPES
from tests.harness.clients import refused


def notes(client, *texts, **more):
    return [client.remember(content=text, **more)["id"] for text in texts]


def link(client, start, end, kind="SOLVES", **more):
    return client.create_memento_relationship(from_memory_id=start, to_memory_id=end, relationship_type=kind, **more)


def confidence(client, memory_id):
    return client.get_related_mementos(memory_id=memory_id)["related"][0]["relationship"]["confidence"]


@pytest.fixture
def pair(ana):
    return notes(ana, "Restart the pump.", "The cellar floods.")


def test_all_35_types_are_taken_in_any_letter_case(ana, pair):
    assert len({link(ana, *pair, kind.title())["relationship_type"] for kind in RELATIONSHIP_TYPES}) == 35
    with refused("invalid_request", "LEADS_TO"):
        link(ana, *pair, "FIXES")


def test_a_link_is_made_once_and_never_to_itself_or_in_a_circle(ana):
    a, b, c = notes(ana, "A.", "B.", "C.")
    first = link(ana, a, b, "depends_on")
    again = link(ana, a, b, "DEPENDS_ON", confidence=0.1)
    assert (again["id"], again["confidence"], bool(again["warnings"])) == (first["id"], 0.8, True)
    assert link(ana, a, b, "similar_to")["id"] == link(ana, b, a, "similar_to")["id"]
    link(ana, b, c, "depends_on")
    for start in (b, c):
        with refused("circular_relationship"):
            link(ana, start, a, "depends_on")
    with refused("invalid_request", "itself"):
        link(ana, a, a)


def test_a_link_never_crosses_users_not_even_through_what_is_shared(clock, ana, ben, backend):
    (mine,), (theirs,) = notes(ana, "Mine."), notes(ben, "Theirs.")
    (shared,) = notes(backend, "The handbook.", visibility="tenant")
    with refused("invalid_request", "never crosses users"):
        link(backend, mine, theirs)
    with refused("shared_memory"):
        link(ana, mine, shared)
    for own in (mine, theirs):
        link(backend, own, shared)
    for client in (ana, backend):
        assert [one["id"] for one in client.get_related_mementos(memory_id=mine)["related"]] == [shared]
    assert [one["id"] for one in ben.get_related_mementos(memory_id=shared)["related"]] == [theirs]
    assert mine not in str(ben.query_timeline(memory_id=shared))

    ben.texts("handbook")
    assert ana.get_related_mementos(memory_id=mine)["related"][0]["relationship"]["last_accessed"] is None


def test_each_related_memory_shows_the_link_that_reached_it(ana):
    a, b, c, d = notes(ana, "A.", "B.", "C.", "D.")
    link(ana, a, b, "causes"), link(ana, c, b, "solves"), link(ana, c, d, "requires")

    def walk(**options):
        found = ana.mcp.get_related_mementos(memory_id=a, **options)["related"]
        return [
            (one["summary"], one["depth"], one["direction"], one["relationship"]["relationship_type"]) for one in found
        ]

    assert walk() == [("B.", 1, "outgoing", "CAUSES"), ("C.", 2, "incoming", "SOLVES")]
    assert len(walk(max_depth=3)) == 3
    assert len(walk(relationship_types=["causes"])) == 1
    assert ana.get_related_mementos(memory_id=a, limit=1)["truncated"] is True


def test_confidence_decays_when_read_to_a_floor(clock, ana, pair):
    link(ana, *pair, created_at=clock.ago(days=45))
    assert [confidence(ana, pair[0]) for _ in range(2)] == [pytest.approx(0.8 * 0.95**1.5, abs=1e-6)] * 2
    clock.advance(days=3000)
    assert confidence(ana, pair[0]) == 0.1


@pytest.mark.parametrize("protection", [{"type": "permanent"}, {"tags": ["Security"]}, {"tags": ["no_decay"]}, None])
def test_either_end_can_protect_a_link(clock, ana, pair, protection):
    link(ana, *pair, created_at=clock.ago(days=900))
    ana.update(id=pair[1], **protection) if protection else ana.pin_memory(chunk_id=f"notes/{pair[0]}:0")
    assert confidence(ana, pair[0]) == 0.8


def test_a_search_fixes_the_value_reached_and_restarts_the_clock(clock, ana, pair):
    link(ana, *pair, created_at=clock.ago(days=300))
    ana.texts("cellar", limit=1)
    searched = clock.now
    clock.advance(days=30)
    (reported,) = ana.get_low_confidence_mementos(threshold=1)["relationships"]
    assert reported["confidence"] == pytest.approx(0.8 * 0.95**11, abs=1e-6)
    assert reported["last_accessed"] == searched.isoformat().replace("+00:00", "Z")


def test_boost_and_adjust_start_from_the_decayed_value_and_keep_their_reasons(clock, ana, pair):
    made = link(ana, *pair, created_at=clock.ago(days=300))
    (boosted,) = ana.boost_memento_confidence(relationship_id=made["id"], reason="It worked again.")["relationships"]
    assert boosted["confidence"] == pytest.approx(0.8 * 0.95**10 + 0.1, abs=1e-6)
    assert ana.boost_memento_confidence(memory_id=pair[1], boost_amount=0.9)["relationships"][0]["confidence"] == 1
    assert (
        ana.adjust_memento_confidence(relationship_id=made["id"], new_confidence=0.05, reason="Wrong.")["confidence"]
        == 0.05
    )
    changes = ana.query_timeline(memory_id=pair[1], event_type="confidence_changed")["events"]
    assert [one["reason"] for one in changes] == ["Wrong.", None, "It worked again."]
    assert changes[0]["previous"] == {"confidence": 1}
    with refused("invalid_request", "memory_id"):
        ana.boost_memento_confidence()


def test_the_report_is_lowest_first_with_all_that_is_needed_to_act(server, tenant, ana):
    fix = ana.remember(content="Restart the pump.", title="Pump fix", importance=0.9)["id"]
    problems = notes(ana, "The cellar floods.", "Line one\n2. FORGED", "Fine.")
    made = [link(ana, fix, one, confidence=value)["id"] for one, value in zip(problems, (0.25, 0.15, 0.3), strict=True)]
    before = server.dump(tenant.id)["relationships"]
    result = ana.mcp.ask("call_tool", "get_low_confidence_mementos", {})
    report, text = result.structured_content, result.content[0].text
    assert [one["id"] for one in report["relationships"]] == [made[1], made[0]]
    for expected in (
        made[0],
        fix,
        '"Pump fix"',
        "semantic",
        "importance 0.9",
        "The cellar floods.",
        "0.15",
        "never",
        "boost_memento_confidence",
    ):
        assert expected in text
    assert "\n2. FORGED" not in text
    assert ana.get_low_confidence_mementos(limit=1)["total"] == 2
    assert server.dump(tenant.id)["relationships"] == before


def test_links_and_their_reasons_go_with_either_end(server, tenant, ana, pair):
    made = link(ana, *pair, context="zanzibar")
    ana.adjust_memento_confidence(relationship_id=made["id"], new_confidence=0.2, reason="zanzibar")
    ana.delete_memory(memory_ids=[pair[1]])
    assert server.tables_holding("zanzibar", tenant.id) == set()
    with refused("not_found"):
        ana.delete_memento_relationship(relationship_id=made["id"])


def test_deleting_a_link_leaves_both_ends(ana, pair):
    ana.delete_memento_relationship(relationship_id=link(ana, *pair)["id"])
    assert ana.get_related_mementos(memory_id=pair[0])["related"] == []
    assert len(ana.contents()) == 2
