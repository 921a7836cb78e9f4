"""Every route of both doors, against every kind of caller who must be refused."""

import base64

import pytest

from service.catalog import OPERATIONS
from service.doors.mem0.routes import MEM0
from service.doors.memos.routes import MEMOS
from tests.examples import MARKER
from tests.harness.clients import ALL_SCOPES, Rest

ROUTES = {f"{route.method} /{door.name}{route.path}": route for door in (MEM0, MEMOS) for route in door.routes}
SECRET = f"My passport is in the {MARKER} drawer."
HELLO = [{"role": "user", "content": "Hello."}]
FILE = [{"name": "a.txt", "content": base64.b64encode(SECRET.encode()).decode()}]
BOOKKEEPING = {"api_keys", "outbox", "audit_log", "usage", "usage_shares"}
# These name nothing of anyone's.
OPEN_TO_ANY_USER = {"GET /mem0/v1/ping/", "GET /mem0/v1/entities/", "POST /memos/create/knowledgebase"}


def bodies(memory="", task="", base="", file=""):
    """A valid call of each route, about what is ana's."""
    ana = {"user_id": "ana"}
    return {
        "GET /mem0/v1/ping/": None,
        "POST /mem0/v3/memories/add/": ana | {"messages": HELLO},
        "POST /mem0/v3/memories/search/": {"query": "passport", "filters": ana},
        "POST /mem0/v3/memories/": {"filters": ana},
        "GET /mem0/v1/memories/{id}/": None,
        "PUT /mem0/v1/memories/{id}/": {"metadata": {"a": 1}},
        "GET /mem0/v1/memories/{id}/history/": None,
        "DELETE /mem0/v1/memories/{id}/": None,
        "DELETE /mem0/v1/memories/": ana | {"run_id": "chat"},
        "GET /mem0/v1/entities/": None,
        "DELETE /mem0/v2/entities/{type}/{name}/": None,
        "PUT /mem0/v1/batch/": {"memories": [{"memory_id": memory, "text": "Changed."}]},
        "DELETE /mem0/v1/batch/": {"memories": [{"memory_id": memory}]},
        "POST /memos/add/message": ana | {"messages": HELLO},
        "POST /memos/add/feedback": ana | {"feedback_content": "My passport is in the safe."},
        "POST /memos/update/memory": {"memory_id": memory, "title": "Changed"},
        "POST /memos/delete/memory": {"memory_ids": [memory]},
        "POST /memos/get/status": {"task_id": task},
        "POST /memos/search/memory": ana | {"query": "passport", "knowledgebase_ids": [base]},
        "POST /memos/get/memory": ana,
        "GET /memos/get/memory/{id}": None,
        "POST /memos/get/message": ana | {"conversation_id": "chat"},
        "POST /memos/create/knowledgebase": {"knowledgebase_name": "Papers"},
        "POST /memos/delete/knowledgebase": {"knowledgebase_id": base},
        "POST /memos/add/knowledgebase-file": {"knowledgebase_id": base, "file": FILE},
        "POST /memos/get/knowledgebase-file": {"file_ids": [file]},
        "POST /memos/delete/knowledgebase-file": {"file_ids": [file]},
    }


def test_every_route_has_an_example():
    assert bodies().keys() == ROUTES.keys()


@pytest.mark.parametrize("name", ROUTES)
def test_only_those_who_may_get_through(server, tenant, ana, ben, send, name):
    def memos(path, **body):
        return send(ana, "POST", f"/memos/{path}", json=body).json()["data"]

    added = memos("add/message", conversation_id="chat", messages=[{"role": "user", "content": SECRET}])
    base = memos("create/knowledgebase", knowledgebase_name="Papers")["id"]
    file = memos("add/knowledgebase-file", knowledgebase_id=base, file=FILE)[0]["id"] if "knowledge" in name else ""
    memory = added["memory_ids"][0]
    method, path = name.format(id=memory, type="user", name="ana").split()
    body = bodies(memory, added["task_id"], base, file)[name]
    operation = ROUTES[name].operation
    need = operation and OPERATIONS[operation].need
    before = server.dump(tenant.id)

    # The body is not JSON, so a 401 or a 403 shows that it was not read.
    for stranger in (None, Rest(server, tenant.id, "mh_wrong")):
        reply = send(stranger, method, path, content="{")
        assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Token")
        assert "Authorization: Token" in reply.json()["detail" if "mem0" in path else "message"]
    assert send(tenant.operator, method, path, content="{").status_code == 403
    if need:
        reply = send(tenant.client(scopes={*ALL_SCOPES, "admin"} - {need}), method, path, content="{")
        assert (reply.status_code, f"`{need}` scope" in reply.text) == (403, True)

    reply = send(ben, method, path, json=body)
    assert reply.status_code in ((200,) if name in OPEN_TO_ANY_USER else (403, 404)), reply.text
    assert MARKER not in reply.text
    assert '"ana"' not in reply.text
    assert MARKER not in send(server.tenant().client(), method, path, json=body).text
    after = server.dump(tenant.id)
    assert [table for table in before.keys() - BOOKKEEPING if set(before[table]) != set(after[table])] == []

    # The example is valid, so the refusals above were about access and nothing else.
    reply = send(tenant.client("ana", [need or "write"]), method, path, json=body)
    assert reply.status_code == 200, reply.text
    assert need == "read" or MARKER not in reply.text


@pytest.mark.parametrize(("path", "field"), [("/mem0/v1/exports/", "detail"), ("/memos/chat", "message")])
def test_a_route_that_we_lack_is_refused_in_the_protocols_form(ana, send, path, field):
    assert send(None, "POST", path).status_code == 401
    reply = send(ana, "POST", path, json={})
    assert (reply.status_code, "does not support POST" in reply.json()[field]) == (400, True)


@pytest.mark.parametrize("path", ["/mem0/v3/memories/add/", "/memos/add/message"])
def test_the_body_and_rate_limits_hold(server, ana, send, path):
    assert send(ana, "POST", path, content=b" " * (server.settings.max_body_bytes + 1)).status_code == 413
    hasty = server.tenant(limits={"requests_per_minute": 1}).client("ana")
    first, second = (send(hasty, "POST", path, json={"messages": HELLO}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
    assert int(second.headers["retry-after"]) > 0
