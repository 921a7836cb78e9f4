from tests.harness.clients import refused


def test_after_a_move_search_gives_the_new_city_and_as_of_the_old(clock, ana):
    old = ana.remember(content="I live in Lisbon.", created_at=clock.ago(days=400))
    new = ana.remember(content="I live in Oslo.", created_at=clock.ago(days=30), supersedes=[old["id"]])
    assert ana.texts("Where do I live?") == ana.texts("home", as_of=clock.ago(days=30)) == ["I live in Oslo."]
    assert ana.texts("Where do I live?", as_of=clock.ago(days=31)) == ["I live in Lisbon."]
    assert ana.texts("Where do I live?", as_of=clock.ago(days=500)) == []
    stored = ana.get_memory(id=old["id"])
    assert (stored["superseded_by"], stored["valid_until"]) == (new["id"], new["created_at"])
    assert ana.contents(include_superseded=True) == ["I live in Lisbon.", "I live in Oslo."]

    ana.update(id=old["id"], superseded=False)
    assert len(ana.texts("Where do I live?")) == 2


def test_superseding_is_atomic_safe_to_repeat_and_happens_once(ana):
    old = ana.remember(content="Old.")["id"]
    with refused("not_found"):
        ana.remember(content="New.", supersedes=[old, "no-such-id"])
    assert ana.contents() == ["Old."]
    assert len({ana.remember(content="New.", supersedes=[old])["id"] for _ in range(2)}) == 1
    with refused("already_superseded"):
        ana.remember(content="Newer.", supersedes=[old])


def test_deleting_a_correction_does_not_bring_the_old_fact_back(ana):
    old = ana.remember(content="Old.")["id"]
    ana.delete_memory(memory_ids=[ana.remember(content="New.", supersedes=[old])["id"]])
    assert ana.contents() == []
    assert ana.get_memory(id=old)["superseded_by"] is None


def test_nothing_is_superseded_or_derived_across_users(ana, backend):
    mine = ana.remember(content="Mine.")["id"]
    for field in ("supersedes", "derived_from"):
        with refused("invalid_request", field):
            backend.remember(content="For all.", visibility="tenant", **{field: [mine]})


def test_an_exact_repeat_reinforces_and_a_near_one_is_kept(clock, ana):
    first = ana.remember(content="My flight is at 9:15.", tags=["trip"], created_at=clock.ago(days=20))
    again = ana.remember(content=" My flight is at 9:15.\n", tags=["urgent"])
    assert (again["id"], again["tags"], again["weight"]) == (first["id"], ["trip", "urgent"], 0.7)
    others = [
        {"content": "My flight is\n  at 9:15."},
        {"content": "My flight is at 9:45."},
        {"content": first["content"], "scope": "work"},
    ]
    assert len({first["id"], *(ana.remember(**one)["id"] for one in others)}) == 4


def test_a_repeat_with_conflicting_details_is_a_note_of_its_own(ana):
    assert len({ana.remember(content="Paid.", metadata={"invoice": number})["id"] for number in (1, 2)}) == 2
    assert len({ana.remember(content="Tagged.", tags=[f"{a}{n}" for n in range(40)])["id"] for a in "ab"}) == 2


def test_the_timeline_tells_a_memorys_history(clock, ana):
    note = ana.remember(content="First.")
    clock.advance(days=8)
    ana.update(id=note["id"], content="Second.", importance=0.9)
    successor = ana.remember(content="Third.", supersedes=[note["id"]])
    events = ana.mcp.query_timeline(memory_id=note["id"], since_days=9)["events"]
    assert [one["event_type"] for one in events] == ["superseded", "updated", "created"]
    assert (events[0]["related_id"], events[1]["previous"]) == (
        successor["id"],
        {"content": "First.", "importance": 0.7},
    )
    assert len(ana.query_timeline(memory_id=note["id"])["events"]) == 2
    page = ana.query_timeline(limit=2)
    assert len(page["events"] + ana.query_timeline(cursor=page["next_cursor"])["events"]) == 3
    assert [one["summary"] for one in ana.query_timeline(event_type="created")["events"]] == ["Third."]


def test_forgetting_takes_the_facts_derived_from_it_alone(server, tenant, ana):
    one, two = ana.say("I bank with Zanzibar Mutual.", {"role": "user", "content": "I save monthly."})["memory_ids"]
    alone = ana.remember(content="The user banks with Zanzibar Mutual.", derived_from=[one])
    ana.remember(content="The user trusts Zanzibar.", derived_from=[alone["id"]])
    both = ana.remember(content="The user is careful with money.", derived_from=[one, two])
    ana.forget_memory(chunk_id=f"turns/{one}:0")
    assert server.tables_holding("Zanzibar", tenant.id) == set()
    assert ana.get_memory(id=both["id"])["derived_from"] == [two]
    assert ana.delete_memory(memory_ids=[two])["deleted"] == 2


def test_a_fact_that_was_also_stated_outright_outlives_its_source(ana):
    (turn,) = ana.say("I am vegan.")["memory_ids"]
    ana.remember(content="The user is vegan.")
    ana.remember(content="The user is vegan.", derived_from=[turn])
    assert ana.delete_memory(memory_ids=[turn])["deleted"] == 1


def test_a_partly_suppressed_source_no_longer_keeps_a_fact_alive(server, tenant, ana):
    long, short = ana.say(f"I bank with Zanzibar.\n\n{'It goes on. ' * 50}", "Zanzibar, yes.")["memory_ids"]
    ana.remember(content="The user banks with Zanzibar.", derived_from=[long, short])
    ana.forget_memory(chunk_id=f"turns/{long}:0")
    ana.delete_memory(memory_ids=[short])
    assert server.tables_holding("Zanzibar", tenant.id) == set()


def test_erasing_names_the_memories_that_may_say_the_same(ana):
    members = [ana.remember(content=text)["id"] for text in ("Likes tea.", "Likes green tea.")]
    merged = ana.remember(content="Likes tea, mostly green.", type="permanent", supersedes=members)
    assert merged["id"] in ana.delete_memory(memory_ids=members[:1])["warnings"][0]
    assert members[1] in ana.forget_memory(chunk_id=merged["chunk_ids"][0])["warnings"][0]
    assert ana.delete_memory(memory_ids=members[1:])["warnings"] == []
