import asyncio
import json

import jsonschema
import pytest
from mcp import MCPError

from tests.harness.clients import Mcp, refused

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.mark.parametrize(("options", "version"), [({}, "2026-07-28"), ({"mode": "legacy"}, "2025-11-25")])
def test_the_official_client_stores_finds_and_forgets(ana, options, version):
    agent = Mcp(f"{ana.base}/mcp", ana.headers, **options)

    async def negotiated():
        async with agent.session() as client:
            return client.protocol_version

    assert asyncio.run(negotiated()) == version
    assert agent.say("I keep bees.")["indexed"] is True
    result = agent.ask("call_tool", "search_memory", {"query": "hobbies"})
    assert json.loads(result.content[0].text) == result.structured_content == ana.search_memory(query="hobbies")
    assert agent.forget_memory(chunk_id=result.structured_content["hits"][0]["chunk_id"])["suppressed"] is True
    assert agent.texts("bees") == []
    with refused("not_found"):
        agent.get_memory(id="nothing")


def test_tools_have_flat_schemas_descriptions_and_all_four_annotations(ana):
    tools = ana.mcp.tools()
    for tool in tools.values():
        for schema in (tool.input_schema, tool.output_schema):
            jsonschema.Draft202012Validator.check_schema(schema)
            assert schema["type"] == "object"
            assert not {"anyOf", "oneOf", "allOf"} & schema.keys()
            assert "$ref" not in json.dumps(schema)
        assert {"user_id", "conversation_first_message"} <= tool.input_schema["properties"].keys()
        assert 60 < len(tool.description) < 2000
        assert len(tool.annotations.model_dump(exclude_none=True)) == 4
    hints = {name: (tool.annotations.read_only_hint, tool.annotations.destructive_hint) for name, tool in tools.items()}
    assert [hints[name] for name in ("search_memory", "add_message", "delete_memory")] == [
        (True, False),
        (False, False),
        (False, True),
    ]


def test_core_lists_fewer_tools(ana):
    core = Mcp(f"{ana.base}/mcp?tools=core", ana.headers).tools()
    assert core.keys() == {
        *("add_message", "search_memory", "recall", "remember", "update", "forget_memory", "pin_memory"),
        *("add_feedback", "get_user_profile"),
    }
    for query in ("tools=some", "results=short", "tools=core&tools=all", "brief=full"):
        assert ana.request("POST", f"/mcp?{query}", json=LIST).status_code == 400


def test_administration_is_no_tool(tenant):
    with pytest.raises(ExceptionGroup) as caught:
        tenant.admin().mcp.create_key(name="x", scopes=["read"])
    assert caught.group_contains(MCPError, match="no tool named")


@pytest.mark.parametrize("path", ["/mcp", "/mcp/"])
def test_a_bare_post_works_with_no_session_and_gets_json(ana, path):
    response = ana.request("POST", path, json=LIST)
    assert response.headers["content-type"] == "application/json"
    assert "mcp-session-id" not in response.headers
    assert response.json()["result"]["tools"]


def test_an_opening_get_is_told_that_there_is_no_stream(ana):
    assert ana.request("GET", "/mcp", {"Accept": "text/event-stream"}).status_code == 405


def test_a_message_of_too_many_values_is_refused_before_it_is_decoded(ana):
    response = ana.request("POST", "/mcp", json=LIST | {"params": {"_meta": {"many": [0] * 600_000}}})
    assert (response.status_code, response.json()["code"]) == (413, "body_too_large")
