"""Each SDK's own conversion of a tool is run here. No model is called."""

import copy
import json

import anthropic
import jsonschema
import pytest
from google.genai import _mcp_utils, types
from openai.lib._pydantic import _ensure_strict_json_schema

from tests.harness.clients import Mcp


def schemas_in(schema):
    yield schema
    for part in (
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *filter(None, [schema.get("items")]),
    ):
        yield from schemas_in(part)


@pytest.mark.parametrize("query", ["", "?results=brief"])
def test_every_sdk_takes_every_tool(backend, query):
    for tool in Mcp(f"{backend.base}/mcp{query}", backend.headers).tools().values():
        schema = tool.input_schema
        jsonschema.Draft202012Validator.check_schema(schema)
        # Gemini's Schema refuses a keyword that it does not know.
        types.Schema.model_validate(schema)
        (declared,) = _mcp_utils.mcp_to_gemini_tool(tool).function_declarations
        strict = copy.deepcopy(schema)
        strict = _ensure_strict_json_schema(strict, path=(), root=strict)
        for names in (
            declared.parameters.properties,
            strict["required"],
            anthropic.transform_schema(schema)["properties"],
        ):
            assert list(names) == list(schema["properties"])
        for part in schemas_in(schema):
            assert isinstance(part.get("type"), str) or part.keys() == {"anyOf"}
            assert (part.get("type") == "array") == ("items" in part)
            assert set(part.get("required", ())) <= part.get("properties", {}).keys()
            assert not query or (part["type"] == "object") == bool(part.get("properties"))


def test_the_brief_core_list_is_small_and_has_no_output_schemas(ana, backend):
    for client in (ana, backend):
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        listed = client.request("POST", "/mcp?tools=core&results=brief", json=request).json()
        assert len(json.dumps(listed)) < 10_000
        tools = listed["result"]["tools"]
        assert len(tools) == 9
        assert not any("outputSchema" in tool for tool in tools)
        assert {"user_id" in tool["inputSchema"]["properties"] for tool in tools} == {client is backend}
