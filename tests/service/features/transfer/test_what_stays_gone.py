import uuid

import pytest

from tests.harness.clients import refused
from tests.harness.exports import CLOSE, SECRET, THREE_CHUNKS, entries_of, file_of, link


def test_an_older_export_brings_back_nothing_that_was_deleted(server, tenant, ana):
    turn = ana.say("My word is zebrafish.", "Noted.")["memory_ids"][0]
    ana.remember(content="Likes zebrafish", derived_from=[turn])
    one, other = ana.remember(content="One"), ana.remember(content="Other")
    tie = link(ana, one, other, context="zebrafish")
    paper = ana.index_now(source="s", documents=[{"path": "a.txt", "text": "A zebrafish"}])["documents"][0]
    file = ana.export_memories()
    ana.delete_memory(memory_ids=[turn, paper["id"]])
    ana.delete_memento_relationship(relationship_id=tie["id"])
    result = ana.import_memories(body=file)
    assert (result["added"], result["conflicts"]) == ({}, 0)
    assert server.tables_holding("zebrafish", tenant.id) == set()


@pytest.mark.parametrize("said_at", ["2020-01-01", "2030-01-01"])
def test_a_fact_from_a_deleted_source_is_withheld_though_it_was_never_here(server, ana, said_at):
    source = ana.remember(content="Root")
    target = server.tenant().client("ana")
    target.import_memories(body=ana.export_memories())
    target.delete_memory(memory_ids=[source["id"]])
    middle = ana.remember(content="Middle", derived_from=[source["id"]])
    ana.remember(content="Leaf", derived_from=[middle["id"]], created_at=said_at)
    assert target.import_memories(body=ana.export_memories())["added"] == {}
    assert target.contents() == []


@pytest.mark.parametrize("form", ["note", "document"])
def test_suppressed_text_returns_by_no_route(server, ana, form):
    if form == "note":
        made = ana.remember(content=f"{SECRET}\n\nAn early zebrafish draft.")
        ana.update(id=made["id"], content=THREE_CHUNKS)
    else:
        for text in (f"{SECRET}\n\nAn early zebrafish draft.", THREE_CHUNKS):
            made = ana.index_now(source="s", documents=[{"path": "a.txt", "text": text}])["documents"][0]
    ana.update(id=made["id"], summary="It gives the code, zebrafish")
    ana.remember(content="The code is zebrafish", derived_from=[made["id"]])
    older = ana.export_memories()
    (memory,) = (line for line in entries_of(older) if line.get("id") == made["id"])
    (index,) = (part["chunk_index"] for part in memory["chunks"] if "zebrafish" in part["text"])
    ana.forget_memory(chunk_id=f"{form}s/{made['id']}:{index}")
    hashes = [line for line in entries_of(ana.export_memories()) if line["line"] == "suppression"]

    tenant = server.tenant()
    target = tenant.client("ana")
    target.import_memories(body=file_of(hashes))
    assert target.import_memories(body=older)["redacted"] == 1
    assert target.import_memories(body=older)["added"] == {}
    assert server.tables_holding("zebrafish", tenant.id) == set()
    assert CLOSE in target.get_memory(id=made["id"])["content"]


def test_a_turn_whose_mark_says_erased_is_withheld_under_any_id(ana):
    turn = ana.say("My word is zebrafish.", "Noted.")["memory_ids"][0]
    file = ana.export_memories().replace(turn.encode(), str(uuid.uuid4()).encode())
    ana.delete_memory(memory_ids=[turn])
    assert ana.import_memories(body=file)["added"] == {}
    assert ana.contents() == ["Noted."]


def test_a_file_erases_nothing(server, tenant, ana):
    first, long = ana.remember(content="Keep me"), ana.remember(content=THREE_CHUNKS)
    copy = server.tenant().client("ana")
    copy.import_memories(body=ana.export_memories())
    copy.delete_memory(memory_ids=[first["id"]])
    copy.forget_memory(chunk_id=long["chunk_ids"][1])
    file = copy.export_memories()
    result = tenant.client("ana", ["write"]).import_memories(body=file)
    assert result["conflicts"] == sum(line["line"] in ("deletion", "suppression") for line in entries_of(file))
    assert "Line 2 was left out" in result["warnings"][0]
    assert ana.contents() == ["Keep me", THREE_CHUNKS]
    assert "zebrafish" in ana.update(id=long["id"], content=THREE_CHUNKS + " More.")["content"]


def test_a_file_cannot_make_a_note_depend_on_another(ana):
    note = ana.remember(content="Keep me")
    line, new_id = entries_of(ana.export_memories())[0], str(uuid.uuid4())
    ties = {"id": new_id, "source_of": [note["id"]], "supersedes": [note["id"]]}
    ana.import_memories(body=file_of([line | {"derived_from": [new_id]}, line | ties]))
    assert ana.delete_memory(memory_ids=[new_id])["deleted"] == 1
    assert ana.contents() == ["Keep me"]


def test_a_file_reaches_nothing_of_another_user(server, ana, ben, backend):
    note, shared = ana.remember(content="Ana's"), backend.remember(content="Shared", visibility="tenant")
    elsewhere = server.tenant().client("ana")
    coming = elsewhere.remember(content="Coming later")
    before, mine = entries_of(ana.export_memories()), ben.remember(content="Ben's")
    times = {"created_at": "2026-01-01T00:00:00Z", "confidence_at": "2026-01-01T00:00:00Z"}
    tie = {"line": "relationship", "relationship_type": "SOLVES", "strength": 1, "confidence": 1, **times}
    entries = [{"line": "deletion", "owner": "ana", "memory_id": one["id"]} for one in (note, coming)]
    for other in (note, shared):
        entries.append(tie | {"id": str(uuid.uuid4()), "from_memory_id": mine["id"], "to_memory_id": other["id"]})
    assert ben.import_memories(body=file_of([*entries, before[1] | {"owner": "ana"}]))["added"] == {"deletion": 2}
    assert entries_of(ana.export_memories()) == before
    assert ana.import_memories(body=elsewhere.export_memories())["added"]["memory"] == 1
    with refused("invalid_request", "whole tenant"):
        ben.import_memories(body=file_of([], "tenant"))


def test_a_link_from_elsewhere_does_not_bring_back_what_was_suppressed_here(server, ana):
    note, other = ana.remember(content=THREE_CHUNKS), ana.remember(content="Other.")
    tenant = server.tenant()
    target = tenant.client("ana")
    target.import_memories(body=ana.export_memories())
    target.forget_memory(chunk_id=note["chunk_ids"][THREE_CHUNKS.split("\n\n").index(SECRET)])
    ends = {"from_memory_id": note["id"], "to_memory_id": other["id"], "relationship_type": "related_to"}
    ana.create_memento_relationship(**ends, context="The code is zebrafish.")
    target.import_memories(body=ana.export_memories())
    assert [one["context"] for one in target.list_relationships()["relationships"]] == [None]
    assert server.tables_holding("zebrafish", tenant.id) == set()
