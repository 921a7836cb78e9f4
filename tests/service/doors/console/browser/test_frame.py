import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_keyboard_themes_and_a_narrow_screen(server, tenant, person):
    page, reader = person.page, tenant.client("me", ["read"])
    tenant.client("me").remember(content="w" * 400, title="t" * 300, tags=["g" * 200])
    page.goto(f"{server.url}/console")
    expect(page.get_by_label("API key")).to_be_focused()
    page.keyboard.type(reader.key)
    person.enter()
    person.sees("No conversations yet")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    for _ in range(5):
        page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    person.enter()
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
