import json
import uuid

import pytest

from service.features.documents import room
from service.features.transfer import large_entries, progress, reading
from service.language.text import units
from tests.harness.clients import refused
from tests.harness.exports import THREE_CHUNKS, entries_of, file_of, link, live_a_little
from tests.service.features.documents.samples import HANDBOOK, get, put, suppress


@pytest.fixture
def all_long(monkeypatch):
    """Every line takes the way of a long one, and every document that of a large one."""
    monkeypatch.setattr(reading, "_LONG", 20)
    monkeypatch.setattr(large_entries, "LARGE_BYTES", 0)


@pytest.fixture
def document(server):
    source = server.tenant().client("ana")
    put(source)
    return entries_of(source.export_memories())[0]


def with_chunks(line, chunks):
    return line | {"chunks_made": len(chunks), "chunks": [{"chunk_index": at, **one} for at, one in enumerate(chunks)]}


@pytest.mark.parametrize("spaced", [False, True])
def test_long_lines_import_as_short_ones_do(server, clock, ana, all_long, spaced):
    source = server.tenant().client("ana")
    live_a_little(source, clock)
    source.remember(content='"chunks": [{', metadata={"chunks": [{"a": {}}], "detail": {"previous": {"text": "x"}}})
    file = source.export_memories()
    sent = file_of(entries_of(file)) if spaced else file
    for _ in range(2):
        reply = ana.import_memories(body=(sent[at : at + 50] for at in range(0, len(sent), 50)))
        assert entries_of(ana.export_memories()) == entries_of(file)
    assert reply["added"] == {}
    server.catch_up()
    assert "trip.md" in [hit.get("path") for hit in ana.search_memory(query="The trip is in May")["hits"]]


def test_a_large_document_comes_without_what_was_suppressed_here(server, tenant, ana, document, all_long):
    put(ana, HANDBOOK + "More.")
    suppress(ana, "quokka")
    ana.forget_source(source="hr")
    assert ana.import_memories(body=file_of([document]))["redacted"] == 1
    assert "Bicycles" in get(ana)["content"]
    assert server.tables_holding("quokka", tenant.id) == set()


def test_too_many_chunks_of_an_earlier_release_are_joined(ana, ben, document, monkeypatch):
    monkeypatch.setattr(room, "MOST_CHUNKS", 100)
    trail = " > ".join(letter * 200 for letter in "abcde")
    chunks = [{"text": f"# {at % 7}\nb\n", "heading": f"{trail} > {at % 7}"} for at in range(2000)]
    chunks[1000] |= {"tier": "hot"}
    reply = ana.import_memories(body=file_of([with_chunks(document, chunks)]))
    assert "neighbours share a chunk" in reply["warnings"][0]
    assert get(ana)["content"] == "".join(one["text"] for one in chunks)
    stored = entries_of(ana.export_memories())[0]["chunks"]
    assert [one["text"] for one in stored if one.get("tier") == "hot"] == [chunks[1000]["text"]]
    assert stored[0]["heading"] == trail[-606:]
    with refused("unpacks_too_large", "Line 2"):
        ben.import_memories(body=file_of([with_chunks(document, [{"text": "- " * 200}] * 1000)]))


def test_heading_trails_make_no_line_too_long(start_server, document):
    ana = start_server(max_file_bytes=20_000, max_body_bytes=20_000).tenant().client("ana")
    line = with_chunks(document, [{"text": "b\n", "heading": "a" * 10_000, "tier": "warm"}] * 40)
    ana.import_memories(body=file_of([line]))
    assert entries_of(ana.export_memories())[0] == line


def test_a_long_earlier_text_becomes_several_events(start_server, document, all_long, monkeypatch):
    for module in (units, large_entries):
        monkeypatch.setattr(module, "LONGEST_STRETCH", 700)
    ana = start_server(max_message_chars=1000).tenant().client("ana")
    edit = {"line": "event", "event_type": "updated", "at": document["created_at"], "memory_id": document["id"]}
    file = file_of([document, edit | {"detail": {"previous": {"text": THREE_CHUNKS, "title": "Old"}}}])
    assert [ana.import_memories(body=file)["added"].get("event") for _ in range(2)] == [3, None]
    earlier = [event["detail"]["previous"] for event in entries_of(ana.export_memories())[1:]]
    assert ("".join(one["text"] for one in earlier), earlier[0]["title"]) == (THREE_CHUNKS, "Old")


