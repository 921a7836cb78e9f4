import gzip
import json

import pytest

from tests.harness.clients import refused
from tests.harness.exports import entries_of, file_of

CHUNK = {"chunk_index": 0, "text": "Text"}


@pytest.fixture
def entries(server):
    source = server.tenant().client("ana")
    for text in ("Première ☕ 😀", "Second", "Third"):
        source.remember(content=text)
    return entries_of(source.export_memories())


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ({"id": "../x"}, "`id`"),
        ({"importance": 2}, "`importance`"),
        ({"colour": "red"}, "`colour`"),
        ({"scope": "a\x00"}, "`scope`"),
        ({"form": "turn"}, "A turn needs"),
        ({"type": "odd"}, "episodic"),
        ({"created_at": "0001-01-01T00:00:00Z"}, "`created_at`"),
        ({"metadata": {"a": "x" * 20_000}}, "`metadata` is over the limit"),
        ({"chunks": [CHUNK, CHUNK]}, "`chunk_index`"),
        ({"chunks": [CHUNK | {"text": "word " * 1000}]}, "tokens"),
        ({"chunks": [CHUNK | {"tier": "cold"}]}, "`cold_since`"),
        ({"line": "deletion"}, "Unknown field"),
        ({"line": []}, "`line`"),
    ],
)
def test_a_bad_line_is_named_with_what_was_stored(ana, entries, fault, named):
    reply = ana.send("import_memories", body=file_of([entries[0], entries[1] | fault, entries[2]]))
    detail = reply.json()["detail"]
    assert (reply.status_code, detail[:7]) == (400, "Line 3:")
    assert named in detail
    assert "up to line 2 (memories added: 1)" in detail
    assert ana.contents() == ["Première ☕ 😀"]


def test_a_file_that_is_not_whole_or_not_ours_is_refused(ana, entries):
    file = file_of(entries)
    newer = file.replace(b'"version": 1', b'"version": 2, "novelty": true')
    for body, code, words in [
        (b"", "invalid_request", "empty"),
        (newer, "unsupported_version", "memhold-export version 2"),
        (gzip.compress(file), "invalid_line", "Line 1"),
        (file.partition(b"\n")[2], "invalid_line", "`header`"),
    ]:
        with refused(code, words) as refusal:
            ana.import_memories(body=body)
        assert "Nothing of the file was stored" in refusal.value.detail
    assert ana.contents() == []
    lines = file.splitlines(keepends=True)
    for body, code, words in [
        (file[:-40], "invalid_line", "cut short"),
        (b"".join(lines[:2] + lines[3:]), "truncated_file", "`count`"),
        (file + file, "invalid_line", "after the closing line"),
        (file_of(entries[::-1]), "invalid_line", "out of order"),
    ]:
        with refused(code, words):
            ana.import_memories(body=body)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_on_windows_reads_the_same(ana, entries, encoding):
    text = "\r\n\r\n".join(json.dumps(json.loads(line), ensure_ascii=False) for line in file_of(entries).splitlines())
    data = text.encode(encoding)
    ana.import_memories(body=(data[at : at + 3] for at in range(0, len(data), 3)))
    assert entries_of(ana.export_memories()) == entries


def test_quotas_hold_for_memories_and_for_history(server, entries):
    few = server.tenant(limits={"max_memories": 2}).client("ana")
    with refused("quota_exceeded", "Nothing of the file was stored"):
        few.import_memories(body=file_of(entries))
    assert few.contents() == []
    edit = entries[3] | {"event_type": "updated", "detail": {"previous": {"text": "x" * 2000}}}
    with refused("quota_exceeded", "max_bytes"):
        server.tenant(limits={"max_bytes": 1000}).client("ana").import_memories(body=file_of([entries[0], edit]))


def test_a_line_has_a_limit_that_the_largest_document_fits(start_server):
    small = start_server(max_file_bytes=20_000, max_body_bytes=20_000, max_message_chars=1000)
    ana, ben = small.tenant().client("ana"), small.tenant().client("ben")
    table = "name,town\n" + "Ana,Porto\n" * 1999
    assert ana.index_now(source="s", documents=[{"path": "a.csv", "text": table}])["failed"] == 0
    assert ben.import_memories(body=ana.export_memories())["added"]["memory"] == 1
    with refused("line_too_large", "Line 2"):
        ben.import_memories(body=file_of([{"line": "x" * 1_000_000}]))
