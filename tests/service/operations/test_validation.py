import json

import pytest

from tests.harness.clients import refused, result_of


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def turns(count, content="Hi."):
    return {"conversation_id": "c", "messages": [{"role": "user", "content": content}] * count}


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("search_memory", {"query": "x", "limti": 3}, "Did you mean `limit`?"),
        ("search_memory", {}, "`query` is required"),
        ("search_memory", {"query": " \n"}, "`query` must not be empty or blank"),
        ("search_memory", {"query": "x", "limit": 0}, "`limit`"),
        ("search_memory", {"query": "x", "limit": "three"}, "`limit`"),
        ("search_memory", {"query": "x", "types": ["recent"]}, "episodic, permanent, semantic"),
        ("search_memory", {"query": "x", "metadata": {"n": {"$gt": 1}}}, "Operators"),
        ("search_memory", {"query": "x", "after": "2024-02-01", "before": "2024-01-01"}, "earlier than"),
        ("delete_memory", {"memory_ids": []}, "`memory_ids`"),
        ("remember", {"content": "x", "importance": 1.5}, "`importance`"),
        ("remember", {"content": "x", "tags": ["a\x00"]}, "`tags[0]` holds a NUL"),
        ("remember", {"content": "x", "metadata": {"a\x00": 1}}, "`metadata`"),
        ("remember", {"content": "x", "weight": 1}, "Unknown field `weight`"),
        ("update", {"id": "x"}, "Nothing to change"),
        ("update", {"id": "x", "agent_id": "a"}, "Unknown field `agent_id`"),
        ("list_memories", {"cursor": "nonsense"}, "`cursor`"),
        ("add_message", {"conversation_id": "c", "messages": [{"role": "bot", "content": "x"}]}, "messages[0].role"),
        (
            "add_message",
            {"conversation_id": "c", "messages": [{"role": "user", "text": "x"}]},
            "`text` in `messages[0]`",
        ),
    ],
)
def test_bad_input_is_named_alike_by_both_doors(ana, name, arguments, said):
    for door in (ana, ana.mcp):
        with refused("invalid_request", said):
            door.call(name, **arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "limit"),
    [
        ("add_message", lambda: turns(501), "500 messages"),
        ("add_message", lambda: turns(1, "x" * 500_001), "500000 characters"),
        ("remember", lambda: {"content": "x" * 500_001}, "500000 characters"),
        ("search_memory", lambda: {"query": "x" * 40_001}, "40000 characters"),
        ("search_memory", lambda: {"query": "x", "limit": 101}, "100 results"),
        ("remember", lambda: {"content": "x", "metadata": {"a": "x" * 16384}}, "16384 bytes"),
        ("remember", lambda: {"content": "x", "metadata": nested(9)}, "8 levels"),
    ],
)
def test_a_limit_is_stated_when_it_is_passed(ana, name, arguments, limit):
    with refused("limit_exceeded", limit):
        ana.call(name, **arguments())
    assert ana.contents() == []


def test_what_is_just_within_the_limits_is_taken(ana):
    assert ana.remember(content="Deep.", metadata=nested(8))["metadata"] == nested(8)
    assert ana.texts("deep " * 8000, limit=100) == ["Deep."]


def test_limits_are_configurable(start_server):
    ana = start_server(max_messages=2, max_body_bytes=1000, max_limit=500).tenant().client("ana")
    with refused("limit_exceeded", "2 messages"):
        ana.add_message(**turns(3))
    assert ana.list_memories(limit=500)["memories"] == []
    for path in ("/memories", "/mcp"):
        for body in (b" " * 1001, iter([b" " * 600] * 2)):
            with refused("body_too_large", "1000 bytes") as refusal:
                result_of(ana.request("POST", path, content=body))
            assert refusal.value.status == 413


def test_a_nul_or_half_a_surrogate_in_content_is_mended(ana):
    note = ana.remember(content="a\x00b \ud83d", title="t\x00", metadata={"k": ["\x00"]})
    assert (note["content"], note["title"], note["metadata"]) == ("a\ufffdb \ufffd", "t\ufffd", {"k": ["\ufffd"]})
    assert ana.mcp.remember(content="c\x00d")["content"] == "c\ufffdd"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_is_read(ana, encoding):
    body = json.dumps({"content": "Zoë"}, ensure_ascii=False).encode(encoding)
    assert result_of(ana.request("POST", "/memories", content=body))["content"] == "Zoë"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"{'content': 1}", "not valid JSON"),
        (b"[]", "JSON object"),
        (b'{"content": "Zo\xeb"}', "UTF-8"),
        (b'{"content": "x", "metadata": {"n": NaN}}', "not a JSON number"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["quotes", "list", "latin-1", "nan", "deep"],
)
def test_a_body_that_is_no_json_object_is_refused(ana, body, said):
    with refused("invalid_request", said):
        result_of(ana.request("POST", "/memories", content=body))
