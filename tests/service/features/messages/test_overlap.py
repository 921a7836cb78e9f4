"""A call is written as words. One that starts with `a` is the assistant's, `s` the system's, `t` a tool's, and any
other the user's. `word#id` gives a message an id, and `word@5` a day.
"""

import random
import re

import pytest

from service.features.messages import resending

ROLES = {"a": "assistant", "s": "system", "t": "tool"}


def send(client, call, **arguments):
    messages = []
    for word, message_id, day in re.findall(r"([^\s#@]+)(?:#(\S+))?(?:@(\d+))?", call):
        time = f"2024-05-{day:0>2}" if day else None
        messages.append({"role": ROLES.get(word[0], "user"), "content": word, "id": message_id, "chat_time": time})
    return client.say(*messages, **arguments)


def stored_by(client, clock, calls, **arguments):
    """What each call adds, in the same notation."""
    added = []
    for call in calls.split("|"):
        clock.advance(seconds=121)
        added.append(send(client, call, **arguments)["memory_ids"])
    words = {turn["id"]: turn["content"] for turn in client.list_memories(limit=100)["memories"]}
    return " | ".join(" ".join(words[one] for one in ids) or "-" for ids in added)


CASES = {
    "the whole history": ("u1 a1 | u1 a1 u2 a2 | u1 a1 u2 a2", "u1 a1 | u2 a2 | -"),
    "after every message": ("u1 | u1 a1 | u1 a1 u2 | u1 a1 u2 a2", "u1 | a1 | u2 | a2"),
    "during a tool loop": ("u1 a1 | u1 a1 t1 | u1 a1 t1 a2", "u1 a1 | t1 | a2"),
    "a window": ("u1 a1 u2 a2 | u2 a2 u3 a3 | a2 u3 a3 u4 a4 | a4 u5", "u1 a1 u2 a2 | u3 a3 | u4 a4 | u5"),
    "a regenerated reply": ("u1 a1 u2 a2 | u1 a1 u2 a2b | u1 a1 u2 a2b u3 a3", "u1 a1 u2 a2 | a2b | u3 a3"),
    "regenerated in a window": ("u1 a1 u2 a2 u3 a3 | u2 a2 u3 a3b | u3 a3b u4", "u1 a1 u2 a2 u3 a3 | a3b | u4"),
    "an early edit": (
        "u1 a1 u2 a2 u3 a3 u4 a4 | u1 a1 u2b a2b | u1 a1 u2b a2b u3 a3",
        "u1 a1 u2 a2 u3 a3 u4 a4 | u2b a2b | u3 a3",
    ),
    "a fixed system prompt": ("s u1 a1 u2 a2 | s u2 a2 u3 a3", "s u1 a1 u2 a2 | u3 a3"),
    "a changing system prompt": ("s1 u1 a1 | s2 u1 a1 u2 a2 | s3 u1 a1 u2 a2 u3", "s1 u1 a1 | s2 u2 a2 | s3 u3"),
    "a summary and a window": ("u1 a1 u2 a2 u3 a3 | recap u2 a2 u3 a3 u4", "u1 a1 u2 a2 u3 a3 | recap u4"),
    "a result cleared": ("u1 a1 t1 a2 u2 a3 | u1 a1 t-gone a2 u2 a3 u3", "u1 a1 t1 a2 u2 a3 | t-gone u3"),
    "dated anew in each call": ("u1@1 a1@1 | u1@2 a1@2 u2@2", "u1 a1 | u2"),
    "an exchange had again": ("yes a | yes a | yes a2 | yes", "yes a | yes a | yes a2 | yes"),
    "said again, unanswered": ("hello | hello u2", "hello | hello u2"),
    "said again in a history": ("yes a | yes a yes a | yes a yes a yes a", "yes a | yes a | yes a"),
    "said again in a window": ("u1 a yes a u2 a | a yes a", "u1 a yes a u2 a | yes a"),
    "said again much later": ("u1 a1 yes a u2 a2 u3 a3 | yes a u4 a4", "u1 a1 yes a u2 a2 u3 a3 | yes a u4 a4"),
    "said again another day": ("u1@1 a1@1 yes@1 a@1 | yes@2 a@2 u2@2", "u1 a1 yes a | yes a u2"),
    "the same ids": ("u1#1 a1#2 | u2#3 a2#4 | u1#1 | u2#3 a2b#5", "u1 a1 | u2 a2 | - | a2b"),
    "other ids": ("yes#1 a#2 | yes#3 a#4 u2#5", "yes a | yes a u2"),
    "an id twice in a call": ("u1#1 u1#1 u1#2", "u1 u1"),
    "an edit under the same id": ("u1#1 a1#2 | u1b#1", "u1 a1 | u1b"),
    "an id on the reply alone": ("u1 a1#1 | u1 a1#1 | u1 a1 u2 a2#2", "u1 a1 | - | u2 a2"),
    "ids that come late": ("u1 a1 | u1#1 a1#2 u2#3", "u1 a1 | u2"),
    "ids that LangChain made up": ("u1#lc_1 a1#lc_2 | u1#lc_3 a1#lc_4 u2#lc_5 | u2#lc_5", "u1 a1 | u2 | -"),
}


@pytest.mark.parametrize(("calls", "added"), CASES.values(), ids=CASES)
def test_a_call_adds_only_what_is_new(clock, ana, calls, added):
    assert stored_by(ana, clock, calls) == added


@pytest.mark.parametrize("window", [6, 7, 100])
def test_a_chat_with_regenerations_and_edits_is_stored_once(clock, ana, window):
    chance, history, calls, written = random.Random(window), ["u0", "a0"], ["u0 a0"], ["u0", "a0"]
    for number in range(1, 14):
        dropped = chance.choice([0, 0, 1, 2]) if len(history) > 2 else 0
        new = [f"a{number}"] if dropped == 1 else [f"u{number}", f"a{number}"]
        history[len(history) - dropped :] = new
        written += new
        calls.append(" ".join(history[-window:]))
    assert stored_by(ana, clock, "|".join(calls)).replace("| ", "").split() == written


def test_beyond_the_look_back_ids_and_erased_turns_are_still_known(clock, ana, monkeypatch):
    monkeypatch.setattr(resending, "_LOOK_BACK", 0)
    secret = send(ana, "u1#1 a1 pin a2 u3 a3 u4 a4 u5 a5")["memory_ids"][2]
    ana.delete_memory(memory_ids=[secret])
    assert stored_by(ana, clock, "u1#1 | a1 pin | a1 u6") == "- | a1 | u6"


def test_a_deleted_turn_stays_gone_by_its_id(clock, ana):
    ana.delete_memory(memory_ids=send(ana, "pin#1")["memory_ids"])
    assert stored_by(ana, clock, "u2#2 a2#3 | pin#1 | pin#4") == "u2 a2 | - | pin"


def test_ids_outlast_an_export(server, clock, ana):
    send(ana, "u1#1 a1#2")
    moved = server.tenant().client("ana")
    moved.import_memories(body=ana.export_memories())
    assert stored_by(moved, clock, "u1#1 | u1#3") == "- | u1"
