from tests.harness.clients import refused


def test_a_retry_gets_the_first_answer_by_either_door(clock, ana):
    first = ana.with_headers(Idempotency_Key="k1").say("Hello.")
    ana.say("Something in between.")
    clock.advance(hours=23)
    assert ana.mcp.say("Hello.", idempotency_key="k1") == first
    assert ana.contents() == ["Hello.", "Something in between."]


def test_a_key_is_for_one_request(ana):
    ana.remember(content="One.", idempotency_key="k1")
    with refused("idempotency_conflict"):
        ana.remember(content="Two.", idempotency_key="k1")


def test_keys_are_per_credential_and_user(tenant, backend):
    for client, user_id in ((backend, "ana"), (backend, "ben"), (tenant.client(), "ana")):
        client.remember(content=f"For {user_id} by {client.key_id}.", user_id=user_id, idempotency_key="k1")
    assert len(backend.contents(all_users=True)) == 3


def test_a_retry_after_deletion_neither_shows_nor_restores_the_text(server, tenant, ana):
    note = ana.remember(content="A zanzibar secret.", idempotency_key="k1")
    deleted = ana.delete_memory(memory_ids=[note["id"]], idempotency_key="k2")
    assert ana.delete_memory(memory_ids=[note["id"]], idempotency_key="k2") == deleted
    with refused("not_found"):
        ana.remember(content="A zanzibar secret.", idempotency_key="k1")
    assert server.tables_holding("zanzibar", tenant.id) == set()


def test_a_late_retry_does_not_undo_a_newer_change(ana):
    note = ana.remember(content="First.")
    ana.update(id=note["id"], content="Second.", idempotency_key="k1")
    ana.update(id=note["id"], content="Third.")
    assert ana.update(id=note["id"], content="Second.", idempotency_key="k1")["content"] == "Third."


def test_a_refused_write_does_not_use_up_its_key(ana):
    with refused("not_found"):
        ana.remember(content="New.", supersedes=["no-such-id"], idempotency_key="k1")
    assert ana.remember(content="New.", idempotency_key="k1")["content"] == "New."
