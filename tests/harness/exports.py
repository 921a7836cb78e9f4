"""Export files, and memories that use every part of one."""

import json
from types import SimpleNamespace

# Each fills a chunk of its own.
OPEN, SECRET, CLOSE = (
    f"{opening} " + " ".join(f"The {word} list has entry {number}." for number in range(18))
    for opening, word in (("The trip is in May.", "packing"), ("The safe code is zebrafish.", "key"), ("Fin.", "food"))
)
THREE_CHUNKS = f"{OPEN}\n\n{SECRET}\n\n{CLOSE}"


def lines_of(file):
    return [json.loads(line) for line in file.split(b"\n") if line]


def entries_of(file):
    return lines_of(file)[1:-1]


def file_of(entries, extent="user"):
    header = {"line": "header", "format": "memhold-export", "version": 1, "extent": extent}
    lines = [header | {"exported_at": "2026-03-02T12:00:00Z"}, *entries, {"line": "end", "count": len(entries)}]
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def link(client, start, goal, kind="SOLVES", **more):
    ends = {"from_memory_id": start["id"], "to_memory_id": goal["id"]}
    return client.create_memento_relationship(**ends, relationship_type=kind, **more)


def live_a_little(client, clock):
    turns = client.say("I moved to Lisbon.", "Noted.", "My locker is 4411.", "Understood.")["memory_ids"]
    client.delete_memory(memory_ids=[turns[2]])
    clock.advance(minutes=5)
    fact = client.remember(content="Lives in Lisbon", derived_from=turns[:1], kind="fact", tags=["home"])
    early = client.remember(content="Has moved house", derived_from=turns[:1], created_at="2020-01-01")
    old = client.remember(content="Drinks coffee", title="Café ☕", metadata={"b": 1.5, "a": [None, "x\u2028y"]})
    clock.advance(minutes=5)
    new = client.remember(content="Drinks tea", supersedes=[old["id"]], scope="kitchen", agent_id="cook")
    for text in ("Drinks green tea", "Drinks jasmine tea"):
        client.update(id=new["id"], content=text, summary=text.upper())
    long = client.remember(content=THREE_CHUNKS, summary="Trip plans")
    client.forget_memory(chunk_id=long["chunk_ids"][1])
    client.update(id=long["id"], summary="Plans for May")
    client.pin_memory(chunk_id=long["chunk_ids"][0])
    client.forget_memory(chunk_id=long["chunk_ids"][2], mode="cold")
    kept, dropped = link(client, fact, new, context="Since the move"), link(client, new, long)
    client.delete_memento_relationship(relationship_id=dropped["id"])
    clock.advance(days=1)
    client.adjust_memento_confidence(relationship_id=kept["id"], new_confidence=0.4, reason="Unsure")
    client.forget(id=early["id"])
    papers = [{"path": "trip.md", "text": f"# Trip\n\n{THREE_CHUNKS}"}, {"path": "old.txt", "text": "Out of date."}]
    trip, gone = client.index_now(source="papers", documents=papers)["documents"]
    client.forget_memory(chunk_id=client.get_memory(id=trip["id"])["chunk_ids"][1])
    client.delete_memory(memory_ids=[gone["id"]])
    client.search_memory(query="Lisbon")
    clock.advance(minutes=5)
    return SimpleNamespace(turns=turns, fact=fact, old=old, new=new, long=long, link=kept, papers=papers)
