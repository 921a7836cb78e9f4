import hashlib

import pytest

from service.catalog import OPERATIONS
from service.features.expiry import erasing
from tests.auth.test_access_matrix import EXAMPLES
from tests.examples import MARKER, private_note
from tests.harness.clients import Refused, Rest, refused
from tests.harness.exports import link

READS = [name for name, operation in OPERATIONS.items() if operation.need == "read" and operation.for_user]


@pytest.fixture
def unerased(monkeypatch):
    """Keeps the worker from erasing, so that only the reads' own checks can hide anything."""
    monkeypatch.setattr(erasing, "expired_by_owner", lambda tx, most: {})


def keep(tenant, **days):
    return tenant.operator.update_tenant(settings={"retention_days": days})["settings"]["retention_days"]


class Expiring(Rest):
    def call(self, name, /, **arguments):
        if name in ("remember", "add_message", "index_now"):
            arguments["expires_at"] = self.site.clock.ago(hours=-1)
        return super().call(name, **arguments)


@pytest.mark.parametrize("name", READS)
def test_what_has_expired_is_gone_from_every_read_before_it_is_erased(server, clock, tenant, ana, unerased, name):
    writer = Expiring(server, tenant.id, ana.key)
    private_note(writer)
    arguments = EXAMPLES[name](writer)
    clock.advance(hours=1)
    try:
        assert MARKER not in str(ana.call(name, **arguments)).lower()
    except Refused as refusal:
        assert refusal.code == "not_found"
    assert "chunks" in server.tables_holding(MARKER, tenant.id)


def test_it_is_then_erased_with_what_was_drawn_from_it_alone(server, clock, tenant, ana):
    (turn,) = ana.say("I am in zanzibar.", expires_at=clock.ago(hours=-1))["memory_ids"]
    lasting = ana.remember(content="I travel a lot.")
    fact = ana.remember(content="Is in zanzibar.", derived_from=[turn])
    both = ana.remember(content="Is away.", derived_from=[turn, lasting["id"]])
    assert (fact["kept_until"], both["kept_until"]) == (ana.get_memory(id=turn)["expires_at"], None)
    ana.pin_memory(chunk_id=fact["chunk_ids"][0])
    assert tenant.operator.check_index()["pending"] == 0 == ana.get_status()["pending"]
    server.catch_up(3600)
    server.catch_up()
    assert (ana.contents(), server.tables_holding("zanzibar", tenant.id)) == (["I travel a lot.", "Is away."], set())
    assert [len(keys) for keys in server.points(tenant.id).values()] == [2]
    assert {one["memory_id"] for one in ana.list_changes()["changes"] if one["type"] == "memory.expired"} == {
        turn,
        fact["id"],
    }
    assert tenant.operator.get_audit_log(action="expire_memories")["events"][0]["count"] == 2


def test_a_fact_goes_with_its_last_source(clock, ana, unerased):
    brief, lasting = ana.remember(content="One.", expires_at=clock.ago(hours=-1)), ana.remember(content="Two.")
    fact = ana.remember(content="Three.", derived_from=[brief["id"], lasting["id"]])
    ana.remember(content="Four.", derived_from=[fact["id"]])
    ana.delete_memory(memory_ids=[lasting["id"]])
    clock.advance(hours=1)
    assert ana.contents() == []


def test_an_expired_memory_cannot_be_revived_and_does_not_absorb_a_new_one(clock, tenant, ana, unerased):
    old, kept = ana.remember(content="Door code 41.", expires_at=clock.ago(hours=-1)), ana.remember(content="Kept.")
    link(ana, kept, old, context="zanzibar")
    file = ana.export_memories()
    clock.advance(hours=1)
    with refused("not_found"):
        ana.update(id=old["id"], expires_at=None)
    with refused("not_found"):
        ana.pin_memory(chunk_id=old["chunk_ids"][0])
    elsewhere = tenant.site.tenant().client("ana")
    for client in (ana, elsewhere):
        client.import_memories(body=file)
        assert client.contents() == ["Kept."]
        assert old["id"] not in str([client.query_timeline(), client.list_relationships(), client.export_memories()])
    assert ana.remember(content="Door code 41.")["id"] != old["id"]


