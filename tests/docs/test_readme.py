"""What the README shows of agents is run as it stands there, but for the server's address and the key."""

import json
import re
from functools import partialmethod

import httpx2
import openai
import pytest

from tests.harness.backends import ROOT
from tests.harness.clients import Mcp

pytestmark = pytest.mark.parametrize("set_up", ["embedded"], indirect=True)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)


def stand_in_model(request):
    allergic = "peanuts" in json.loads(request.content).get("instructions", "")
    text = {"type": "output_text", "text": "An apple." if allergic else "Peanuts.", "annotations": []}
    output = [{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [text]}]
    return httpx2.Response(200, json={"id": "resp_1", "object": "response", "status": "completed", "output": output})


def test_the_client_stores_what_the_hook_then_tells_the_model(ana, monkeypatch, capsys):
    for name, value in {"URL": ana.site.url, "TENANT": ana.tenant_id, "API_KEY": ana.key}.items():
        monkeypatch.setenv(f"MEMHOLD_{name}", value)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    http_client = httpx2.Client(transport=httpx2.MockTransport(stand_in_model))
    monkeypatch.setattr(openai.OpenAI, "__init__", partialmethod(openai.OpenAI.__init__, http_client=http_client))
    client, hook = blocks("python")
    exec(client, {})
    assert "I am allergic to peanuts." in capsys.readouterr().out
    exec(hook, {})
    assert capsys.readouterr().out == "An apple.\n"
    assert ana.contents(forms=["turn"]) == ["Suggest a snack.", "An apple."]


def test_the_mcp_configuration_reaches_the_gateway(ana):
    (block,) = blocks("json")
    block = block.replace("http://127.0.0.1:8420/v1/tenants/default", ana.base).replace("mh_...", ana.key)
    server = json.loads(block)["mcpServers"]["memhold"]
    ana.remember(content="I am allergic to peanuts.")
    result = Mcp(server["url"], server["headers"]).ask("call_tool", "recall", {"query": "What should I avoid eating?"})
    assert "peanuts" in result.content[0].text
    assert result.structured_content is None
