"""The official MCP client and a person in Chromium, before two replicas that take requests by turns."""

import asyncio
from itertools import cycle

import httpx2
import mcp
import pytest
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client
from playwright.async_api import async_playwright, expect

from tests.harness.backends import find_program
from tests.harness.receiver import Receiver
from tests.service.doors.console.browser.conftest import QUIET

pytestmark = [pytest.mark.slow, pytest.mark.anyio]


@pytest.fixture
def replicas(postgres, redis, qdrant_url, start_server):
    with Receiver() as balancer:
        options = {"postgres": postgres.new_database(), "redis_url": redis.url, "qdrant_url": qdrant_url}
        first = start_server(public_url=balancer.url, **options)
        both = [first, start_server(public_url=balancer.url, clock=first.clock, **options)]
        turns = cycle(both)

        def forward(request):
            server, method = next(turns), "POST" if request.body else "GET"
            server.http.cookies.clear()
            reply = server.http.request(
                method, server.url + request.path, headers=request.headers, content=request.body
            )
            passed_on = {name: text for name, text in reply.headers.items() if name != "content-length"}
            return reply.status_code, passed_on, reply.content

        balancer.answer = forward
        yield both


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_program("chromium"), args=QUIET)
        yield await browser.new_page()


async def test_a_person_connects_the_official_client_which_is_given_only_the_url(replicas, page):
    tenant, clock = replicas[0].tenant(), replicas[0].clock
    ana, addresses, errors = tenant.client("ana"), asyncio.Queue(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))

    async def consent():
        await page.goto(await addresses.get())
        await expect(page.get_by_role("heading")).to_have_text("Connect Notebook?")
        await expect(page.get_by_role("note")).to_contain_text("a program on this computer")
        await page.get_by_label("Your API key").fill("mh_mistyped")
        await page.get_by_role("button", name="Allow").click()
        await expect(page.get_by_role("alert")).to_contain_text("That key is not valid here")
        assert ["status of 403" in error for error in errors] == [True]
        await page.get_by_label("Your API key").fill(ana.key)
        await page.keyboard.press("Enter")

    async with (
        asyncio.timeout(120),
        asyncio.TaskGroup() as person,
        httpx2.AsyncClient(auth=BrowserAuth("Notebook", open_url=addresses.put), timeout=60) as http,
    ):
        person.create_task(consent())
        url = f"{replicas[0].settings.public_url}/v1/tenants/{tenant.id}/mcp"
        async with mcp.Client(streamable_http_client(url, http_client=http)) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert "search_memory" in tools and "delete_memory" not in tools
            for content in ("With the first token.", "With the second.", "With the third."):
                await client.call_tool("remember", {"content": content})
                clock.advance(hours=1)
            assert ana.contents() == ["With the first token.", "With the second.", "With the third."]

            (grant,) = tenant.operator.list_grants()["grants"]
            await client.call_tool("list_memories", {})
            tenant.operator.revoke_grant(id=grant["id"])
            clock.advance(seconds=2)
            errors.clear()
            person.create_task(consent())
            await client.call_tool("list_memories", {})
    assert sorted(one["revoked_at"] is None for one in tenant.operator.list_grants()["grants"]) == [False, True]
