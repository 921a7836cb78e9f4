"""The limits are lowered, so that small files take the ways that large ones do."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.features.documents import room, storing
from service.features.memories import suppressing
from service.language.parsing import outline
from service.language.parsing.formats import parse_file
from service.language.parsing.model import UnreadableFile
from service.language.text import units
from service.language.text.chunking import Chunk
from service.store import creating, history, large_edits, packed_chunks
from tests.service.features.documents import test_indexing, test_suppression
from tests.service.features.documents.samples import DOOR, HANDBOOK, LEAVE, PARKING, get, hit, put, sync
from tests.service.language.parsing.test_documents import word_file


@pytest.fixture
def all_large(monkeypatch):
    monkeypatch.setattr(storing, "LARGE_BYTES", 0)
    monkeypatch.setattr(suppressing, "LARGE_BYTES", 0)
    monkeypatch.setattr(packed_chunks, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(large_edits, "LONGEST_STRETCH", 10)


def stored_bytes(tenant):
    return tenant.operator.get_usage()["stored"]["bytes"]


def as_stored(server, tenant):
    """Every chunk and mention, apart from the ids."""
    rows = server.dump(tenant.id)
    return sorted((row[3:] for row in rows["chunks"]), key=repr), sorted(row[2:] for row in rows["mentions"])


def test_a_large_file_is_stored_just_as_a_small_one(server, monkeypatch):
    extra = '# Café "Ünï" 😀\n\nAna met Ben in Lisbon on 3 May 2024.\\\n\n'
    versions = [HANDBOOK, extra + HANDBOOK, f"# Top\n\n#{PARKING}{LEAVE.replace(' paid', '  paid')}{extra}"]
    small, large = server.tenant(), server.tenant()
    seen = {small: [], large: []}
    for tenant in seen:
        ana = tenant.client("ana")
        for text in versions:
            assert put(ana, text)["status"] == ("created" if text is HANDBOOK else "updated")
            server.catch_up(0)
            seen[tenant].append((as_stored(server, tenant), stored_bytes(tenant), get(ana)["content"]))
            assert list(server.points(tenant.id).values()) == [
                sorted(row[1] for row in server.dump(tenant.id)["chunks"])
            ]
        monkeypatch.setattr(storing, "LARGE_BYTES", 0)
    assert seen[small] == seen[large]
    assert [content for *_, content in seen[large]] == versions


def test_it_is_whole_at_once_and_searchable_when_its_jobs_are_done(server, ana, all_large):
    reply = ana.index_now(source="hr", documents=[{"path": "handbook.md", "text": HANDBOOK + "Ask Ana Lopes."}])
    assert (reply["indexed"], len(get(ana)["chunk_ids"])) == (False, 3)
    server.catch_up()
    assert (ana.get_status()["pending"], hit(ana, "quokka")["heading"]) == (0, "Doors")
    assert ana.get_entity(name="Ana Lopes")["found"]


def test_its_tiers_and_suppressions_last_and_its_history_is_whole(server, tenant, ana, all_large):
    memory_id = put(ana)["id"]
    leave, door, parking = get(ana)["chunk_ids"]
    ana.forget_memory(chunk_id=door)
    ana.forget_memory(chunk_id=leave, mode="cold")
    ana.pin_memory(chunk_id=parking)
    edited = LEAVE + "Ask first.\n\n" + DOOR + PARKING
    put(ana, edited)
    put(ana, edited, path="copy.md")
    server.catch_up(0)
    assert server.tables_holding("quokka", tenant.id) == set()
    assert {one["tier"] for one in ana.search_memory(query="holiday")["hits"] if "holiday" in one["text"]} == {"cold"}
    assert put(ana, edited + "\n")["status"] == "updated"
    put(ana, "Nothing is left.")
    events = ana.query_timeline(memory_id=memory_id, event_type="updated")["events"]
    assert "".join(event["previous"]["content"] for event in events[2::-1]) == edited.replace(DOOR, "") + "\n"
    ana.forget_source(source="hr")
    assert stored_bytes(tenant) == 0


def test_suppressing_in_a_large_file_leaves_just_what_it_does_in_a_small_one(server, monkeypatch):
    seen = []
    for tenant in (server.tenant(), server.tenant()):
        ana = tenant.client("ana")
        memory_id = put(ana, f"# Doors\n\n#{LEAVE}#{DOOR}#{PARKING}#{DOOR}Old quokka news.")["id"]
        put(ana, f"# Doors\n\n#{LEAVE}#{DOOR}#{PARKING}#{DOOR}")
        ana.update(id=memory_id, summary="Of a quokka.")
        server.catch_up(0)
        chunk_id = hit(ana, "quokka")["chunk_id"]
        first, again = (ana.forget_memory(chunk_id=chunk_id, idempotency_key="once") for _ in range(2))
        assert first["suppressed"] is again["suppressed"] is True
        assert server.tables_holding("quokka", tenant.id) == set()
        server.catch_up(0)
        assert list(server.points(tenant.id).values()) == [sorted(row[1] for row in server.dump(tenant.id)["chunks"])]
        seen.append((as_stored(server, tenant), stored_bytes(tenant), get(ana)["content"]))
        monkeypatch.setattr(suppressing, "LARGE_BYTES", 0)
    assert seen[0] == seen[1]


def test_a_large_file_of_which_nothing_is_left_is_erased(tenant, ana, all_large):
    put(ana, DOOR + DOOR)
    ana.forget_memory(chunk_id=get(ana)["chunk_ids"][0])
    assert (ana.list_memories()["memories"], stored_bytes(tenant)) == ([], 0)


def test_suppressions_that_race_in_a_large_file_all_hold(ana, all_large):
    put(ana)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda chunk_id: ana.forget_memory(chunk_id=chunk_id), get(ana)["chunk_ids"][:2]))
    assert get(ana)["content"] == PARKING


def test_a_long_file_is_read_whole_and_listed_by_its_start(ana, all_large):
    text = "".join(f"Paragraph {number} 😀 {'word ' * 150}\n\n" for number in range(90))
    memory = ana.get_memory(id=put(ana, text)["id"])
    assert (memory["content"], memory["chunk_ids"]) == (text, get(ana, max_chars=len(text))["chunk_ids"])
    (listed,) = ana.list_memories()["memories"]
    assert (listed["truncated"], listed["chunk_ids"]) == (True, memory["chunk_ids"][:1])


def test_a_documents_tags_count_against_the_quota_in_full(tenant, ana):
    memory_id = put(ana)["id"]
    before = stored_bytes(tenant)
    ana.update(id=memory_id, tags=["policy"])
    assert stored_bytes(tenant) - before == len('["policy"]') + len('{"tags":[]}')


def test_a_page_of_history_ends_early_when_it_is_long_and_the_next_goes_on(ana, all_large, monkeypatch):
    put(ana)
    put(ana, "Nothing is left.")
    whole = ana.query_timeline()["events"]
    monkeypatch.setattr(history, "_MOST_CHARACTERS_A_PAGE", 1)
    pages = [ana.query_timeline()]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(ana.query_timeline(cursor=cursor))
    assert [page["events"] for page in pages] == [[event] for event in whole]


def test_a_large_version_that_does_not_fit_changes_nothing(server, all_large):
    tenant = server.tenant(limits={"max_bytes": 300})
    ana = tenant.client("ana")
    put(ana)
    server.catch_up()
    before = as_stored(server, tenant)
    assert put(ana, HANDBOOK.upper())["code"] == "quota_exceeded"
    assert as_stored(server, tenant) == before


def test_large_uploads_that_race_leave_one_whole_version(ana, all_large):
    test_indexing.test_concurrent_uploads_of_a_path_leave_one_whole_version(ana)


def test_another_document_keeps_its_copy_when_it_is_large(ana, all_large):
    test_suppression.test_another_document_keeps_the_copy_that_it_already_held(ana)


def test_the_mentions_of_a_large_call_come_later(server, ana, monkeypatch):
    monkeypatch.setattr(creating, "_MOST_WITH_MENTIONS", 1)
    assert ana.say("I met Ana Lopes.", "Noted.")["indexed"]
    server.catch_up()
    assert ana.get_entity(name="Ana Lopes")["mention_count"] == 1


def test_many_small_sections_share_chunks_under_the_heading_they_have_in_common(ana):
    text = "# Terms\n" + "".join(f"## t{number}\nb\n" for number in range(300)) + "## Long\n\n" + "word " * 60
    put(ana, text)
    assert (get(ana)["content"], len(get(ana)["chunk_ids"])) == (text, 10)
    assert [hit(ana, word)["heading"] for word in ("t250", "word")] == ["Terms", "Terms > Long"]


def test_headings_count_against_the_quota(server):
    trail = "".join(f"{'#' * level} {letter * 200}\n" for level, letter in enumerate("abcde", 1))
    text = trail + "###### f\n" * 150
    tenant = server.tenant(limits={"max_bytes": 10 * len(text)})
    assert put(tenant.client("ana"), text)["code"] == "quota_exceeded"
    assert parse_file("a.md", text).sections[-1].heading == f"{'d' * 200} > {'e' * 200} > f"


@pytest.mark.parametrize("large_bytes", [0, 10_000])
def test_a_full_tenant_can_suppress_in_a_document_whose_headings_were_not_counted(
    tenant, ana, monkeypatch, large_bytes
):
    monkeypatch.setattr(suppressing, "LARGE_BYTES", large_bytes)
    size_of = creating.size_of
    with monkeypatch.context() as as_released:
        as_released.setattr(creating, "size_of", lambda draft, parts: size_of(draft, [Chunk(p.text) for p in parts]))
        put(ana, f"# {'Long ' * 30}\n\n#{LEAVE}#{DOOR}#{PARKING}")
    tenant.operator.update_tenant(limits={"max_bytes": stored_bytes(tenant)})
    ana.forget_memory(chunk_id=hit(ana, "quokka")["chunk_id"])
    assert "quokka" not in get(ana)["content"]


def test_a_file_is_refused_before_it_is_read_to_its_end(server):
    def code(client, body):
        data = base64.b64encode(word_file(body)).decode()
        return client.index_now(source="s", documents=[{"path": "a.docx", "data": data}])["documents"][0]["code"]

    paragraph = "<w:p><w:r><w:t>Some words.</w:t></w:r></w:p>"
    damaged_at_its_end = paragraph * 5000 + "<w:p>"
    ana, short_of_room = server.tenant().client("ana"), server.tenant(limits={"max_bytes": 1000}).client("ana")
    assert [code(one, damaged_at_its_end) for one in (ana, short_of_room)] == ["corrupt_file", "quota_exceeded"]
    assert code(ana, paragraph * 200_000) == "unpacks_too_large"


def test_a_document_has_a_limit_of_chunks_and_of_sections(ana, monkeypatch):
    monkeypatch.setattr(room, "MOST_CHUNKS", 2)
    assert [put(ana, text)["code"] for text in (HANDBOOK, LEAVE + DOOR)] == ["unpacks_too_large", None]
    monkeypatch.setattr(outline, "MAX_SECTIONS", 2)
    with pytest.raises(UnreadableFile, match="more than 2 sections"):
        parse_file("a.md", HANDBOOK)


def test_long_base64_is_read_in_parts(ana):
    data = (HANDBOOK + " " * 600_001).encode()
    files = [{"path": "a.md", "data": "data:text/plain;base64," + base64.encodebytes(data).decode().rstrip("=\n")}]
    assert ana.index_now(source="hr", documents=files)["failed"] == 0
    assert sync(ana, {"a.md": data.decode()})["unchanged"] == 1


def test_a_gap_of_any_length_is_cut_short_with_a_warning(ana):
    assert "cut to 1000" in put(ana, f"a{' ' * 300_000}b")["warnings"][0]
    assert get(ana)["content"] == f"a{' ' * 1000}b"


def test_a_long_section_is_cut_where_its_units_end(monkeypatch):
    monkeypatch.setattr(units, "LONGEST_STRETCH", 1500)
    text = "Short.\n\n" * 300 + "One sentence. " * 300 + "\n\n" + "x" * 9000
    parts = list(units.stretches(text))
    assert ("".join(parts), max(map(len, parts))) == (text, 1600)
    assert {piece for part in parts for piece in units.pieces(part)} >= {"Short.", "One sentence.", "x" * 1600}
