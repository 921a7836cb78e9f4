import json

import pytest
import redis as redis_client

from tests.harness.backends import QdrantStandIn
from tests.harness.clients import refused
from tests.harness.processes import SECRETS, Serving, memhold
from tests.harness.waiting import eventually

LONG = "\n\n".join(f"Paragraph {n} names zanzibar. " + "It goes on. " * 40 for n in range(3))


def fill(client, **whose):
    """Something of every kind that holds text."""
    turn = client.say("I live in zanzibar.", conversation_id="zanzibar", tags=["zanzibar"], **whose)["memory_ids"][0]
    note = client.remember(
        content=LONG, title="zanzibar", metadata={"zanzibar": 1}, idempotency_key="zanzibar", **whose
    )
    client.forget_memory(chunk_id=note["chunk_ids"][0], **whose)
    client.update(id=turn, content="I left zanzibar.", **whose)
    ends = {"from_memory_id": turn, "to_memory_id": note["id"], "relationship_type": "related_to"}
    link = client.create_memento_relationship(**ends, context="zanzibar", **whose)
    client.adjust_memento_confidence(relationship_id=link["id"], new_confidence=0.1, reason="zanzibar", **whose)


def files_holding(folder, text):
    def holds(path):
        with path.open("rb") as file:
            return any(text in block for block in iter(lambda: file.read(1 << 24), b""))

    return [path.name for path in folder.rglob("*") if path.is_file() and holds(path)]


def test_users_are_listed_to_an_unbound_key_and_a_bound_one_sees_itself(ana, ben, backend):
    ana.say("One.", "Two.")
    ben.remember(content="Three.")
    backend.remember(content="Shared.", visibility="tenant")
    page = backend.list_users(limit=1)
    users = page["users"] + backend.list_users(cursor=page["next_cursor"])["users"]
    assert [(one["user_id"], one["memories"], one["bytes"]) for one in users] == [("ana", 2, 8), ("ben", 1, 6)]
    assert ben.list_users()["users"] == users[1:]


def test_erasing_a_user_leaves_their_text_nowhere_and_others_untouched(set_up, start_server):
    server = start_server(**set_up())
    tenant = server.tenant()
    backend, ben = tenant.client(), tenant.client("ben")
    ben.say("I keep bees.")
    fill(backend, user_id="Zoë 100%")
    before = ben.list_memories()
    assert server.postgres or files_holding(server.settings.data_dir, b"zanzibar")

    assert backend.delete_user(user_id="Zoë 100%")["deleted"] == 2
    assert server.postgres or files_holding(server.settings.data_dir, b"zanzibar") == []
    assert server.tables_holding("zanzibar", tenant.id) == set()
    assert server.tables_holding("Zoë", tenant.id) == {"audit_log", "changes"}
    assert [len(keys) for keys in server.points(tenant.id).values()] == [1]
    assert ben.list_memories() == before
    assert tenant.operator.get_tenant()["stored"] == {"memories": 1, "bytes": 12}
    assert backend.delete_user(user_id="Zoë 100%")["deleted"] == 0
    assert backend.request("DELETE", "/users/").status_code == 405


def test_deleting_a_tenant_takes_its_rows_collection_and_redis_keys_and_frees_its_id(server, tenant, ana):
    other = server.tenant().client("ana")
    other.remember(content="I stay.")
    fill(ana)
    (collection,) = server.points(tenant.id)
    token = ana.create_token(scopes=["read"])["access_token"]

    assert tenant.operator.delete_tenant() == {"id": tenant.id, "state": "deleted"}
    server.catch_up()
    assert not any(server.dump(tenant.id).values())
    assert collection not in server.run(server.runtime.index.collections())
    if server.settings.redis_url:
        with redis_client.from_url(server.settings.redis_url) as redis:
            assert (redis.keys(f"*{tenant.id}*"), len(redis.keys(f"*{other.tenant_id}*"))) == ([], 1)
    with refused("not_found"):
        tenant.operator.get_tenant()
    assert other.texts("stay") == ["I stay."]

    assert server.tenant(id=tenant.id).client("ana").contents() == []
    for secret in (ana.key, token):
        assert ana.with_headers(Authorization=f"Bearer {secret}").send("list_memories").status_code == 401


@pytest.mark.slow
def test_a_deletion_that_cannot_finish_is_resumed_by_a_worker(postgres, start_server):
    with QdrantStandIn() as qdrant:
        server = start_server(postgres=postgres.new_database(), qdrant_url=qdrant.url)
        tenant = server.tenant()
        ana = tenant.client("ana")
        fill(ana)
        qdrant.kill()
        assert tenant.operator.delete_tenant()["state"] == tenant.operator.get_tenant()["state"] == "deleting"
        assert server.tables_holding("zanzibar", tenant.id) == set()
        assert ana.send("list_memories").status_code == 401
        for call in (tenant.client, lambda: server.tenant(id=tenant.id)):
            with refused("tenant_deleting"):
                call()
        qdrant.start()
        server.restart().catch_up()
        assert server.operator().list_tenants()["tenants"] == server.run(server.runtime.index.collections()) == []


@pytest.mark.slow
def test_the_command_deletes_a_tenant_beside_a_server_or_alone(tmp_path):
    with Serving(data_dir=tmp_path, **SECRETS) as server:
        for name in ("one", "two"):
            fill(server.tenant(id=name).client("ana"))
        assert json.loads(memhold("tenant", "delete", "one", "--yes", data_dir=tmp_path).stdout)["state"] == "deleting"
        eventually(lambda: server.operator("one").send("get_tenant").status_code == 404)
        server.stop()
    assert json.loads(memhold("tenant", "delete", "two", "--yes", data_dir=tmp_path).stdout)["state"] == "deleted"
    assert (list((tmp_path / "vectors").iterdir()), files_holding(tmp_path, b"zanzibar")) == ([], [])
