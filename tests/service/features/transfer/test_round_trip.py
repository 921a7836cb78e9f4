import asyncio
import hashlib
from pathlib import Path

import pytest

from service.features.transfer import exporting, importing
from service.features.transfer.format import LINES
from service.store.rows import MemoryRow
from tenants.database.schema import metadata
from tenants.registry import get_tenant
from tests.harness.clients import refused
from tests.harness.exports import THREE_CHUNKS, entries_of, lines_of, link, live_a_little

FORMAT_1 = Path(__file__).with_name("format-1.jsonl")

# With the columns that are numbered, or keyed by the tenant's secret, anew.
EXPORTED = {
    "memories": {"number", "place", "revision", "digest", "labels"},
    "chunks": {"key", "read_by"},
    "derivations": set(),
    "events": {"number"},
    "conversations": {"number"},
    "turn_marks": {"place", "conversation"},
    "suppressions": set(),
    "tombstones": {"owner_digest"},
    "relationships": set(),
    "files": set(),
    "spaces": set(),
    "space_members": set(),
}
LEFT_OUT = {
    "collections": "vectors are rebuilt, by the target's model",
    "mentions": "rebuilt from the text",
    "statements": "read again from the text",
    "likenesses": "rebuilt from the vectors",
    "outbox": "jobs of the server that made them",
    "tenants": "the operator makes the target, with its own secret, limits and settings",
    "clusters": "the operator places the target",
    "api_keys": "credentials stay behind",
    "ended_sessions": "sessions stay behind",
    "oauth_grants": "they hang from keys",
    "oidc_providers": "the operator sets sign-in up",
    "oidc_clients": "part of the provider",
    "audit_log": "a record of the server that kept it",
    "usage": "billed where it arose",
    "usage_shares": "billed where it arose",
    "changes": "the target announces what it is given",
    "webhooks": "their secrets are the server's",
    "deliveries": "they hang from webhooks",
    "receipts": "belong to credentials",
}


def rows_of(server, tenant):
    """Straight from the database, so that a column which the format forgets shows up."""

    def read(tx):
        kept = {
            name: [column for column in metadata.tables[name].c if column.name not in {"tenant_id", *renumbered}]
            for name, renumbered in EXPORTED.items()
        }
        return {name: sorted(map(repr, tx.all(tx.select(metadata.tables[name], *kept[name])))) for name in kept}

    return server.run(server.runtime.database.read(tenant.id, read))


def test_every_table_is_exported_or_left_out_for_a_reason(server):
    assert sorted([*EXPORTED, *LEFT_OUT]) == sorted(metadata.tables)


def test_a_laptop_moves_to_either_database_whole(server, start_server, monkeypatch):
    monkeypatch.setattr(exporting, "_PAGE_ROWS", 3)
    monkeypatch.setattr(importing, "_BATCH_LINES", 4)
    laptop = start_server()
    source, target = laptop.tenant(), server.tenant()
    life, backend = live_a_little(source.client("ana"), laptop.clock), source.client()
    link(backend, life.fact, backend.remember(content="The office shuts at six", visibility="tenant"))
    source.admin().create_space(id="team")
    source.admin().set_member(space="team", user_id="ben", scopes=["write"])
    backend.remember(content="Ship on Friday", space="team", user_id="ben", expires_at="2100-01-01")
    opening = {"conversation_first_message": "Hello, I keep bees"}
    derived = backend.add_message(messages=[{"role": "user", "content": "I keep bees"}], **opening)
    file = source.admin().export_memories(all_users=True)
    assert {line["line"] for line in lines_of(file)} == set(LINES)
    secret = laptop.run(laptop.runtime.database.read(source.id, get_tenant)).secret
    assert not any(text in file.decode() for text in ("zebrafish", "locker is", secret.hex()))

    assert target.admin().import_memories(body=file, all_users=True)["conflicts"] == 0

    rows = rows_of(laptop, source)
    assert all(rows.values())
    assert rows_of(server, target) == rows
    again = target.admin().export_memories(all_users=True)
    assert sorted(again.splitlines()[1:]) == sorted(file.splitlines()[1:])
    assert target.admin().import_memories(body=file, all_users=True)["added"] == {}
    assert rows_of(server, target) == rows

    server.catch_up()
    ana = target.client("ana")
    assert "Drinks jasmine tea" in ana.texts("tea")
    assert target.client().list_memories(**opening, visibility="user")["memories"][0]["id"] == derived["memory_ids"][0]
    assert ana.say("I moved to Lisbon.", "Noted.", "My locker is 4411.", "Understood.", "Next?")["skipped"] == 4
    assert "zebrafish" not in ana.update(id=life.long["id"], content=THREE_CHUNKS)["content"]
    manifest = [
        {"path": one["path"], "sha256": hashlib.sha256(one["text"].encode()).hexdigest()} for one in life.papers
    ]
    assert ana.sync_source(source="papers", manifest=manifest)["to_upload"] == []


