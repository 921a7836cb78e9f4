import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.harness.clients import refused

SECRET = "The zanzibar account holds the inheritance. " * 18
AROUND = [f"This paragraph about {subject} goes on at length. " * 18 for subject in ("gardening", "sailing")]
LONG = "\n\n".join([AROUND[0], SECRET, AROUND[1]])


def score(client, query):
    return client.search_memory(query=query)["hits"][0]["score"]


def test_forget_archives_and_update_restores(ana):
    note = ana.remember(content="I keep bees.")
    archived = ana.forget(id=note["id"])
    assert (archived["archived"], archived["weight"]) == (True, 0)
    assert ana.texts("bees") == ana.contents() == []
    assert ana.texts("bees", include_archived=True) == ana.contents(include_archived=True) == ["I keep bees."]
    assert ana.update(id=note["id"], archived=False)["weight"] == 0.7
    assert ana.texts("bees") == ["I keep bees."]


def test_delete_erases_text_history_and_vectors(server, tenant, ana):
    note = ana.remember(content="A zanzibar secret.", tags=["zanzibar"], metadata={"zanzibar": 1})
    ana.update(id=note["id"], content="A zanzibar secret, revised.")
    assert ana.delete_memory(memory_ids=[note["id"], note["id"]])["deleted"] == 1
    assert ana.texts("zanzibar", include_archived=True) == []
    assert server.tables_holding("zanzibar", tenant.id) == set()
    assert list(server.points(tenant.id).values()) == [[]]
    assert tenant.operator.get_tenant()["stored"] == {"memories": 0, "bytes": 0}


def test_delete_with_one_foreign_id_erases_nothing(ana, ben):
    mine, theirs = ana.remember(content="Mine."), ben.remember(content="Theirs.")
    with refused("not_found", theirs["id"]):
        ana.delete_memory(memory_ids=[mine["id"], theirs["id"]])
    assert (ana.contents(), ben.contents()) == (["Mine."], ["Theirs."])


def test_a_suppressed_chunk_is_gone_from_every_read_and_every_table(server, tenant, ana):
    note = ana.remember(content=f"{LONG}\n\nA first ending.", summary="Mentions zanzibar.", title="Zanzibar notes")
    ends = {"from_memory_id": note["id"], "to_memory_id": ana.remember(content="Other.")["id"]}
    ana.create_memento_relationship(**ends, relationship_type="related_to", context="About zanzibar.")
    note = ana.update(id=note["id"], content=LONG)
    (chunk_id,) = [hit["chunk_id"] for hit in ana.search_memory(query="zanzibar account inheritance", limit=1)["hits"]]
    reply = ana.forget_memory(chunk_id=chunk_id)
    assert (reply["chunk_id"], reply["mode"], reply["suppressed"]) == (chunk_id, "suppress", True)

    left = ana.get_memory(id=note["id"])
    assert (left["content"], left["title"]) == ("\n\n".join(AROUND), None)
    assert left["chunk_ids"][0] == note["chunk_ids"][0]
    assert server.tables_holding("zanzibar", tenant.id) == set()
    for name in ("pin_memory", "unpin_memory", "forget_memory"):
        with refused("not_found"):
            ana.call(name, chunk_id=chunk_id)


def test_suppression_follows_its_paragraph_through_an_edit(ana):
    note = ana.remember(content=LONG)
    ana.forget_memory(chunk_id=note["chunk_ids"][1])
    rewrapped = SECRET.replace(". ", ".\n", 3)
    changed = ana.update(id=note["id"], content=f"{rewrapped}\n\nA new opening.\n\n{AROUND[1]}")
    assert changed["content"] == f"A new opening.\n\n{AROUND[1]}"
    assert "suppressed" in changed["warnings"][0]
    with refused("invalid_request", "suppressed"):
        ana.update(id=note["id"], content=SECRET)


