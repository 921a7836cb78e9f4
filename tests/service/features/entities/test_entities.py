import httpx

from tests.service.features.documents.samples import put


def graph(client, **arguments):
    reply = client.graph_memory(**arguments)
    nodes = {one["name"]: (one["type"], one["mentions"]) for one in reply["nodes"]}
    return nodes, {(one["source"], one["target"]): one["weight"] for one in reply["edges"]}


def test_turns_notes_and_documents_make_one_graph(clock, ana, ben, backend):
    ana.say("I met Maria Silva about Project Apollo.")
    clock.advance(seconds=1)
    ana.remember(content="Maria Silva's laptop is in Lisbon.")
    clock.advance(seconds=1)
    put(backend, "We asked Maria Silva to lead Apollo.", visibility="tenant")
    ben.remember(content="I saw Maria Silva in Oslo, and then in Lisbon.")

    found = ana.mcp.get_entity(name="maria silva")
    assert (found["name"], found["type"], found["mention_count"]) == ("Maria Silva", "person", 3)
    assert [one["form"] for one in found["mentions"]] == ["document", "note", "turn"]
    assert [(one["name"], one["mentions"]) for one in found["related"]] == [("Apollo", 2), ("Lisbon", 1)]
    nodes = {"Maria Silva": ("person", 3), "Apollo": ("project", 2)}
    assert graph(ana.mcp) == (nodes, {("apollo", "maria silva"): 2})
    assert graph(ana, entity_type="project") == ({"Apollo": ("project", 2)}, {})
    assert graph(backend, source="hr", min_mentions=1)[0].keys() == nodes.keys()
    assert ana.graph_memory(limit=1)["truncated"]

    first = ana.get_entity(name="Maria Silva", limit=2)
    assert ana.get_entity(name="Maria Silva", cursor=first["next_cursor"])["mentions"] == found["mentions"][2:]
    partial = ana.get_entity(name="Maria")
    assert (partial["found"], [one["name"] for one in partial["similar"]]) == (False, ["Maria Silva"])
    assert not ana.get_entity(name="Oslo")["found"]
    assert ana.get_entity(name="%")["similar"] == []


def test_every_way_of_forgetting_takes_the_mention_with_it(server, tenant, ana):
    cities = ("Lisbon", "Oslo", "Quito", "Riga", "Sofia")
    notes = [ana.remember(content=f"I took Maria to {city}.") for city in cities]
    ana.forget_memory(chunk_id=notes[0]["chunk_ids"][0])
    ana.delete_memory(memory_ids=[notes[1]["id"]])
    ana.forget(id=notes[2]["id"])
    ana.remember(content="I stayed at home.", supersedes=[notes[3]["id"]])
    ana.update(id=notes[4]["id"], content="I took Maria to Tunis.")
    assert graph(ana, min_mentions=1)[0].keys() == {"Maria", "Tunis"}
    assert ana.get_entity(name="Maria")["mention_count"] == 1
    assert ana.get_entity(name="Quito", include_archived=True)["found"]
    assert server.tables_holding("lisbon", tenant.id) | server.tables_holding("oslo", tenant.id) == set()


def test_a_language_model_adds_only_names_that_are_written(start_server, language_model):
    server = start_server(**language_model.settings)
    tenant, unwilling = server.tenant(settings={"language_model": True}), server.tenant()
    ana, ben = tenant.client("ana"), tenant.client("ben")
    language_model.answers["entities"] = lambda _: httpx.Response(500)
    ana.say("lunch with bob and 田中さん in Lisbon", "a bobsleigh ride")
    ben.remember(content="ben's own words")
    unwilling.client("cy").remember(content="never sent")
    server.catch_up()
    assert graph(ana, min_mentions=1)[0] == {"Lisbon": ("thing", 1)}

    named = {"Bob": "person", "田中": "person", "Lisbon": "project", "Invented": "thing"}
    language_model.answers["entities"] = lambda _: {"entities": [{"name": n, "type": t} for n, t in named.items()]}
    server.catch_up()
    assert graph(ana, min_mentions=1)[0] == {"bob": ("person", 1), "田中": ("person", 1), "Lisbon": ("project", 1)}
    sent = [str(material) for _, material in language_model.asked_for_entities]
    assert not any("never sent" in one or ("lunch" in one and "own words" in one) for one in sent)