def test_format_1_opens_whole(tenant):
    file, admin = FORMAT_1.read_bytes(), tenant.admin()
    assert sum(admin.import_memories(body=file, all_users=True)["added"].values()) == len(entries_of(file))
    assert entries_of(admin.export_memories(all_users=True)) == entries_of(file)
    assert "Drinks jasmine tea" in tenant.client("ana").contents()


def test_a_users_export_holds_nothing_of_others(server, tenant, ana, ben, backend):
    shared, theirs = backend.remember(content="Shared words", visibility="tenant"), ben.remember(content="Ben's words")
    ben.delete_memory(memory_ids=[theirs["id"]])
    ben.say("More words")
    link(backend, ana.remember(content="Mine"), shared)
    backend.add_message(messages=[{"role": "user", "content": "Hi"}], conversation_first_message="Hi")
    file = ana.export_memories()
    assert [line["line"] for line in lines_of(file)] == ["header", "memory", "event", "end"]
    assert not any(text in file.decode() for text in ("words", shared["id"], theirs["id"], "salt"))
    assert "export_memories" in str(tenant.admin().get_audit_log())


@pytest.mark.parametrize("name", ["export_memories", "import_memories"])
def test_a_whole_tenant_needs_an_unbound_admin(tenant, backend, name):
    with refused("insufficient_scope", "`admin`"):
        backend.call(name, all_users=True)
    with refused("user_mismatch"):
        tenant.client("ana", ["read", "write", "admin"]).call(name, all_users=True)
    with refused("user_required"):
        tenant.admin().call(name)


def test_another_user_gets_a_copy_under_new_ids_once(server, clock, ana, ben):
    live_a_little(ana, clock)
    file = ana.export_memories()
    first = ben.import_memories(body=file)
    assert sum(first["added"].values()) == len(entries_of(file))
    assert first["new_ids"] == first["added"]["memory"]
    assert ben.import_memories(body=file)["added"] == {}
    assert ben.contents() == ana.contents()
    ids = {line[name] for line in entries_of(file) for name in ("id", "memory_id") if len(line.get(name, "")) == 36}
    assert not any(one in ben.export_memories().decode() for one in ids)
    ben.delete_user(user_id="ben")
    assert "memory" not in ben.import_memories(body=file)["added"]
    assert entries_of(ana.export_memories()) == entries_of(file)


def test_an_import_that_stops_anywhere_is_finished_by_the_next(server, clock, ana):
    live_a_little(ana, clock)
    file, target = ana.export_memories(), server.tenant().client("ana")
    lines = file.splitlines(keepends=True)
    for length in range(1, len(lines)):
        if length < 16 or length % 5 == 0:
            with refused("truncated_file"):
                target.import_memories(body=b"".join(lines[:length]))
    target.import_memories(body=file)
    assert entries_of(target.export_memories()) == entries_of(file)


def test_an_export_under_writes_and_deletes_imports(server, clock, ana, monkeypatch):
    life, pages = live_a_little(ana, clock), exporting.Export._pages
    acts = [
        lambda: ana.say("Later", conversation_id="another"),
        lambda: link(ana, life.long, ana.remember(content="Newer", supersedes=[life.new["id"]])),
        lambda: ana.delete_memory(memory_ids=life.turns[:1]),
        lambda: ana.delete_memory(memory_ids=[life.new["id"]]),
    ]

    async def disturbed(self, listing, build):
        async for page in pages(self, listing, build):
            yield page
            if listing.kind is MemoryRow and acts:
                await asyncio.to_thread(acts.pop(0))

    monkeypatch.setattr(exporting, "_PAGE_ROWS", 1)
    monkeypatch.setattr(exporting.Export, "_pages", disturbed)
    file, target = ana.export_memories(), server.tenant().client("ana")
    assert not acts
    assert target.import_memories(body=file)["conflicts"] == 0
    assert life.long["id"] in str(target.list_memories())


def test_two_sets_of_derived_identities_are_not_mixed_in_silence(server, tenant):
    source, hello = server.tenant().admin(), {"conversation_first_message": "Hello"}
    theirs = source.remember(content="Theirs", **hello)["user_id"]
    admin, file = tenant.admin(), source.export_memories(all_users=True)
    admin.remember(content="Ours", **hello)
    with refused("identity_conflict", "Nothing of the file was stored"):
        admin.import_memories(body=file, all_users=True)
    assert "salt" in admin.import_memories(body=file, all_users=True, keep_salt=True)["warnings"][0]
    assert (admin.contents(**hello), admin.contents(user_id=theirs)) == (["Ours"], ["Theirs"])


def test_conversations_with_one_id_lose_no_turn(server, ana):
    other = server.tenant().client("ana")
    other.say("One", "Two")
    ana.say("Uno", "Dos")
    file = other.export_memories()
    assert "conversations" in ana.import_memories(body=file)["warnings"][0]
    assert ana.import_memories(body=file)["added"] == {}
    assert ana.say("Uno", "Dos", "One", "Two", "Three")["skipped"] == 4
