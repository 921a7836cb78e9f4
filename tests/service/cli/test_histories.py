"""The exports here are written after public descriptions of the real ones."""

import gzip
import io
import json

import pytest
from click.testing import CliRunner

from service.cli.histories import bringing, records
from service.cli.main import main
from tests.service.language.parsing.test_documents import archive

MARCH = 1709640000.25


def run(client, tmp_path, data, product, *options):
    file = data if hasattr(data, "is_dir") else tmp_path / "download"
    if file is not data:
        file.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    environment = {"MEMHOLD_URL": client.site.url, "MEMHOLD_TENANT": client.tenant_id, "MEMHOLD_API_KEY": client.key}
    return CliRunner().invoke(
        main, ["import", str(file), *(["--from", product] * bool(product)), *options], env=environment
    )


def node(parent, role, *parts, kind="text", **more):
    content = {"content_type": kind, "parts": list(parts)}
    return {"parent": parent, "message": {"author": {"role": role}, "content": content, "create_time": MARCH} | more}


def chatgpt(name="c1", last="f"):
    picture, spoken = {"content_type": "image_asset_pointer"}, {"content_type": "audio_transcription", "text": "Thanks"}
    mapping = {
        "root": {"parent": None, "message": None},
        "s": node("root", "system", "", create_time=None, metadata={"is_visually_hidden_from_conversation": True}),
        "old": node("s", "user", "I live in Bern.", create_time=MARCH + 99),
        "a": node("s", "user", picture, "I live in Porto \ud83d", kind="multimodal_text"),
        "b": node("a", "assistant", "search('Porto')", recipient="web"),
        "c": node("b", "tool", "Results"),
        "d": node("c", "assistant", kind="thoughts"),
        "e": node("d", "assistant", 'In \ue200entity\ue202["city","Porto",0]\ue201.\ue200cite\ue202turn0\ue201'),
        "f": node("e", "user", spoken, kind="multimodal_text", create_time=None),
    }
    return {"conversation_id": name, "title": "Home", "create_time": MARCH, "mapping": mapping, "current_node": last}


def test_chatgpt_gives_the_branch_last_seen_once_and_nothing_deleted_returns(backend, ana, tmp_path):
    zipped = archive({"x/conversations.json": json.dumps([chatgpt()]), "user.json": "{}", "chat.html": ""})
    result = run(backend, tmp_path, zipped, "chatgpt", "--user", "ana")
    assert (result.exit_code, list(json.loads(result.stdout)["left_out"].values())) == (0, [1, 3, 1])
    assert "Not read: 'user.json'" in result.stderr
    turns = ana.list_memories(order="oldest")["memories"]
    assert [(one["role"], one["content"]) for one in turns] == [
        ("user", "I live in Porto \ufffd"),
        ("assistant", "In Porto."),
        ("user", "Thanks"),
    ]
    assert {(one["created_at"][:10], one["conversation_id"]) for one in turns} == {("2024-03-05", "c1")}
    ana.delete_memory(memory_ids=[turns[0]["id"]])
    assert json.loads(run(ana, tmp_path, zipped, "chatgpt").stdout)["added"] == 0
    assert len(ana.contents()) == 2


def test_every_way_of_packing_it_gives_the_same(ana, tmp_path, monkeypatch):
    monkeypatch.setattr(bringing, "_MOST_ITEMS", 2)
    one, two = (json.dumps([chatgpt(name)], indent=1) for name in ("c1", "c2"))
    shards = {"conversations-000.json": one, "conversations-001.json": two}
    (folder := tmp_path / "unpacked").mkdir()
    for name, text in shards.items():
        (folder / name).write_text(text)
    assert json.loads(run(ana, tmp_path, one.encode("utf-16"), "chatgpt").stdout)["added"] == 3
    assert json.loads(run(ana, tmp_path, folder, "ChatGPT").stdout)["added"] == 3
    for packed in (archive(shards), archive({"Conversations_1.zip": archive(shards)})):
        assert json.loads(run(ana, tmp_path, packed, "chatgpt").stdout)["existing"] == 6


def test_a_download_that_was_cut_short_is_stored_as_far_as_it_goes(ana, tmp_path):
    whole = json.dumps([chatgpt("c1"), {"mapping": 3}, chatgpt("c2", last=None)]).encode()
    cut = run(ana, tmp_path, whole[:-200], "chatgpt")
    assert (cut.exit_code, "cut short" in cut.stderr, "3 were stored" in cut.stderr) == (1, True, True)
    again = run(ana, tmp_path, whole, "chatgpt")
    assert (again.exit_code, "failed record 2" in again.stderr) == (1, True)
    assert ana.contents(conversation_id="c2") == ["I live in Bern."]


