"""Each page and action, against no session, a forged form, each missing scope, other people, and hostile text."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

import pytest

from service.doors.console.routes import SIGNED_IN
from tests.auth.oauth.app import App
from tests.examples import MARKER
from tests.harness.receiver import Receiver
from tests.service.doors.console.sessions import Session, sent_to_sign_in

SCOPES = {"read", "write", "delete", "admin"}
# It tries to leave an attribute in either quote and a text area, and to be an element, a URL and a template.
HOSTILE = f"{MARKER}\"'><img src=x onerror=alert(1)><svg onload=alert(1)>&user=x#{{{{7*191}}}}"
CONTENT = f"</textarea></title></text><script>alert(1)</script>{HOSTILE} I like Zanzibar Tea."
OWNER = "\"'><img src=x onerror=alert(2)>&user=x#"
BOOKKEEPING = {"audit_log", "usage", "usage_shares", "outbox", "api_keys", "deliveries", "webhooks"}


class Case(NamedTuple):
    """`needs` are scopes, or `operator`. In `query` and `form`, a value in capitals names something stored."""

    needs: str
    query: dict | None = None
    form: dict | None = None


NOTE, CHUNK, SURE = {"id": "NOTE"}, {"chunk_id": "CHUNK"}, {"confirmed": "yes"}
SPACE, HOOK = {"id": "SPACE"}, {"id": "HOOK"}
CASES = {
    "GET ": Case(""),
    "GET /connect": Case(""),
    **{f"GET /{path}": Case("read") for path in ("users", "conversations", "notes", "documents", "profile")},
    **{f"GET /{path}": Case("read") for path in ("search", "recall", "memberships", "review", "graph", "graph/names")},
    "GET /conversation": Case("read", {"id": HOSTILE}),
    "GET /source": Case("read", {"name": HOSTILE}),
    "GET /memory": Case("read", NOTE),
    "GET /memory/correct": Case("read", NOTE),
    "GET /jobs": Case("read|admin"),
    **{f"GET /{path}": Case("admin") for path in ("keys", "usage", "audit", "settings", "apps")},
    **{f"GET /{path}": Case("admin") for path in ("spaces", "webhooks")},
    "GET /members": Case("admin", SPACE),
    "GET /deliveries": Case("admin", HOOK),
    "GET /tenants": Case("operator"),
    "POST /search": Case("read", form={"query": CONTENT}),
    "POST /recall": Case("read", form={"query": CONTENT}),
    "POST /users/export": Case("read", form={}),
    "POST /notes/add": Case("write", form={"content": "Added."}),
    "POST /documents/upload": Case("write", form={"source": "uploads"}),
    "POST /users/erase": Case("delete", form={"user_id": OWNER, "confirmed": OWNER}),
    "POST /memory/correct": Case("write", NOTE, {"content": "Mended."}),
    "POST /memory/pin": Case("write", NOTE, CHUNK),
    "POST /memory/unpin": Case("write", NOTE, CHUNK),
    "POST /memory/cool": Case("delete", NOTE, CHUNK),
    "POST /memory/suppress": Case("read delete", NOTE, CHUNK | SURE),
    "POST /memory/archive": Case("delete", NOTE, {}),
    "POST /memory/restore": Case("write", NOTE, {}),
    "POST /memory/reinstate": Case("write", NOTE, {}),
    "POST /memory/delete": Case("read delete", NOTE, SURE),
    "POST /review/confidence": Case("write", form={"relationship_id": "LINK", "new_confidence": "1"}),
    "POST /review/unlink": Case("delete", form={"id": "LINK"} | SURE),
    "POST /review/merge": Case("read write", form=NOTE | {"content": "Merged."}),
    "POST /review/extract": Case("read write", form=NOTE | {"content": "A fact."}),
    "POST /review/dismiss": Case("write", form=NOTE),
    "POST /review/archive": Case("delete", form=NOTE),
    "POST /apps/disconnect": Case("admin", form={"id": "GRANT", "label": HOSTILE} | SURE),
    "POST /spaces/create": Case("admin", form={"id": "sales"}),
    "POST /members/set": Case("admin", SPACE, {"user_id": "ben", "scopes": "read"}),
    "POST /members/remove": Case("admin", SPACE, {"user_id": OWNER}),
    "POST /spaces/delete": Case("admin", SPACE, {"confirmed": "SPACE"}),
    "POST /webhooks/create": Case("admin", form={"url": "URL"}),
    "POST /deliveries/resend": Case("admin", HOOK, {"change_id": "CHANGE"}),
    "POST /webhooks/delete": Case("admin", HOOK, {"label": HOSTILE} | SURE),
    "POST /keys/create": Case("admin", form={"name": HOSTILE, "scopes": "read"}),
    "POST /keys/rotate": Case("admin", form={"id": "KEY", "label": HOSTILE, "overlap_seconds": "0"}),
    "POST /keys/revoke": Case("admin", form={"id": "KEY", "label": HOSTILE} | SURE),
    "POST /jobs/retry": Case("admin", form={}),
    "POST /settings/save": Case("admin", form={"timezone": "Asia/Tokyo", "audit_retention_days": "7"} | SURE),
    "POST /tenants/create": Case("operator", form={"id": "made-in-the-console"}),
    "POST /tenants/suspend": Case("operator", form=SURE),
    "POST /tenants/resume": Case("operator", form={}),
    "POST /tenants/delete": Case("operator", form={"confirmed": "TENANT"}),
}
ASKING = ("POST /search", "POST /recall")
FINAL = [route for route, case in CASES.items() if "confirmed" in (case.form or {})]


class World:
    """A tenant in which every text that a caller can choose is hostile."""

    def __init__(self, server, receiver):
        self.server, self.tenant = server, server.tenant(name=HOSTILE.replace(MARKER, ""))
        self.manager = manager = self.tenant.admin()
        manager.create_space(id="team", name=HOSTILE)
        manager.set_member(space="team", user_id=OWNER, scopes=["read"])
        hook = manager.create_webhook(url=f"{receiver.url}/in", types=["memory.updated"])["id"]
        owner, old = self.tenant.client(OWNER), server.clock.ago(days=400)
        owner.say({"role": "user", "name": HOSTILE, "content": CONTENT, "chat_time": old}, conversation_id=HOSTILE)
        texts = dict.fromkeys(("title", "summary", "kind", "scope", "agent_id"), HOSTILE)
        labels = {"tags": [HOSTILE], "metadata": {HOSTILE: CONTENT}, "created_at": old}
        note, twin = (owner.remember(content=CONTENT + end, **texts, **labels) for end in ("!", " Truly."))
        note = owner.update(id=note["id"], content=CONTENT)
        ends = {"from_memory_id": note["id"], "to_memory_id": twin["id"]}
        link = owner.create_memento_relationship(**ends, relationship_type="CAUSES")["id"]
        owner.adjust_memento_confidence(relationship_id=link, new_confidence=0.1, reason=CONTENT)
        owner.index_now(source=HOSTILE, documents=[{"path": f"{HOSTILE}.md", "text": f"# {HOSTILE}\n\n{CONTENT}"}])
        key = self.tenant.operator.create_key(name=HOSTILE, scopes=["read"], user_id=OWNER, default_scope=HOSTILE)
        self.ids = {"NOTE": note["id"], "CHUNK": note["chunk_ids"][0], "LINK": link, "KEY": key["id"]}
        App(server, self.tenant.id, client_name=HOSTILE).connect(owner.key)
        server.catch_up(0)
        (delivery,) = manager.list_deliveries(id=hook)["deliveries"]
        self.ids |= {"TENANT": self.tenant.id, "SPACE": "team", "HOOK": hook, "CHANGE": delivery["id"]}
        self.ids |= {"URL": f"{receiver.url}/other", "GRANT": manager.list_grants()["grants"][0]["id"]}
        self.operator = Session(server, server.operator_key)
        self.admin = self.session(SCOPES)

    def session(self, scopes, user_id=None):
        return Session(self.server, self.tenant.client(user_id, scopes).key)

    def allowed(self, route):
        return self.operator if CASES[route].needs == "operator" else self.admin

    def send(self, session, route, *, leaving_out=None, csrf=None, **place):
        (method, path), case = route.split(" "), CASES[route]
        query, form = (
            {name: self.ids.get(one, one) for name, one in part.items()} for part in (case.query or {}, case.form or {})
        )
        query = {"user": OWNER, "tenant": self.tenant.id} | query | place
        form.pop(leaving_out, None)
        forged = {} if csrf is None else {"csrf": csrf}
        if path == "/documents/upload":
            data = {"csrf": session.csrf} | form | forged
            return session.send("POST", path, params=query, data=data, files={"documents": ("a.txt", b"Uploaded.")})
        return session.get(path, **query) if method == "GET" else session.post(path, form | forged, **query)

    def state(self):
        self.server.run(self.server.runtime.uses.flush(self.tenant.id))
        rows = {name: set(rows) for name, rows in self.server.dump(self.tenant.id).items() if name not in BOOKKEEPING}
        keys = [(key["id"], key["revoked_at"], key["expires_at"]) for key in self.tenant.operator.list_keys()["keys"]]
        return rows, keys, self.manager.list_webhooks(), self.tenant.operator.get_tenant()


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def world(server, receiver):
    return World(server, receiver)


def test_every_route_has_a_case():
    routes = {f"{method} {path}" for one in SIGNED_IN for method in one.http_methods for path in one.paths}
    assert {route.replace("/console", "") for route in routes} == CASES.keys()


def test_without_a_session_or_its_token_nothing_happens(server, world):
    elsewhere = Session(server, headers={"Sec-Fetch-Site": "same-site"})
    before = world.state()
    for route, case in CASES.items():
        assert sent_to_sign_in(world.send(Session(server), route)), route
        if case.form is not None:
            session = world.allowed(route)
            another = world.admin if session is world.operator else world.operator
            elsewhere.cookies, elsewhere.csrf = session.cookies, session.csrf
            forged = [world.send(session, route, csrf=token) for token in ("", "é", another.csrf)]
            for refusal in (*forged, world.send(elsewhere, route)):
                assert (refusal.status_code, "csrf_failed" in refusal.text) == (403, True), route
    assert world.state() == before


def test_each_missing_scope_is_refused_and_named(world):
    lacking = {need: world.session(SCOPES - set(need.split("|"))) for need in (*SCOPES, "read|admin")}
    lacking["operator"], bound_admin = world.admin, world.session(SCOPES, OWNER)
    before = world.state()
    for route, case in CASES.items():
        for need in case.needs.split():
            others = {"admin": [bound_admin], "operator": [], "read|admin": []}.get(need, [world.operator])
            for session in (lacking[need], *others):
                refusal = world.send(session, route)
                assert (refusal.status_code, MARKER in refusal.text) == (403, False), (route, need)
            assert f"<code>{need.split('|')[0]}</code>" in world.send(lacking[need], route).text, route
    assert world.state() == before


def test_other_users_and_tenants_reach_nothing(server, world):
    ben, stranger = world.session(SCOPES, "ben"), server.tenant()
    outsider = Session(server, stranger.admin().key)
    before = world.state()
    for route, case in CASES.items():
        assert world.send(outsider, route).status_code == 404, route
        if route in ("GET ", "GET /connect", "GET /search", "GET /recall", "GET /jobs"):
            continue
        if route != "GET /users":
            assert world.send(ben, route).status_code == 403, route
        if route in ("POST /notes/add", "POST /documents/upload"):
            # Under their own name, these are theirs to do.
            continue
        named = {*(case.query or {}).values(), *(case.form or {}).values()}
        for reply in (world.send(ben, route, user="ben"), world.send(outsider, route, tenant=stranger.id)):
            if named & world.ids.keys() - {"TENANT", "URL"}:
                assert reply.status_code in (403, 404), route
            # A page may repeat what it was sent, but what was stored goes on from there.
            assert "Zanzibar Tea" not in reply.text or (route in ASKING and "Hits" not in reply.text), route
    assert world.state() == before


def test_neither_looking_nor_an_unconfirmed_act_changes_anything(world):
    before = world.state()
    for route, case in CASES.items():
        if case.form is None:
            assert world.send(world.allowed(route), route).status_code == (303 if route == "GET " else 200), route
        elif route in FINAL:
            assert 'name="confirmed"' in world.send(world.allowed(route), route, leaving_out="confirmed").text, route
    mistyped = world.operator.post("/tenants/delete", SURE, tenant=world.tenant.id)
    assert (mistyped.status_code, "does not match" in mistyped.text) == (400, True)
    assert world.state() == before


def test_every_action_works_for_a_key_that_may(server, receiver):
    """So the refusals above were about access, and nothing else."""
    world = World(server, receiver)
    spoiling = ["/memory/suppress", "/memory/delete", "/users/erase", "/tenants/suspend", "/tenants/delete"]
    last = [f"POST {path}" for path in ("/review/merge", "/memory/correct", *spoiling)]
    for route in [*(route for route in CASES if route.startswith("POST") and route not in last), *last]:
        if route in ("POST /memory/suppress", "POST /memory/delete"):
            note = world.tenant.client(OWNER).remember(content=route)
            world.ids |= {"NOTE": note["id"], "CHUNK": note["chunk_ids"][0]}
        reply = world.send(world.allowed(route), route)
        assert reply.status_code in (200, 303), (route, reply.text)
        assert not sent_to_sign_in(reply)
    assert not any(server.dump(world.tenant.id).values())


class Markup(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_stored_text_is_never_markup_and_every_page_forbids_it(server, receiver):
    world = World(server, receiver)
    shown = [route for route, case in CASES.items() if case.form is None and route != "GET "]
    replies = {route: world.send(world.allowed(route), route) for route in (*shown, *ASKING, "POST /keys/create")}
    replies |= {route: world.send(world.allowed(route), route, leaving_out="confirmed") for route in FINAL}
    replies["rotation"] = world.send(world.admin, "POST /keys/rotate", leaving_out="overlap_seconds")
    replies["error"] = world.admin.get("/memory", id=CONTENT)
    replies["resent"] = world.admin.post("/settings/save", {"timezone": HOSTILE, "audit_retention_days": "100"})
    replies["sign-in"] = Session(server).get("/sign-in")
    handle = re.search(r"names\?[^\"]*name=(\w+)", replies["GET /graph/names"].text)[1]
    replies["mentions"] = world.admin.get("/graph/names", user=OWNER, name=handle)

    for route, reply in replies.items():
        markup = Markup(reply)
        assert route in ("sign-in", "error") or "<img src=x" in markup.text, route
        assert "alert(" not in re.search("<title>(.*?)</title>", reply.text)[1]
        assert not re.search(r"(&gt;|x#)1337", reply.text)
        for tag, attributes in markup.elements:
            assert not [name for name in attributes if name.startswith("on") or name == "style"], route
            assert tag != "style" and (tag != "script" or "src" in attributes), route
            for url in filter(None, map(attributes.get, ("href", "src", "action", "formaction", "data-address"))):
                assert re.fullmatch(r"#main|/openapi.yaml|/console[\w/.?&=%+~-]*(#mentions|#marked)?", url), route
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (reply.headers["cache-control"], reply.headers["referrer-policy"]) == ("no-store", "no-referrer")
    for route in ("GET /conversation", "GET /memory", "GET /memory/correct", "POST /search", "mentions"):
        assert CONTENT in Markup(replies[route]).text, route


@pytest.mark.parametrize(
    ("path", "query", "status", "said"),
    [
        ("/notes", {"user": "a/b"}, 400, "user_id"),
        ("/notes", {"user": "ana", "cursor": "x"}, 400, "cursor"),
        ("/memory", {"id": "\x00"}, 400, "NUL"),
        ("/usage", {"days": "nan"}, 400, "7, 30 or 90"),
        ("/keys", {"tenant": "\x00"}, 404, "no tenant"),
        ("/static/routes.py", {}, 404, "no page"),
        ("/nowhere", {}, 404, "no page"),
    ],
)
def test_a_bad_address_is_explained(world, path, query, status, said):
    reply = world.admin.get(path, **query)
    assert (reply.status_code, said in reply.text) == (status, True)
