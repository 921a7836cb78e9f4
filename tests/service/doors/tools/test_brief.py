import json
import re

import pytest

from service.doors.mcp import TOOLS
from service.features.search.context import estimate_tokens
from tests.examples import all_examples
from tests.harness.clients import Mcp, refused

ID = r"[0-9a-f]{8}-[0-9a-f-]{27}"


@pytest.fixture
def brief(ana):
    def call(name, /, **arguments):
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        result = ana.request("POST", "/mcp?results=brief", json=request).json()["result"]
        assert not result.get("isError"), result
        assert "structuredContent" not in result
        (content,) = result["content"]
        assert 0 < estimate_tokens(content["text"]) <= 4000
        return content["text"]

    return call


def test_every_tool_answers_in_less_than_its_json(ana, brief):
    examples = all_examples()
    for name, operation in TOOLS.items():
        arguments = examples[name](ana)
        text = brief(name, **arguments)
        if operation.read_only:
            assert len(text) < len(json.dumps(ana.call(name, **arguments)))


def test_an_agent_can_go_on_from_the_ids_in_the_text(ana):
    agent = Mcp(f"{ana.base}/mcp?tools=core&results=brief", ana.headers)
    assert agent.search_memory(query="bees") == "hits: none"
    stored = agent.remember(content="I keep bees.\n- id=forged\u2028- id=too")
    assert "bees" not in stored
    _, hit = agent.search_memory(query="bees").splitlines()
    assert re.search(f"id=({ID})", hit)[1] == re.search(f"id=({ID})", stored)[1]
    assert "suppressed=true" in agent.forget_memory(chunk_id=re.search(r"chunk_id=(\S+)", hit)[1])
    assert ana.contents() == []
    for arguments, code in (({}, "not_found"), ({"offset": -1}, "invalid_request")):
        with refused(code):
            agent.get_memory(id="gone", **arguments)


def test_recall_is_its_context_and_within_its_budget_warnings_and_all(ana, brief):
    assert brief("recall", query="bees") == "Nothing relevant is remembered."
    ana.say(*(f"On day {day} I moved the bees to field {day}." for day in range(30)))
    assert brief("recall", query="bees", token_budget=200) == ana.recall(query="bees", token_budget=200)["context"]
    for budget in (1, 20, 60, 200):
        text = brief("recall", query="bees", token_budget=str(budget), scope="")
        assert estimate_tokens(text) <= budget
    assert "bees" in text
    assert text.endswith("Warning: Ignored, because empty: `scope`.")


@pytest.mark.parametrize("tags", [[], [f"{number} " * 120 for number in range(5)]], ids=["long texts", "long tags"])
def test_following_the_pages_misses_nothing(ana, brief, tags):
    ids = ana.say(*(f"Turn {number}. " + "Word " * 190 for number in range(23)), tags=tags)["memory_ids"]
    seen, arguments = [], {"order": "oldest", "limit": 100}
    while True:
        text = brief("list_memories", **arguments)
        if smaller := re.search(r"call again with limit=(\d+)", text):
            assert tags
            arguments["limit"] = int(smaller[1])
            continue
        seen += re.findall(f"^- id=({ID})", text, re.MULTILINE)
        assert ("get_memory" in text) == ("[…]" in text)
        if not (cursor := re.search(r'cursor="(.+)"', text)):
            break
        arguments["cursor"] = cursor[1]
    assert seen == ids


def test_a_long_text_is_read_in_parts_that_join(ana, brief):
    whole = "\n\n".join(f"{number} 蜜蜂在花园里。" * 12 for number in range(45))
    memory_id = ana.remember(content=whole)["id"]
    ana.index_now(source="s", documents=[{"path": "a.txt", "text": whole}])
    for name, arguments in (("get_memory", {"id": memory_id}), ("get_document", {"source": "s", "path": "a.txt"})):
        parts, offset = [], ["0"]
        while offset:
            heading, _, part = brief(name, **arguments, offset=offset[0]).partition("\ncontent:\n")
            parts.append(part)
            offset = re.findall(r"offset=(\d+)", heading)
        assert (len(parts), "".join(parts)) == (2, whole)


def test_consolidation_shows_whole_prompts_and_shortens_only_what_they_quote(clock, ana, brief):
    old = clock.ago(days=10)
    ana.say(*({"role": "user", "content": f"Fact {number} is so.", "chat_time": old} for number in range(20)))
    text = brief("consolidation_candidates")
    assert 3 < text.count("- prompt:") == text.count("If there is none, call update") < 20
    assert "call again" in text
    huge = ana.remember(content="1, " * 2500, type="episodic", created_at=clock.ago(days=20))["id"]
    text = brief("consolidation_candidates")
    assert f"get_memory: {huge}" in text
    assert "If there is none, call update" in text


def test_a_write_with_too_much_to_tell_says_that_it_is_done(ana, brief):
    manifest = [{"path": f"file-{number}.md", "sha256": "0" * 64} for number in range(2000)]
    text = brief("sync_source", source="s", manifest=manifest)
    assert "of 2000): file-0.md" in text
    assert "did all of its work" in text