def test_bad_long_lines_are_refused_after_the_lines_before_them(ana, document):
    header, note = file_of([]).partition(b"\n")[0], {"line": "deletion", "memory_id": str(uuid.uuid4())}
    opening = json.dumps(document).encode().partition(b'"chunks": [')[0] + b'"chunks": ['
    chunk = b'{"chunk_index": 0, "text": "a"},'
    as_note = document | {"form": "note", "source": None, "path": None, "file": None}
    for line, code, words in [
        (b'{"tags": [' + b"{}," * 100_000, "line_too_large", "keys and values"),
        (b'{"title": "' + b"a" * 9_000_000, "line_too_large", "Apart from chunks"),
        (opening + b"{}," * 100_000, "invalid_line", "`chunks`: `chunk_index` is required"),
        (opening + chunk * 9000, "invalid_line", "cut short"),
        (opening + chunk * 9000 + chunk[:-1] + b"]}", "invalid_line", "must be used once"),
        (b'{"detail": {"previous": {"text": "\\x' + b"a" * 300_000 + b'"}}}', "invalid_line", "bad escape"),
        (json.dumps(with_chunks(as_note, [{"text": "a"}] * 20_001)).encode(), "limit_exceeded", "too many for a note"),
    ]:
        with refused(code, words) as refusal:
            ana.import_memories(body=b"\n".join([header, json.dumps(note).encode(), line]))
        assert "Line 3" in refusal.value.detail
        assert "imported up to line 2" in refusal.value.detail


def test_a_large_document_that_cannot_fit_is_refused_unless_it_is_here(server, tenant, ana, document, all_long):
    ana.import_memories(body=file_of([document]))
    tenant.operator.update_tenant(limits={"max_bytes": 10})
    assert ana.import_memories(body=file_of([document]))["existing"] == 1
    with refused("quota_exceeded", "Line 2"):
        ana.import_memories(body=file_of([document | {"id": str(uuid.uuid4()), "path": "other.md"}]))


@pytest.mark.parametrize("kind", ["deletion", "suppression", "conversation", "absent_file", "relationship", "event"])
def test_lines_that_hold_no_memory_cannot_grow_without_end(server, kind):
    source = server.tenant().client("ana")
    link(source, source.remember(content="One"), source.remember(content="Two"))
    one, two, tie, created, *_ = entries_of(source.export_memories())
    file = {"media_type": "text/plain", "indexed_at": one["created_at"]}

    def line(number):
        unique = uuid.uuid4()
        fields = {
            "deletion": {"memory_id": str(unique)},
            "suppression": {"lineage": str(unique), "key": unique.hex, "digest": unique.hex},
            "conversation": {"id": unique.hex, "key": unique.hex, "turns_made": 0},
            "absent_file": {"lineage": unique.hex * 2, "source_digest": unique.hex * 2, "file": file},
            "relationship": tie
            | {"id": str(unique), "context": "x" * 700, "relationship_type": ("SOLVES", "CAUSES")[number // 10]},
            "event": created | {"repeat": number},
        }
        return fields[kind] | {"line": kind}

    ana = server.tenant(limits={"max_bytes": 1000}).client("ana")
    for entries in ([one, two], [*map(line, range(10))]):
        ana.import_memories(body=file_of(entries))
    with refused("quota_exceeded", "hashes, links and history"):
        ana.import_memories(body=file_of([*map(line, range(10, 20))]))
    assert ana.import_memories(body=file_of([one, two]))["existing"] == 2


def test_an_import_keeps_only_so_many_ids_in_mind(ana, document, monkeypatch):
    monkeypatch.setattr(progress, "_MOST_KEPT", 2)
    with refused("limit_exceeded", "Import it user by user"):
        ana.import_memories(body=file_of([document | {"derived_from": [str(uuid.uuid4()) for _ in range(3)]}]))