@pytest.mark.parametrize("product", ["chatgpt", "claude", "mem0"])
def test_an_empty_download_is_an_error_and_an_empty_history_is_none(ana, tmp_path, product):
    for nothing in (b"", b"\r\n"):
        failed = run(ana, tmp_path, nothing, product)
        assert (failed.exit_code, "it is empty" in failed.stderr) == (1, True)
    assert run(ana, tmp_path, [], product).exit_code == 0


@pytest.mark.parametrize("block", [1, 7])
def test_records_are_whole_wherever_a_read_ends(monkeypatch, block):
    monkeypatch.setattr(records, "_BLOCK", block)
    values = [{"a": "é\ud83d" * 40, "data": "b"}, {"n": 1234567.125, "t": [True, None] * 9}]
    wrapped = json.dumps({"count": 2.5, "results": values, "next": None})
    for text in (json.dumps(values), wrapped, "\r\n".join(map(json.dumps, values))):
        assert list(records.read_records(io.StringIO(text))) == values


def test_claude_gives_its_latest_branch_without_its_thinking(ana, tmp_path):
    def said(name, parent, sender, text, minute, **more):
        at = f"2025-01-02T03:{minute:02}:00.123456Z"
        return {"uuid": name, "parent_message_uuid": parent, "sender": sender, "text": text, "created_at": at} | more

    blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Second try."}]
    branched = [
        said("a", "00000000-0000-4000-8000-000000000000", "human", "Hello.", 1, files=[{"file_name": "a.png"}]),
        said("c", "a", "assistant", "Hm. Second try.", 3, content=blocks),
        said("b", "a", "assistant", "First try.", 2),
    ]
    plain = [said("d", None, "human", "Again.", 4), said("e", None, "assistant", "Yes.", 5, content=[])]
    chats = [{"uuid": str(at), "name": "", "chat_messages": one} for at, one in enumerate([branched, plain, []])]
    assert "Pass --from claude" in run(ana, tmp_path, chats, "chatgpt").stderr
    assert "pass --from" in run(ana, tmp_path, chats, None).stderr
    assert json.loads(run(ana, tmp_path, chats, "claude").stdout)["conversations"] == 2
    assert ana.contents() == ["Hello.", "Second try.", "Again.", "Yes."]


def test_mem0_gives_one_users_current_memories(backend, ana, ben, tmp_path):
    rich = {"categories": ["food"], "metadata": {"a": 1}, "run_id": "r", "created_at": "2024-07-26T10:29:36-07:00"}
    found = [
        {"id": "1", "memory": "Is vegan", "user_id": "ana", "expiration_date": "2999-01-01"} | rich,
        {"id": "2", "memory": "Has a cat", "user_id": "b-7", "metadata": None, "categories": None},
        {"id": "3", "memory": "Is abroad", "user_id": "ana", "expiration_date": "2020-01-01"},
        {"id": "4", "memory": "Was undated", "user_id": "ana", "created_at": "soon"},
    ]
    assert "--only-user" in run(ben, tmp_path, {"results": found}, "mem0").stderr
    assert run(ben, tmp_path, found, "mem0", "--only-user", "b-7").exit_code == 0
    result = run(backend, tmp_path, {"results": found}, "mem0", "--user", "ana")
    assert (result.exit_code, "failed 'mem0:4'" in result.stderr) == (1, True)
    assert json.loads(result.stdout)["left_out"] == {"memories of other users": 1, "expired memories": 1}
    (note,) = ana.list_memories()["memories"]
    assert (note["created_at"], note["tags"], note["metadata"]) == (
        "2024-07-26T17:29:36Z",
        ["food"],
        {"run_id": "r", "a": 1},
    )
    lines = [
        {"id": "5", "content": "Plays chess", "state": "active"},
        {"id": "6", "content": "Gone", "state": "deleted"},
    ]
    backup = archive(
        {"memories.json": "{}", "memories.jsonl.gz": gzip.compress("\n".join(map(json.dumps, lines)).encode())}
    )
    assert [json.loads(run(ben, tmp_path, backup, "mem0").stdout)["added"] for _ in range(2)] == [1, 0]
    assert ben.contents() == ["Has a cat", "Plays chess"]
