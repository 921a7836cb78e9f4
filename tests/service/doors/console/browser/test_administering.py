import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.auth.oauth.app import App
from tests.harness.clients import Mcp, Rest, refused
from tests.harness.receiver import Receiver

pytestmark = pytest.mark.slow


def test_the_operator_takes_a_tenant_from_creation_to_deletion(server, person):
    operator = server.operator("initech")
    person.sign_in(server, server.operator_key)
    person.page.locator(".drawer").evaluate("drawer => drawer.open = true")
    person.fill("Id", "Not a slug")
    person.fill("Name", "Support desk")
    person.fill("Most memories", "1")
    person.press("Create tenant and its admin key")
    person.was_refused(400, "lower-case letters")
    person.fill("Id", "initech")
    person.press("Create tenant and its admin key")
    person.sees("This is its admin key")
    admin = Rest(server, "initech", person.page.inner_text("#key"))
    admin.remember(content="It works.", user_id="me")
    assert len(admin.list_keys()["keys"]) == 1
    person.open("Usage")
    person.sees("this month")
    person.sees("100% of its quota of memories")
    person.open("Settings")
    person.fill("Most memories", "5000")
    person.press("Save settings")
    person.sees("settings are saved")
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
    person.click(page.get_by_text("New key"))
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
    expect(page.locator("tbody tr")).to_have_text([re.compile(f"revoke_key.*console.*{admin.key_id}", re.DOTALL)])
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


def test_settings_save_only_what_was_changed_and_ask_before_erasing(server, tenant, ana, person):
    page, admin = person.page, tenant.admin()
    admin.update_tenant(settings={"language_model": True})
    ana.remember(content="Old.", created_at=server.clock.ago(days=40))
    person.sign_in(server, admin.key)
    person.open("Settings")
    admin.update_tenant(settings={"language_model": False, "retention_days": {"turn": 400}})
    person.fill("Time zone", "Mars")
    page.get_by_label("emails").check()
    person.press("Save settings")
    person.was_refused(400, "Time zone 'Mars' is unknown")
    expect(page.get_by_label("Time zone")).to_be_focused()
    person.fill("Time zone", "asia/tokyo ")
    person.fill("Days to keep the audit log", "7")
    person.fill("Days to keep notes", "30")
    person.press("Save settings")
    person.sees("audit events older than 7 days; unpinned notes older than 30 days")
    assert (ana.contents(), admin.get_tenant()["settings"]["audit_retention_days"]) == (["Old."], 90)
    person.press("Keep less")
    person.sees("The settings are saved")
    saved = admin.get_tenant()["settings"]
    assert (saved["timezone"], saved["language_model"], saved["redact"]) == ("Asia/Tokyo", False, ["emails"])
    assert (saved["retention_days"], ana.contents()) == ({"turn": 400, "note": 30, "document": None}, [])
    person.open("Audit log")
    person.sees('Timezone: "UTC" → "Asia/Tokyo"')


def test_keys_are_found_and_say_what_they_reach(server, tenant, person):
    page, admin = person.page, tenant.admin()
    old = admin.create_key(name="Old laptop", scopes=["read"])
    admin.revoke_key(id=old["id"])
    server.clock.advance(minutes=1)
    for number in range(55):
        admin.create_key(name=f"Agent {number}", scopes=["read"])
    server.clock.advance(minutes=1)
    person.sign_in(server, old["key"])
    person.was_refused(401, "not valid")
    person.sign_in(server, admin.key)
    person.open("Keys")
    person.unfold("New key")
    person.fill("Name", "Phone")
    person.fill("User", "ana ")
    for scope in ("read", "write"):
        page.get_by_role("checkbox", name=scope).uncheck()
    person.press("Create key")
    person.was_refused(400, "Tick at least one")
    page.get_by_role("checkbox", name="admin").check()
    person.press("Create key")
    person.sees("does nothing on a key that is bound")
    person.follow("Done")
    expect(page.locator("tbody tr").first).to_contain_text(re.compile(r"Phone.*ana.*admin does nothing", re.DOTALL))
    assert [key["user_id"] for key in admin.list_keys(search="phone")["keys"]] == ["ana"]

    person.fill("Name, id or user", "LAPTOP")
    person.press("Find")
    expect(page.locator("tbody tr")).to_have_count(1)
    person.click(page.locator("tbody a"))
    story = ["sign_in.*unauthorized.*Old laptop", "revoke_key.*Key Old laptop", "create_key.*Key Old laptop"]
    expect(page.locator("tbody tr")).to_have_text([re.compile(line, re.DOTALL) for line in story])


def test_spaces_webhooks_and_apps(server, tenant, ana, person):
    page, admin = person.page, tenant.admin()
    app = App(server, tenant.id)
    tokens = app.connect(ana.key)
    person.sign_in(server, admin.key)
    with Receiver() as receiver:
        person.open("Webhooks")
        person.fill("Address", f"{receiver.url}/in")
        person.press("Create webhook")
        person.sees("whsec_")

        person.open("Spaces")
        person.fill("Id", "support")
        person.press("Create space")
        person.fill("User", "ana")
        person.press("Save member")
        person.sees("membership is saved")
        person.open("Spaces")
        person.follow("Its memory")
        person.unfold("New note")
        person.fill("Text", "Refunds take five days.")
        person.press("Save note")
        person.sees("In support")
        server.catch_up(0)
        person.open("Webhooks")
        person.follow("Deliveries")
        person.press("Send again", "memory.created")
        person.sees("queued")
        server.catch_up(0)
        assert [json.loads(one.body)["type"] for one in receiver.received] == ["memory.created"] * 2
        person.open("Webhooks")
        person.press("Delete")
        person.press("Delete this webhook")
        person.sees("No webhooks yet")

    person.open("Connected apps")
    person.press("Disconnect", "Notebook")
    person.press("Disconnect this app")
    person.sees("Disconnected")
    assert not app.gets_in(tokens)

    person.press("Sign out")
    person.sign_in(server, ana.key)
    person.open("Memberships")
    person.follow("support")
    person.search("refunds")
    person.follow("Correct")
    person.fill("Text", "Refunds take two days.")
    page.get_by_label("It was true, and has changed").check()
    person.press("Save")
    person.sees("two days")
    assert ana.contents(space="support") == ["Refunds take two days."]
