"""The paths that people take, in Chromium. Any script error or CSP violation fails the test that met it."""

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.backends import find_program
from tests.harness.server import Server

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

    def click(self, target):
        """Playwright goes on once the next page has begun, when its "last" hit may be one from the middle."""
        target.click()
        self.page.wait_for_load_state()

    def enter(self):
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def press(self, name, within=""):
        self.click(self._part(within).get_by_role("button", name=name, exact=True))

    def follow(self, name, within=""):
        self.click(self._part(within).get_by_role("link", name=name, exact=True))

    def open(self, section):
        self.click(self.page.get_by_role("navigation", name="Console").get_by_role("link", name=section, exact=True))

    def unfold(self, summary):
        self.page.locator("details", has_text=summary).evaluate("drawer => drawer.open = true")

    def search(self, query):
        self.open("Search")
        self.fill("Query", query)
        self.enter()
        expect(self.page.get_by_role("list", name="Hits")).to_be_visible()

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


@pytest.fixture(scope="module")
def server(set_up):
    running = Server(**set_up(), outbound_hosts="127.0.0.1").start()
    yield running
    running.stop()
