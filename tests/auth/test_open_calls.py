"""A credential that ends while its call is open."""

import http.client
import json

import pytest

from auth.keys import revoke_key
from tests.harness.clients import Rest, refused
from tests.harness.exports import entries_of, file_of
from tests.harness.sockets import begun, outcome_on, reply_on
from tests.harness.waiting import eventually


def revoke_elsewhere(server, client):
    """As another replica does it: this process is not told."""
    server.run(
        server.runtime.database.write(client.tenant_id, lambda tx: revoke_key(tx, client.key_id, server.clock()))
    )


def notes(client, count, **fields):
    client.remember(content="A note.", **fields)
    note = entries_of(client.export_memories())[0]
    return file_of([note | {"id": f"{note['id'][:-4]}{number:04}"} for number in range(count)])


def test_an_import_cannot_refill_a_user_after_its_key_is_revoked(server, tenant, ana, backend):
    lines = notes(server.tenant().client("ana"), 150).splitlines(keepends=True)
    with begun(ana, "POST", "/import", sum(map(len, lines))) as sock:
        sock.sendall(b"".join(lines[:110]))
        eventually(lambda: backend.contents(user_id="ana"))
        revoke_elsewhere(server, ana)
        backend.delete_user(user_id="ana")
        sock.sendall(b"".join(lines[110:]))
        assert outcome_on(sock) == (401, "unauthorized")
    assert backend.contents(user_id="ana") == []


def test_an_export_is_cut_off_when_its_key_is_revoked(server, tenant, ana, caplog):
    ana.import_memories(body=notes(server.tenant().client("ana"), 700, metadata={"a": "x" * 16_000}))
    with begun(ana, "GET", "/export") as sock, reply_on(sock) as reply:
        assert b'"header"' in reply.read(100)
        tenant.operator.revoke_key(id=ana.key_id)
        with pytest.raises(http.client.IncompleteRead) as cut:
            reply.read()
    assert cut.value.partial.count(b'"line":"memory"') < 700
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("end", ["revoked", "revoked elsewhere", "expired", "suspended"])
@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("/documents", {"user_id": "ana", "source": "s", "documents": [{"path": "a.txt", "text": "Late."}]}),
        ("/search", {"user_id": "ana", "query": "anything"}),
        ("/keys", {"name": "heir", "scopes": ["admin"]}),
    ],
    ids=["upload", "search", "new key"],
)
def test_a_body_that_comes_late_meets_the_key_as_it_is_by_then(server, clock, tenant, end, path, arguments):
    client = tenant.client(scopes=["read", "write", "admin"], expires_at=clock.ago(minutes=-1))
    body = json.dumps(arguments).encode()
    with begun(client, "POST", path, len(body)) as sock:
        match end:
            case "revoked":
                tenant.operator.revoke_key(id=client.key_id)
            case "revoked elsewhere":
                revoke_elsewhere(server, client)
                clock.advance(seconds=2)
            case "expired":
                clock.advance(minutes=1)
            case "suspended":
                tenant.operator.update_tenant(state="suspended")
        sock.sendall(body)
        assert outcome_on(sock) == ((403, "tenant_suspended") if end == "suspended" else (401, "unauthorized"))


def test_a_late_body_is_taken_while_its_key_holds(clock, ana):
    with begun(ana, "POST", "/memories", 16) as sock:
        clock.advance(seconds=30)
        sock.sendall(b'{"content": "a"}')
        assert outcome_on(sock) == (200, None)


def test_an_admin_can_revoke_the_key_that_used_up_the_rate_limit(server):
    tenant = server.tenant(limits={"requests_per_minute": 2})
    admin, runaway, user = tenant.admin(), tenant.admin(), tenant.client("ana")
    assert [runaway.send("list_keys").status_code for _ in range(63)] == [200] * 62 + [429]
    for barred in (user.list_keys, lambda: admin.create_key(name="more", scopes=["admin"])):
        with refused("rate_limited"):
            barred()
    assert runaway.key_id in [key["id"] for key in admin.list_keys()["keys"]]
    admin.revoke_key(id=runaway.key_id)
    assert Rest(server, tenant.id, runaway.key).send("list_keys").status_code == 401
