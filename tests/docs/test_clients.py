"""What docs/clients.md shows is run as it stands there, but for the server's address and the key."""

import io
import json
import re

from tests.harness.backends import ROOT
from tests.harness.clients import Mcp

PAGE = (ROOT / "docs/clients.md").read_text()
BASE = "http://127.0.0.1:8420/v1/tenants/default"


def blocks(language, client):
    return [one.replace(BASE, client.base) for one in re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)]


def test_the_agent_loop_remembers_an_earlier_run(ana, router, monkeypatch, capsys):
    (program,) = blocks("python", ana)
    assert len(program.splitlines()) <= 20
    stand_in_model = router.post("https://llm.test/v1/chat/completions").respond(
        json={"choices": [{"message": {"role": "assistant", "content": "I see."}}]}
    )
    settings = {"MEMHOLD_API_KEY": ana.key, "LLM_URL": "https://llm.test/v1", "LLM_KEY": "k", "LLM_MODEL": "m"}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    for typed in ("I am allergic to peanuts.\n\n", "What should I avoid eating?\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        exec(program, {})
    first, second = (json.loads(call.request.content)["messages"][0]["content"] for call in stand_in_model.calls)
    assert ("peanuts" in first, "peanuts" in second) == (False, True)
    assert capsys.readouterr().out == "I see.\nI see.\n"
    assert ana.contents() == ["I am allergic to peanuts.", "I see.", "What should I avoid eating?", "I see."]


def test_each_editors_url_and_header_reach_the_gateway(ana):
    configurations = [json.loads(re.sub(r"\$\{[^}]+}", ana.key, one)) for one in blocks("json", ana)]
    servers = [(one.get("mcpServers") or one["servers"])["memhold"] for one in configurations]
    assert ["recall" in Mcp(one["url"], one["headers"]).tools() for one in servers if "url" in one] == [True] * 3
