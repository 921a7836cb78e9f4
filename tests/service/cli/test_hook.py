"""The events are shaped as Claude Code's hook types declare them."""

import json
import socket

import pytest
from click.testing import CliRunner

from service.cli.main import main

pytestmark = pytest.mark.parametrize("set_up", ["embedded"], indirect=True)


def event(name, session="monday", **fields):
    common = {"session_id": session, "transcript_path": "/nowhere.jsonl", "cwd": "/home/ana/shop/src"}
    return json.dumps(common | {"hook_event_name": name, "permission_mode": "default"} | fields)


def run(caller, sent, *options, project="/home/ana/shop", **variables):
    own = {"MEMHOLD_URL": caller.site.url, "MEMHOLD_TENANT": caller.tenant_id, "MEMHOLD_API_KEY": caller.key}
    return CliRunner().invoke(main, ["hook", *options], sent, env=own | {"CLAUDE_PROJECT_DIR": project} | variables)


def submit(caller, prompt, *options, session="monday", **variables):
    done = run(caller, event("UserPromptSubmit", session, prompt=prompt), *options, **variables)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout or "{}")


def test_a_later_session_of_the_project_is_told_what_an_earlier_one_said(ana):
    assert submit(ana, "We deploy the shop with Nomad.") == {}
    stopped = run(ana, event("Stop", stop_hook_active=False, last_assistant_message="Noted."))
    assert (stopped.exit_code, stopped.output) == (0, "")
    assert submit(ana, "How do we deploy?") == {}, "the session already holds its own turns"
    assert submit(ana, "How is it deployed?", session="other", project="/home/ana/blog") == {}
    told = submit(ana, "What do we deploy with?", session="tuesday")["hookSpecificOutput"]
    assert told["hookEventName"] == "UserPromptSubmit"
    assert "Nomad" in told["additionalContext"]
    stored = ana.list_memories(order="oldest", scope="shop")["memories"]
    assert [(one["conversation_id"], one["role"], one["content"]) for one in stored] == [
        ("monday", "user", "We deploy the shop with Nomad."),
        ("monday", "assistant", "Noted."),
        ("monday", "user", "How do we deploy?"),
        ("tuesday", "user", "What do we deploy with?"),
    ]


@pytest.mark.parametrize(
    ("options", "project", "scope"), [([], None, "src"), ([], "/", "/"), (["--scope", "web"], "/a", "web")]
)
def test_the_scope_and_the_user(backend, options, project, scope):
    submit(backend, "Hello.", "--user", "Zoë", *options, project=project)
    assert [one["scope"] for one in backend.list_memories(user_id="Zoë")["memories"]] == [scope]


def test_a_long_paste_is_saved_whole_and_the_context_fits_claude_codes_limit(ana):
    for number in range(8):
        ana.remember(content=f"Deployment {number}: " + "internationalisation " * 70)
    prompt = "x" * 41_000 + " Which deployment needs internationalisation?"
    told = submit(ana, prompt, "--token-budget", "2400")["hookSpecificOutput"]["additionalContext"]
    assert 5000 < len(told) <= 10_000
    assert ana.contents(forms=["turn"]) == [prompt]


def test_only_a_persons_prompt_and_a_reply_with_text_are_saved(ana):
    for sent in (
        event("UserPromptSubmit", prompt="The task has finished.", source="system"),
        event("UserPromptSubmit", prompt=" ", source="user"),
        event("Stop", stop_hook_active=False),
    ):
        done = run(ana, sent)
        assert (done.exit_code, done.output) == (0, "")
    assert ana.contents() == []


def test_the_prompt_goes_on_with_a_notice_when_memhold_is_down_or_refuses(tenant, ana):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        down = submit(ana, "Hello.", MEMHOLD_URL=f"http://127.0.0.1:{not_listening.getsockname()[1]}")
    assert list(down) == ["systemMessage"]
    assert "server is running" in down["systemMessage"]
    ana.remember(content="We deploy with Nomad.")
    read_only = submit(tenant.client("ana", ["read"]), "How do we deploy?")
    assert "Nomad" in read_only["hookSpecificOutput"]["additionalContext"]
    assert "`write`" in read_only["systemMessage"]


@pytest.mark.parametrize(
    ("sent", "options", "variables", "cause"),
    [
        (event("Stop"), [], {"MEMHOLD_API_KEY": None}, "--key"),
        (event("Stop"), ["--usr", "ana"], {}, "--usr"),
        (event("Stop", last_assistant_message="Done."), ["--url", "localhost"], {}, "--url"),
        (event("PreToolUse"), [], {}, "PreToolUse"),
        ("not JSON", [], {}, "session_id"),
        ("{}", [], {}, "session_id"),
    ],
)
def test_a_mistake_is_named_and_never_gives_the_status_that_blocks(ana, sent, options, variables, cause):
    done = run(ana, sent, *options, **variables)
    assert (done.exit_code, done.stdout) == (1, "")
    assert cause in done.stderr
