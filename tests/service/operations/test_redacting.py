import json

import pytest

from tests.harness.clients import refused
from tests.harness.exports import link

CARD, MAIL = "4111 1111 1111 1111", "zanzibar@example.com"
KEY = "-----BEGIN PRIVATE " + "KEY-----\n" + "zanzibar+ab/cd+ef/gh+ij/kl+mn/op\n" * 60 + "-----END PRIVATE KEY-----"
ALL = {"redact": ["secrets", "cards", "emails", "phones"]}


def store_everywhere(client):
    described = {"title": MAIL, "summary": CARD, "tags": [MAIL], "metadata": {"to": [{"mail": MAIL}]}}
    note = client.remember(content=f"Pay with {CARD}.", **described)
    replies = [
        note,
        client.say({"role": "user", "content": f"My key:\n{KEY}", "name": MAIL, "metadata": {"a": MAIL}}),
        client.update(id=note["id"], content=f"Write to {MAIL}."),
        client.add_feedback(feedback_content=f"No, use {CARD}.", memory_id=note["id"]),
        client.index_now(source="s", documents=[{"path": "a.md", "text": f"# {MAIL}\n\n{KEY}\n\nThe end."}]),
        client.index_now(source="s", documents=[{"path": "b.md", "text": "Clean.", "metadata": {"a": CARD}}]),
        tie := link(client, note, client.remember(content="Other."), context=MAIL),
        client.adjust_memento_confidence(relationship_id=tie["id"], new_confidence=0.1, reason=MAIL),
    ]
    return [" ".join(reply["warnings"]) for reply in replies]


def traces(server, tenant):
    return server.tables_holding("zanzibar", tenant.id) | server.tables_holding("4111 1111", tenant.id)


def test_nothing_that_matches_is_stored_embedded_or_sent_on(start_server, embeddings, language_model, router):
    server = start_server(**embeddings.settings(), **language_model.settings)
    tenant = server.tenant(settings=ALL | {"language_model": True})
    ana = tenant.client("ana")
    assert all("[redacted]" in warning for warning in store_everywhere(ana))
    ana.say({"role": "tool", "tool_call_id": "cut in the address", "content": "x " * 492 + MAIL})
    assert "emails (1)" in ana.ask_memory(question=f"Did {MAIL} pay?")["warnings"][-1]
    server.catch_up()
    assert traces(server, tenant) == set()
    assert ana.get_document(source="s", path="a.md")["content"].split() == [
        "#",
        "[redacted]",
        "[redacted]",
        "The",
        "end.",
    ]
    sent = json.dumps([call.request.content.decode() for call in router.calls if call.request.url.host != "127.0.0.1"])
    assert ("[redacted]" in sent, "zanzibar" in sent, CARD in sent) == (True, False, False)


@pytest.mark.parametrize("padding", [0, 300_000])
def test_it_is_off_by_default_and_an_import_is_redacted_too(server, tenant, ana, padding):
    assert not any("redacted" in warning for warning in store_everywhere(ana))
    long = ana.remember(content=f"{KEY}\n\n" + ("x" * 99 + " ") * (padding // 100))
    ana.update(id=long["id"], content=f"{MAIL}\n\n" + ("y" * 99 + " ") * (padding // 100))
    assert {"chunks", "events", "memories", "relationships"} <= traces(server, tenant)
    target = server.tenant(settings=ALL)
    assert "[redacted]" in target.client("ana").import_memories(body=ana.export_memories())["warnings"][-1]
    assert traces(server, target) == set()
    again = target.client("ana").export_memories()
    assert server.tenant().client("ana").import_memories(body=again)["conflicts"] == 0
    for one in (tenant, target):
        one.client("ana").delete_user(user_id="ana")


def test_users_are_still_told_apart_and_limits_still_hold(server):
    tenant = server.tenant(settings=ALL)
    backend = tenant.client()
    users = {
        backend.remember(content="Hi.", conversation_first_message=f"I am {name}@example.com")["user_id"]
        for name in "ab"
    }
    assert len(users | {backend.remember(content="Hi.", user_id=MAIL)["user_id"], MAIL}) == 3
    with refused("invalid_request", "`title`"):
        backend.remember(content="Hi.", user_id="ana", title="a@b.co " * 70)
    with refused("invalid_request", "cards, emails"):
        tenant.operator.update_tenant(settings={"redact": ["names"]})
    assert tenant.operator.update_tenant(settings={"redact": None})["settings"]["redact"] == []