def test_setting_it_on_what_is_stored_needs_delete(clock, tenant, ana):
    writer, soon = tenant.client("ana", ["read", "write"]), clock.ago(days=-1)
    note, file = ana.remember(content="Kept."), {"source": "s", "documents": [{"path": "a.txt", "text": "Kept."}]}
    writer.index_now(**file)
    with refused("insufficient_scope", "`delete`"):
        writer.update(id=note["id"], expires_at=soon)
    assert writer.index_now(**file, expires_at=soon)["documents"][0]["code"] == "insufficient_scope"
    assert writer.remember(content="Kept.", expires_at=soon)["id"] != note["id"]
    for bad in (clock.ago(seconds=0), "next week"):
        with refused("invalid_request", "`expires_at`"):
            ana.update(id=note["id"], expires_at=bad)
    assert ana.update(id=note["id"], expires_at=soon)["kept_until"]
    corrected = ana.add_feedback(feedback_content="Changed.", memory_id=note["id"])["memory"]
    assert writer.update(id=corrected["id"], expires_at=None)["kept_until"] is None is not corrected["kept_until"]
    assert tenant.site.tenant().client("ana").import_memories(body=ana.export_memories())["conflicts"] == 0


def test_an_expired_document_is_not_synced_back_but_its_path_is_free(clock, ana, unerased):
    file = {"source": "s", "documents": [{"path": "a.txt", "text": "Menu."}]}
    ana.index_now(**file, expires_at=clock.ago(hours=-1))
    clock.advance(hours=1)
    manifest = [{"path": "a.txt", "sha256": hashlib.sha256(b"Menu.").hexdigest()}]
    assert ana.sync_source(source="s", manifest=manifest)["forgotten"] == ["a.txt"]
    assert ana.index_now(**file)["documents"][0]["status"] == "created"
    assert ana.contents() == ["Menu."]


def test_retention_applies_to_what_is_there_and_spares_pins(server, clock, tenant, ana):
    old = {"role": "user", "chat_time": clock.ago(days=40)}
    gone, pinned = ana.say(old | {"content": "In zanzibar."}, old | {"content": "Pinned."})["memory_ids"]
    (chunk_id,) = ana.get_memory(id=pinned)["chunk_ids"]
    ana.pin_memory(chunk_id=chunk_id)
    ana.remember(content="Of zanzibar.", derived_from=[gone])
    ana.remember(content="An old note.", created_at=clock.ago(days=50))
    ana.say("Recent.", conversation_id="new")
    assert keep(tenant, turn=30) == {"turn": 30, "note": None, "document": None}
    assert ana.contents() == ["An old note.", "Pinned.", "Recent."]
    assert "retention_days" in ana.say(old | {"content": "Late."}, conversation_id="late")["warnings"][0]
    server.catch_up()
    assert server.tables_holding("zanzibar", tenant.id) == set()
    with refused("insufficient_scope", "`delete`"):
        tenant.client("ana", ["write"]).unpin_memory(chunk_id=chunk_id)
    ana.unpin_memory(chunk_id=chunk_id)
    assert ana.contents() == ["An old note.", "Recent."]


def test_retention_counts_from_the_last_time_it_was_said_and_lifting_it_revives_nothing(clock, tenant, ana, unerased):
    keep(tenant, note=10)
    edited = [ana.remember(content=text) for text in ("Repeated.", "Left.", "Draft.")][-1]
    assert "retention_days" in ana.remember(content="Too old.", created_at=clock.ago(days=11))["warnings"][0]
    clock.advance(days=9)
    ana.remember(content="Repeated.")
    ana.update(id=edited["id"], content="Edited.")
    clock.advance(days=2)
    assert keep(tenant, turn=5)["note"] == 10
    tenant.operator.update_tenant(settings={"retention_days": None})
    clock.advance(days=20)
    assert ana.contents() == ["Repeated.", "Edited."]
    for bad in ({"turn": 0}, {"notes": 3}):
        with refused("invalid_request", "retention_days"):
            keep(tenant, **bad)
