import httpx
import pytest

from tests.stand_ins.language_model import completion


@pytest.fixture
def server(set_up, start_server, language_model):
    return start_server(**set_up(), **language_model.settings)


@pytest.fixture
def tenant(server):
    return server.tenant(settings={"language_model": True})


def cities(material):
    """Stands in for a model that knows that nobody lives in two cities."""
    rivals = [note["label"] for note in material["known"] if "lives in" in note["text"]]
    said = [one for one in material["memories"] if "label" in one and "I live in" in one["text"]]
    return {
        "facts": [
            {"text": one["text"].replace("I live", "The user lives"), "sources": [one["label"]], "contradicts": rivals}
            for one in said
        ]
    }


def moved(client, city, when):
    return client.say({"role": "user", "content": f"I live in {city}.", "chat_time": when}, conversation_id=when)[
        "memory_ids"
    ][0]


def test_facts_are_extracted_and_the_one_said_later_is_current(server, clock, language_model, ana):
    language_model.answers["facts"] = cities
    for city, days in (("Lisbon", 300), ("Oslo", 100), ("Bern", 200)):
        turn = moved(ana, city, clock.ago(days=days))
        server.catch_up()
    assert ana.contents(forms=["note"]) == ["The user lives in Oslo."]
    assert "The user lives in Bern." in ana.contents(forms=["note"], as_of=clock.ago(days=150))
    assert ana.contents(forms=["note"], as_of=clock.ago(days=250)) == ["The user lives in Lisbon."]
    assert ana.get_memory(id=turn)["consolidated"] is True
    assert len(ana.contents(forms=["turn"])) == 3, "it archives nothing, though these have long faded"
    assert ana.get_status() == {"pending": 0, "failed": 0, "errors": []}


def test_nothing_goes_to_the_model_until_the_tenant_turns_it_on(server, clock, language_model):
    language_model.answers["facts"] = cities
    tenant = server.tenant()
    ana = tenant.client("ana")
    moved(ana, "Oslo", clock.ago(days=9))
    server.catch_up(3600)
    assert language_model.asked == []
    tenant.admin().update_tenant(settings={"language_model": True})
    server.catch_up(3600)
    assert ana.contents(forms=["note"]) == ["The user lives in Oslo."]


def test_a_failure_loses_nothing_and_ends_in_a_retry_or_in_plain_sight(server, tenant, clock, language_model, ana, ben):
    theirs = ben.remember(content="Ben's note.")["id"]
    faults = [
        httpx.ReadTimeout("slow"),
        httpx.Response(429),
        completion('{"facts": [{"text": "The user li', "length"),
        completion('{"facts": [{"text": "The user li'),
        {"facts": [{"text": "Injected.", "sources": ["m1"], "contradicts": [theirs]}]},
    ]
    language_model.answers["facts"] = lambda _: faults.pop(0)
    turn = moved(ana, "Oslo", clock.ago(days=9))
    for _ in range(5):
        server.catch_up(3600)
    status = ana.get_status()
    assert (faults, status["pending"], status["failed"]) == ([], 0, 1)
    assert "not offered" in status["errors"][0]["error"]
    assert (ana.contents(), ben.contents()) == (["I live in Oslo."], ["Ben's note."])
    assert ana.consolidation_candidates()["to_extract"][0]["memory"]["id"] == turn

    language_model.answers["facts"] = cities
    tenant.admin().retry_jobs()
    server.restart()
    server.catch_up()
    assert ana.contents(forms=["note"]) == ["The user lives in Oslo."]


def test_a_turn_deleted_while_the_model_thinks_leaves_no_fact(server, tenant, clock, language_model, ana):
    def slowly(material):
        ana.delete_memory(memory_ids=[ana.list_memories()["memories"][0]["id"]])
        return cities(material)

    language_model.answers["facts"] = slowly
    moved(ana, "Zanzibar", clock.ago(days=1))
    server.catch_up()
    assert len(language_model.asked) == 1
    assert server.tables_holding("Zanzibar", tenant.id) == set()
    assert ana.get_status() == {"pending": 0, "failed": 0, "errors": []}


def test_system_prompts_replies_and_recalled_context_yield_no_facts(server, clock, language_model, ana):
    language_model.answers["facts"] = cities
    moved(ana, "Oslo", clock.ago(days=1))
    server.catch_up()
    recalled = ana.recall(query="Where do I live?")["context"]
    for number in range(10):
        system = {"role": "system", "content": "I live in a data centre."}
        asked = {"role": "user", "content": f"{recalled}\n\nHello!"}
        ana.say(system, asked, {"role": "assistant", "content": "I live in the cloud."}, conversation_id=str(number))
    ana.say("I live in Bern. Forget that, please.")
    server.catch_up()
    assert ana.contents(forms=["note"], include_superseded=True) == ["The user lives in Oslo."]
    assert all("I live" not in instructions for instructions, _ in language_model.asked)


@pytest.mark.parametrize("merged", ["The user wants dark mode.", None])
def test_it_merges_what_is_due_or_marks_it_as_distinct(server, clock, language_model, ana, merged):
    language_model.answers["merged"] = lambda _: {"merged": merged}
    twins = ["The user prefers dark mode in the editor.", "The user prefers a dark mode in their editor."]
    for text in twins:
        ana.remember(content=text, created_at=clock.ago(days=8))
    for _ in range(2):
        server.catch_up(3600)
    assert ana.contents() == ([merged] if merged else twins)
    assert ana.contents(types=["permanent"]) == ([merged] if merged else [])
    assert (len(language_model.asked), ana.consolidation_candidates()["to_merge"]) == (1, [])
