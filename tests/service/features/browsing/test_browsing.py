from tests.harness.clients import refused


def test_conversations_are_listed_latest_first_a_page_at_a_time(clock, ana, ben):
    ben.say("Not hers.", conversation_id="trip")
    first = ana.say("Plan a trip.", "Where to?", "Oslo.", conversation_id="trip")["memory_ids"][0]
    clock.advance(seconds=1)
    ana.say("Soup?", conversation_id="dinner")
    ana.remember(content="A note is no conversation.")
    ana.delete_memory(memory_ids=[first])
    page = ana.list_conversations(limit=1)
    rest = ana.list_conversations(limit=1, cursor=page["next_cursor"])
    found = [
        (one["conversation_id"], one["turns"], one["opening"]) for one in page["conversations"] + rest["conversations"]
    ]
    assert (found, rest["next_cursor"]) == ([("dinner", 1, "Soup?"), ("trip", 2, "Where to?")], None)


def test_chunks_come_in_order_with_their_tiers(ana):
    note = ana.remember(content="\n\n".join(f"Paragraph {at}. " + "It goes on and on. " * 40 for at in range(3)))
    ana.pin_memory(chunk_id=note["chunk_ids"][1])
    page = ana.list_chunks(id=note["id"], limit=2)
    rest = ana.list_chunks(id=note["id"], offset=page["next_offset"])
    assert [one["tier"] for one in page["chunks"]] == ["warm", "hot"]
    assert "".join(one["text"] for one in page["chunks"] + rest["chunks"]) == note["content"]
    assert rest["next_offset"] is None


def test_the_newest_links_are_listed_with_both_ends(clock, backend, ana, ben):
    cause, effect = (ana.remember(content=text, scope="shop")["id"] for text in ("The pool is small.", "It times out."))
    for kind in ("CAUSES", "TRIGGERS"):
        clock.advance(seconds=1)
        ana.create_memento_relationship(from_memory_id=cause, to_memory_id=effect, relationship_type=kind)
    listed = ana.list_relationships(limit=1)
    [link] = listed["relationships"]
    assert (link["relationship_type"], link["to_memory"]["summary"]) == ("TRIGGERS", "It times out.")
    assert listed["truncated"]
    assert ben.list_relationships()["relationships"] == ana.list_relationships(scope="home")["relationships"] == []
    with refused("user_required"):
        backend.list_relationships()
