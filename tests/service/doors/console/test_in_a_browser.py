"""The paths that people take, in Chromium. Any script error or CSP violation fails the test that met it."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.backends import find_program
from tests.harness.clients import Mcp, Rest, refused

pytestmark = pytest.mark.slow
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = find_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


class Person:
    def __init__(self, page):
        self.page, self.errors, self.urls = page, [], []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.urls.append(request.url))

    def sign_in(self, site, key):
        self.page.goto(f"{site.url}/console")
        self.fill("API key", key)
        self.press("Sign in")

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def press(self, name, within=""):
        self._part(within).get_by_role("button", name=name, exact=True).click()

    def follow(self, name, within=""):
        self._part(within).get_by_role("link", name=name, exact=True).click()

    def open(self, section):
        self.page.get_by_role("navigation", name="Console").get_by_role("link", name=section, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)

    def was_refused(self, status, text):
        """The browser logs every error page, so the expected one is taken off the list."""
        expect(self.page.get_by_role("alert")).to_contain_text(text)
        assert f"status of {status}" in self.errors.pop()

    def _part(self, text):
        return self.page.locator(".rows > li, .transcript > li, tr", has_text=text).first if text else self.page


@pytest.fixture
def person(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        person = Person(context.new_page())
        yield person
        assert person.errors == []
        assert {httpx.URL(url).host for url in person.urls} == {"127.0.0.1"}
        assert not [url for url in person.urls if "mh_" in url]


def test_the_operator_takes_a_tenant_from_creation_to_deletion(server, person):
    operator = server.operator("initech")
    person.sign_in(server, server.operator_key)
    person.page.locator(".drawer").evaluate("drawer => drawer.open = true")
    person.fill("Id", "Not a slug")
    person.fill("Name", "Support desk")
    person.press("Create tenant")
    person.was_refused(400, "lower-case letters")
    person.fill("Id", "initech")
    person.press("Create tenant")
    person.sees("No keys yet")
    person.open("Usage")
    person.sees("No requests in this period")

    person.open("Settings")
    person.fill("Most memories", "5000")
    person.press("Save limits")
    person.sees("limits are saved")
    assert (operator.get_tenant()["name"], operator.get_tenant()["limits"]["max_memories"]) == ("Support desk", 5000)
    person.press("Suspend")
    person.press("Suspend this tenant")
    person.sees("is suspended")
    assert operator.get_tenant()["state"] == "suspended"
    person.press("Resume")
    person.sees("active again")
    assert operator.get_tenant()["state"] == "active"

    person.press("Delete tenant")
    person.fill("Type the id above to confirm", "initech")
    person.press("Delete this tenant")
    person.sees("The tenant is deleted")
    with refused("not_found"):
        operator.get_tenant()


def test_an_admin_hands_out_rotates_and_revokes_a_key(server, tenant, person):
    page, admin = person.page, tenant.admin()
    person.sign_in(server, admin.key)
    person.sees("No users yet")
    person.open("Keys")
    page.get_by_text("New key").click()
    person.fill("Name", "Laptop")
    person.fill("User", "customer-42")
    person.press("Create key")
    person.press("Copy the MCP configuration")
    person.sees("Copied")
    copied, key = json.loads(page.evaluate("navigator.clipboard.readText()")), page.inner_text("#key")
    agent = copied["mcpServers"]["memhold"]
    # Playwright keeps an event loop running in this thread, and the MCP client needs its own.
    with ThreadPoolExecutor() as elsewhere:
        stored = elsewhere.submit(Mcp(agent["url"], agent["headers"]).remember, content="It works.").result()
    (listed,) = admin.list_memories(user_id="customer-42")["memories"]
    assert f"id={listed['id']}" in stored
    page.reload()
    person.sees("Laptop")
    assert key not in page.content()
    assert len(admin.list_keys()["keys"]) == 2

    person.press("Rotate", "Laptop")
    page.get_by_label("At once").check()
    person.press("Rotate this key")
    old, new = Rest(server, tenant.id, key), Rest(server, tenant.id, page.inner_text("#key"))
    assert new.contents() == ["It works."]
    person.follow("Done")
    person.press("Revoke", next(filter(None, (one["replaced_by"] for one in admin.list_keys()["keys"]))))
    person.press("Revoke this key")
    person.sees("The key is revoked")
    for client in (old, new):
        with refused("unauthorized"):
            client.contents()

    person.open("Usage")
    expect(page.locator(".chart rect.writes title")).to_have_text(re.compile("writes 1$"))
    person.open("Audit log")
    person.fill("Action", "revoke_key")
    person.press("Filter")
    expect(page.locator("tbody tr")).to_have_text([re.compile(f"revoke_key.*{admin.key_id} console", re.DOTALL)])
    person.open("Settings")
    person.fill("Time zone", "Asia/Tokyo")
    page.get_by_label("Derive a user").uncheck()
    person.press("Save settings")
    expect(page.get_by_role("banner")).to_contain_text("Times in Asia/Tokyo")
    assert admin.get_tenant()["settings"]["derive_users"] is False
    person.press("Sign out")
    person.sees("You are signed out")
    page.go_back()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_admin_retries_a_failed_job(start_server, embeddings, person):
    server = start_server(**embeddings.settings())
    admin = server.tenant().admin()
    embeddings.fault = lambda texts: httpx.Response(400) if "poison" in " ".join(texts) else None
    admin.say("alpha", "poison", user_id="me")
    for _ in range(5):
        server.catch_up()
    person.sign_in(server, admin.key)
    person.open("Jobs")
    person.sees("HTTP 400")
    embeddings.fault = lambda _: None
    person.press("Retry failed jobs")
    person.sees("Jobs queued again: 1")
    server.catch_up()
    person.page.reload()
    person.sees("All caught up")


def test_browsing_a_user_whose_id_is_awkward(server, tenant, backend, person):
    user_id = "<b>ü #1 & ?co+%41"
    user = tenant.client(user_id)
    user.say(*(f"Turn {at} of many." for at in range(55)), conversation_id="a/b?c")
    user.remember(content="Allergic to <peanuts>.")
    paragraphs = [f"# {name}\n\n" + f"{name} is described here. " * 30 for name in ("Leave", "Salary")]
    user.index_now(source="handbook", documents=[{"path": "hr/rules.md", "text": "\n\n".join(paragraphs)}])
    backend.remember(content="The office closes at six.", visibility="tenant")
    person.sign_in(server, backend.key)
    person.follow(user_id)
    person.follow("a/b?c")
    person.follow("Next page")
    person.sees("Turn 54 of many.")
    person.open("Profile")
    person.follow("Source", "Allergic to <peanuts>.")
    person.sees("Importance")

    person.open("Documents")
    person.follow("handbook")
    person.follow("hr/rules.md")
    person.press("Suppress", "Salary is described")
    expect(person.page.locator("blockquote")).to_contain_text("Salary is described")
    person.press("Suppress this text")
    person.sees("Suppressed.")
    person.sees("Leave is described")
    assert "Salary is" not in user.get_document(source="handbook", path="hr/rules.md")["content"]

    person.open("Users")
    person.follow("Shared memory")
    expect(person.page.locator(".rows .text")).to_have_text(["The office closes at six."])
    person.open("Users")
    person.press("Erase", user_id)
    person.fill("Type the id above to confirm", user_id)
    person.press("Erase this user")
    person.sees("Memories deleted: 57")


def test_search_shows_why_and_each_hit_can_be_acted_on(server, ana, person):
    page = person.page
    coffee = ana.remember(content="\nI drink my coffee black.\nNo sugar.")["id"]
    tea = ana.remember(content="In the evening I drink tea.")["id"]

    def search():
        person.open("Search")
        person.fill("Query", "How do I drink my coffee?")
        page.keyboard.press("Enter")
        expect(page.get_by_role("list", name="Hits")).to_be_visible()

    person.sign_in(server, ana.key)
    search()
    best = page.locator(".hits > li").first
    best.get_by_text("Why it ranks here").click()
    expect(best).to_contain_text(re.compile("coffee black.*rarer words", re.DOTALL))
    score = float(best.locator(".score strong").inner_text().split()[-1])
    drawn = best.locator(".meter").evaluate(
        "bar => [...bar.children].reduce((sum, part) => sum + part.getBBox().width, 0) / bar.clientWidth"
    )
    assert drawn == pytest.approx(score, abs=0.02)
    assert sum(map(float, best.locator(".reasons dt").all_inner_texts())) == pytest.approx(score, abs=0.02)
    person.press("Pin", "coffee black")
    person.press("Cool", "evening")
    expect(page.locator(".hits").get_by_role("status")).to_have_text(["Pinned", "Cooled"])
    assert [ana.get_memory(id=one)["tier"] for one in (coffee, tea)] == ["hot", "cold"]

    person.follow("Correct", "coffee black")
    assert page.get_by_label("Text").input_value() == "\nI drink my coffee black.\nNo sugar."
    person.fill("Text", "I drink my coffee white.\nNo sugar.")
    person.press("Save")
    expect(page.get_by_role("list", name="History")).to_contain_text("coffee black")
    assert ana.get_memory(id=coffee)["content"] == "I drink my coffee white.\nNo sugar."
    person.follow("Correct")
    person.fill("Text", "I gave up coffee.")
    page.get_by_label("It was true, and has changed").check()
    person.press("Save")
    person.sees("supersedes")
    person.press("Archive")
    person.sees("Archived.")
    assert ana.contents() == ["In the evening I drink tea."]
    person.press("Restore")
    person.sees("Restored.")

    search()
    person.press("Delete", "evening")
    person.follow("Cancel")
    person.press("Delete")
    person.press("Delete this memory")
    person.sees("Deleted.")
    assert ana.contents() == ["I gave up coffee."]
    assert not [url for url in person.urls if "coffee" in url]


def test_reviewing_and_the_graphs(server, clock, ana, person):
    page, old = person.page, clock.ago(days=10)
    said = ("We moved the Atlas project to Lisbon.", "The Atlas project likes Lisbon.")
    ana.say(*({"role": "user", "content": text, "chat_time": old} for text in said))
    for text in ("I prefer dark roast coffee.", "I prefer dark roast coffee, always."):
        ana.remember(content=text, created_at=old)
    pool = ana.remember(content="The pool is too small.", created_at=clock.ago(days=300))["id"]
    for text, kind in (("Checkout times out.", "CAUSES"), ("The logo is green.", "BLOCKS")):
        ends = {"from_memory_id": pool, "to_memory_id": ana.remember(content=text)["id"]}
        ana.create_memento_relationship(**ends, relationship_type=kind, confidence=0.2)
    person.sign_in(server, ana.key)

    person.open("Graph")
    expect(page.locator(".edge.doubtful")).to_have_count(2)
    page.locator(".node", has_text="Checkout").click()
    person.sees("To this one")
    person.open("Graph")
    person.follow("People and things")
    page.locator(".node", has_text="Lisbon").click()
    expect(page.get_by_role("list", name="Mentions").get_by_role("listitem")).to_have_count(2)
    assert "lisbon" not in page.url.lower()

    person.open("Review")
    person.press("Set confidence", "Checkout")
    person.sees("confidence is set")
    person.press("Remove link", "logo")
    person.press("Remove this link")
    person.fill("The merged note", "Dark roast, always.")
    person.press("Merge")
    person.sees("Merged.")
    page.get_by_label("The fact to keep").first.fill("Atlas is in Lisbon.")
    person.press("Save as a note", "We moved")
    person.sees("Saved as a note.")
    person.press("Nothing to keep")
    person.sees("Marked as reviewed")
    person.press("Archive", "pool")
    person.sees("Nothing to review")
    assert [link["confidence"] for link in ana.list_relationships()["relationships"]] == [0.8]
    kept = {"Checkout times out.", "The logo is green.", "Dark roast, always.", "Atlas is in Lisbon."}
    assert set(ana.contents(forms=["note"])) == kept


def test_keyboard_themes_and_a_narrow_screen(server, tenant, person):
    page, reader = person.page, tenant.client("me", ["read"])
    tenant.client("me").remember(content="w" * 400, title="t" * 300, tags=["g" * 200])
    page.goto(f"{server.url}/console")
    expect(page.get_by_label("API key")).to_be_focused()
    page.keyboard.type(reader.key + "\n")
    person.sees("No conversations yet")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    for _ in range(4):
        page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    person.follow("t" * 300)
    person.sees("Importance")
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)

    light, dark = "rgb(247, 248, 248)", "rgb(15, 19, 21)"
    expect(page.locator("body")).to_have_css("background-color", light)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    person.press("Switch theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)

    page.set_viewport_size({"width": 360, "height": 740})
    for section in ("Notes", "Search", "Connect", "Jobs"):
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        person.press("Menu")
        person.open(section)
        expect(page.get_by_role("heading", name=section, exact=True)).to_be_visible()
        page.wait_for_load_state()


def test_a_page_of_another_origin_calls_the_api_with_a_token(browser, server, start_server, tenant):
    token = tenant.client().create_token(user_id="ana", scopes=["read"])["access_token"]
    ask = """async ([url, token, body]) => {
        const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json"};
        const reply = await fetch(url, {method: "POST", headers, body: JSON.stringify(body)});
        return [reply.status, reply.headers.has("X-Request-Id")];
    }"""
    with browser.new_page() as page:
        page.goto(f"{start_server().url}/no-such-page")
        for path, credential, body, status in [
            ("search", token, {"query": "bees"}, 200),
            ("mcp", token, {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, 200),
            ("mcp", "wrong", {}, 401),
        ]:
            assert page.evaluate(ask, [f"{tenant.operator.base}/{path}", credential, body]) == [status, True]
