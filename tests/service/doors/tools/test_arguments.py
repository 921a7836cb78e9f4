import json

import pytest

from tests.harness.clients import Mcp, refused


def test_json_in_a_string_is_read_as_its_declared_type(ana):
    agent = ana.mcp
    note = agent.remember(content="[1]", tags='["x"]', metadata='{"n": null}', importance="0.5", title="null")
    assert [note[name] for name in ("content", "tags", "metadata", "importance", "title")] == [
        *("[1]", ["x"], {"n": None}, 0.5, "null")
    ]
    agent.add_message(
        conversation_id="c", messages=json.dumps([{"role": "user", "content": "[2]", "metadata": '{"n": 2}'}])
    )
    assert ana.contents(metadata={"n": 2}) == ["[2]"]
    for limit in ("1", 1.0, "1.0"):
        assert len(agent.list_memories(limit=limit, include_archived="False", tags="null")["memories"]) == 1


@pytest.mark.parametrize(
    "arguments",
    [{"limit": "1.5"}, {"limit": "true"}, {"tags": "x"}, {"tags": '{"a": 1}'}, {"limti": None}, {"query": ""}],
)
def test_what_is_wrong_in_any_reading_is_still_refused(ana, arguments):
    with refused("invalid_request", f"`{next(iter(arguments))}`"):
        ana.mcp.search_memory(**{"query": "x"} | arguments)


@pytest.mark.parametrize("arguments", [{"limit": "5"}, {"limit": None}, {"scope": ""}, {"tags": []}, {"metadata": {}}])
def test_rest_makes_no_such_allowance(ana, arguments):
    with refused("invalid_request", f"`{next(iter(arguments))}`"):
        ana.search_memory(query="x", **arguments)


def test_an_empty_argument_is_ignored_only_by_a_tool_that_reads(ana):
    note = ana.remember(content="I keep bees.")
    found = ana.mcp.search_memory(query="bees", limit=None, scope="", tags="[]", metadata={}, min_score=" ")
    assert (len(found["hits"]), found["warnings"]) == (
        1,
        ["Ignored, because empty: `scope`, `tags`, `metadata`, `min_score`."],
    )
    with refused("invalid_request", "`scope`"):
        ana.mcp.remember(content="Where to?", scope="")
    with refused("invalid_request", "`user_id`"):
        ana.mcp.delete_memory(memory_ids=[note["id"]], user_id="")
    assert ana.contents() == ["I keep bees."]


def test_nulls_that_pad_an_update_clear_nothing(ana):
    memory_id = ana.remember(content="Bees.", title="Hobby", kind="fact", tags=["x"])["id"]
    padding = dict.fromkeys(ana.mcp.tools()["update"].input_schema["properties"])
    ana.mcp.update(**padding | {"id": memory_id, "content": "Wasps."})
    Mcp(f"{ana.base}/mcp?results=brief", ana.headers).update(id=memory_id, importance=1, title=None)
    assert [ana.get_memory(id=memory_id)[name] for name in ("content", "title", "kind", "tags")] == [
        *("Wasps.", "Hobby", "fact", ["x"])
    ]
    assert ana.mcp.update(id=memory_id, title=None)["title"] is None


def test_json_in_strings_is_bounded_each_by_itself_and_together(ana):
    with refused("body_too_large", "`tags`"):
        ana.mcp.remember(content="x", tags=json.dumps([0] * 600_000))
    message = {"role": "user", "content": "x", "metadata": json.dumps({"a": [0] * 3000})}
    with refused("body_too_large", "too much JSON"):
        ana.mcp.add_message(conversation_id="c", messages=[message] * 200)