@pytest.mark.parametrize("joint", [". ", "\n", " "], ids=["sentences", "lines", "one line"])
def test_part_of_a_long_paragraph_stays_suppressed_when_it_is_sent_again(ana, joint):
    text = joint.join(f"Entry e{number}x of the long log" for number in range(100))
    note = ana.remember(content=text)
    ana.index_now(source="logs", documents=[{"path": "log.txt", "text": text}])
    (document,) = ana.list_memories(forms=["document"])["memories"]
    for memory in (note, document):
        for chunk_id in memory["chunk_ids"][1:3]:
            ana.forget_memory(chunk_id=chunk_id)
    left = [ana.get_memory(id=one["id"])["content"] for one in (note, document)]
    assert all("e0x" in one and "e99x" in one and "e40x" not in one for one in left)

    ana.update(id=note["id"], content=f"New.\n\n{text}")
    ana.index_now(source="logs", documents=[{"path": "log.txt", "text": f"New.\n\n{text}"}])
    assert [ana.get_memory(id=one["id"])["content"] for one in (note, document)] == [f"New.\n\n{one}" for one in left]


def test_suppressing_the_only_chunk_removes_the_memory(ana):
    note = ana.remember(content="A secret.")
    ana.forget_memory(chunk_id=note["chunk_ids"][0])
    assert ana.contents(include_archived=True) == []
    with refused("not_found"):
        ana.get_memory(id=note["id"])


def test_cold_multiplies_the_score_by_age_and_returns_until_it_is_pinned(clock, ana):
    chunk_id = ana.remember(content="I keep bees.")["chunk_ids"][0]
    warm = score(ana, "bees")
    reply = ana.forget_memory(chunk_id=chunk_id, mode="cold")
    assert (reply["mode"], reply["tier"], reply["pinned"], "suppressed" in reply) == ("cold", "cold", False, False)
    factors = [score(ana, "bees") / warm for _ in range(2)]
    clock.advance(days=90)
    factors.append(score(ana, "bees") / warm)
    clock.advance(days=900)
    factors.append(score(ana, "bees") / warm)
    assert factors == pytest.approx([0.8, 0.8 * 0.9, 0.8 * 0.5 * 0.81, 0.1], abs=1e-4)

    assert ana.unpin_memory(chunk_id=chunk_id)["tier"] == "cold"
    assert ana.pin_memory(chunk_id=chunk_id)["tier"] == "hot"
    assert score(ana, "bees") == pytest.approx(warm)


def test_a_cold_chunks_returns_count_once_while_they_are_being_written(start_server):
    server = start_server()
    tenant = server.tenant()
    ana = tenant.client("ana")
    chunk_id = ana.remember(content="I keep bees.")["chunk_ids"][0]
    warm = score(ana, "bees")
    ana.forget_memory(chunk_id=chunk_id, mode="cold")

    async def start_writing():
        return asyncio.create_task(server.runtime.uses.flush(tenant.id))

    with closing(sqlite3.connect(server.settings.sqlite_path)) as slow_writer:
        slow_writer.execute("BEGIN IMMEDIATE")
        scores = [score(ana, "bees")]
        writing = server.run(start_writing())
        scores += [score(ana, "bees"), score(ana, "bees")]
    server.run(asyncio.wait_for(writing, None))
    scores.append(score(ana, "bees"))
    assert scores == pytest.approx([warm * 0.8 * 0.9**returns for returns in range(4)], abs=1e-4)


def test_cold_applies_before_the_cut(clock, ana):
    best = ana.remember(content="My favourite tea is oolong.")
    ana.remember(content="My second favourite tea is sencha.")
    assert ana.texts("favourite tea oolong", limit=1) == [best["content"]]
    ana.forget_memory(chunk_id=best["chunk_ids"][0], mode="cold")
    clock.advance(days=400)
    assert ana.texts("favourite tea oolong", limit=1) == ["My second favourite tea is sencha."]


def test_a_pin_stops_decay_and_survives_a_correction(clock, ana):
    note = ana.remember(content="I am allergic to peanuts.", created_at=clock.ago(days=100))
    assert ana.pin_memory(chunk_id=note["chunk_ids"][0])["pinned"] is True
    corrected = ana.update(id=note["id"], content="I am allergic to cashews.")
    assert (corrected["tier"], corrected["weight"]) == ("hot", 0.7)
    reply = ana.unpin_memory(chunk_id=corrected["chunk_ids"][0])
    assert (reply["tier"], reply["pinned"]) == ("warm", False)
    assert ana.get_memory(id=note["id"])["weight"] == note["weight"]


@pytest.mark.parametrize("shape", ["{id}:0", "turns/{id}:0", "notes/{id}:00", "notes/{id}:1", "notes/{id}", "", ":٠"])
def test_a_chunk_id_is_exact(ana, shape):
    with refused("not_found"):
        ana.pin_memory(chunk_id=shape.format(id=ana.remember(content="x")["id"]))
