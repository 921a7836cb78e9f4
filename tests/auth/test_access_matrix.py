"""Every declared operation, by every door, against every kind of caller who must be refused."""

import json
import re
from types import SimpleNamespace

import pytest

from service.catalog import OPERATIONS
from tests.examples import MARKER, all_examples, private_note
from tests.harness.clients import ALL_SCOPES, Refused, Rest, refused
from tests.harness.server import Server

EXAMPLES = all_examples()
CASES = [(name, "rest") for name in OPERATIONS]
CASES += [pytest.param(name, "mcp", marks=pytest.mark.slow) for name, operation in OPERATIONS.items() if operation.tool]
# These record who called, so a refused call changes them too.
BOOKKEEPING = {"api_keys", "outbox", "audit_log", "usage", "usage_shares"}
SERVER_MADE_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-")


@pytest.fixture(scope="module")
def server(set_up):
    running = Server(**set_up(), outbound_hosts="127.0.0.1").start()
    yield running
    running.stop()


def test_every_operation_has_an_example():
    assert EXAMPLES.keys() == OPERATIONS.keys()


@pytest.mark.parametrize(("name", "door"), CASES)
def test_only_those_who_may_get_through(server, tenant, ana, name, door):
    operation = OPERATIONS[name]
    private_note(ana)
    arguments = EXAMPLES[name](ana)
    case = SimpleNamespace(
        operation=operation,
        arguments=arguments,
        call=lambda client, **more: (client.mcp if door == "mcp" else client).call(name, **arguments | more),
    )
    server.run(server.runtime.uses.flush(tenant.id))
    before = server.dump(tenant.id)
    stranger = server.tenant()

    strangers_get_one_and_the_same_401(server, tenant, stranger, case, door)
    missing_scopes_are_named(tenant, case, door)
    if operation.need in ALL_SCOPES:
        other_users_and_tenants_reach_nothing(tenant, stranger, case)

    after = server.dump(tenant.id)
    for table in before.keys() - BOOKKEEPING:
        assert set(before[table]) <= set(after[table]), f"a refused caller changed {table}"

    # The example is valid, so the refusals above were about access and nothing else.
    if operation.need in (*ALL_SCOPES, "any"):
        scopes = ALL_SCOPES if operation.need == "any" else [operation.need]
        reply = case.call(tenant.client("ana", scopes))
        assert "read" in scopes or MARKER not in str(reply)
    else:
        case.call(tenant.operator if operation.need == "operator" else tenant.client(scopes=["admin"]))


def strangers_get_one_and_the_same_401(server, tenant, stranger, case, door):
    revoked, expired = tenant.admin(), tenant.client(expires_at=server.clock.ago(seconds=-1))
    tenant.operator.revoke_key(id=revoked.key_id)
    server.clock.advance(seconds=1)
    callers = [Rest(server, tenant.id, key) for key in (None, "mh_wrong", revoked.key, expired.key)]
    if "{tenant}" in case.operation.path:
        callers += [Rest(server, tenant.id, stranger.admin().key), Rest(server, "no-such-tenant", tenant.admin().key)]
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    message["params"] = {"name": case.operation.name, "arguments": case.arguments}
    replies = [
        one.request("POST", "/mcp", json=message) if door == "mcp" else one.send(case.operation.name, **case.arguments)
        for one in callers
    ]
    assert {(reply.status_code, reply.json()["code"]) for reply in replies} == {(401, "unauthorized")}
    assert len({reply.text for reply in replies}) == 1
    assert all(reply.headers["www-authenticate"].startswith("Bearer") for reply in replies)


def missing_scopes_are_named(tenant, case, door):
    need = {"operator_or_admin": "admin"}.get(case.operation.need, case.operation.need)
    lacking = [] if need == "any" else [tenant.client(scopes={*ALL_SCOPES, "admin"} - {need})]
    if need == "admin":
        lacking += [tenant.client("ana", ["admin"]), tenant.admin().with_headers(X_Memhold_User="ana")]
    for client in lacking:
        with refused("insufficient_scope", f"`{need}`") as refusal:
            case.call(client)
        assert door == "mcp" or refusal.value.status == 403
        assert door == "rest" or case.operation.name not in client.mcp.tools()
    if not case.operation.need.startswith("operator"):
        with refused("insufficient_scope"):
            case.call(tenant.operator)


def other_users_and_tenants_reach_nothing(tenant, stranger, case):
    ben, unbound = tenant.client("ben"), tenant.client()
    as_ben = unbound.with_headers(X_Memhold_User="ben")
    attempts = [(ben, {}), (as_ben, {}), (stranger.client("ana"), {})]
    if case.operation.for_user:
        for client in (ben, as_ben):
            with refused("user_mismatch"):
                case.call(client, user_id="ana")
        if "user_id" not in case.arguments:
            attempts += [(unbound, {"user_id": "ben"}), (unbound, {"conversation_first_message": "Hello there"})]
    names_an_id = SERVER_MADE_ID.search(json.dumps(case.arguments))
    for client, more in attempts:
        try:
            reply = case.call(client, **more)
        except Refused as refusal:
            assert refusal.code in ({"not_found"} if names_an_id else {"not_found", "user_mismatch"})
        else:
            assert not names_an_id
            assert MARKER not in str(reply).lower()
