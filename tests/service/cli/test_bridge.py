import asyncio
import json
import socket
import subprocess
import sys

import mcp
import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.harness.backends import ROOT
from tests.harness.processes import environment

# The bridge is the same whatever stores the memories.
pytestmark = [pytest.mark.parametrize("set_up", ["embedded"], indirect=True), pytest.mark.slow]

COMMAND = ["-m", "service", "mcp", "--url"]
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def relay(url, key, *lines):
    """The replies, by id. Standard input closes straight after the last line."""
    text = "".join(f"{one if isinstance(one, str) else json.dumps(one)}\n" for one in lines)
    options = {"cwd": ROOT, "env": environment({"api_key": key}), "capture_output": True, "text": True, "timeout": 120}
    done = subprocess.run([sys.executable, *COMMAND, url], input=text, check=True, **options)
    assert key not in done.stdout + done.stderr
    return {reply["id"]: reply for reply in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize(("options", "version"), [({}, "2026-07-28"), ({"mode": "legacy"}, "2025-11-25")])
def test_the_official_client_makes_concurrent_calls(backend, options, version):
    arguments = [*COMMAND, f"{backend.base}/mcp", "--user", "Zoë", "--scope", "garden"]
    process = mcp.StdioServerParameters(
        command=sys.executable, args=arguments, env=environment({"api_key": backend.key}), cwd=ROOT
    )
    notes = [f"Bed {number} has 芋头." for number in range(12)]

    async def run():
        async with mcp.Client(mcp.stdio_client(process), **options) as client:
            assert client.protocol_version == version
            assert "recall" in {tool.name for tool in (await client.list_tools()).tools}
            assert (await client.call_tool("get_memory", {"id": "nothing"})).is_error
            return await asyncio.gather(*(client.call_tool("remember", {"content": one}) for one in notes))

    stored = [result.structured_content for result in asyncio.run(run())]
    assert [one["content"] for one in stored] == notes
    assert {(one["user_id"], one["scope"]) for one in stored} == {("Zoë", "garden")}


def test_bad_lines_are_answered_and_a_last_call_is_finished(ana):
    remember = LIST | {"method": "tools/call", "params": {"name": "remember", "arguments": {"content": "Bye."}}}
    replies = relay(
        f"{ana.base}/mcp", ana.key, "not JSON", "", {"jsonrpc": "2.0", "method": "notifications/x"}, remember
    )
    assert replies.keys() == {None, 1}
    assert replies[None]["error"]["code"] == -32700
    assert ana.contents() == ["Bye."]


def test_a_refused_key_says_what_to_do(ana):
    assert "Set MEMHOLD_API_KEY" in relay(f"{ana.base}/mcp", "mh_wrong", LIST)[1]["error"]["message"]


def test_a_server_that_is_down_says_what_to_do(ana):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1/tenants/acme/mcp"
        replies = relay(url, ana.key, LIST, LIST | {"id": "two"})
    assert ["`memhold serve`" in replies[one]["error"]["message"] for one in (1, "two")] == [True, True]


def test_bad_options_are_refused_at_once(server, ana):
    for options, said in [
        (["--url", server.url], "tenant's gateway"),
        (["--url", f"{ana.base}/mcp", "--user", ""], "--user is empty"),
    ]:
        result = CliRunner().invoke(main, ["mcp", "--key", ana.key, *options])
        assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)
