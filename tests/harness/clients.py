"""Callers of the public API. Both doors are called alike: `client.search_memory(query="...")`."""

import asyncio
import json
import ssl
import uuid
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from urllib.parse import quote

import httpx
import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from service.catalog import OPERATIONS

OPERATOR_KEY = "the-operator-key-of-the-tests"
ALL_SCOPES = ("read", "write", "delete")
# Loading the system's certificates for every client would take longer than most tests.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Refused(Exception):
    def __init__(self, code, detail, status=None, headers=None):
        super().__init__(f"{status} {code}: {detail}")
        self.code, self.detail, self.status, self.headers = code, detail, status, headers


@contextmanager
def refused(code, mentioning=""):
    """`with refused("not_found") as refusal:` leaves the `Refused` in `refusal.value`."""
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code, caught.value
    assert mentioning in caught.value.detail


class _Door:
    def __getattr__(self, name):
        if name not in OPERATIONS:
            raise AttributeError(name)
        return partial(self.call, name)

    def texts(self, query, **arguments):
        return [hit["text"] for hit in self.search_memory(query=query, **arguments)["hits"]]

    def contents(self, **arguments):
        """Of the listed memories, oldest first."""
        return [one["content"] for one in self.list_memories(order="oldest", limit=100, **arguments)["memories"]]

    def say(self, *turns, conversation_id="chat", **arguments):
        """Each turn is a message, or the text of one. Texts are the user's and the assistant's by turns."""
        roles = ("user", "assistant")
        messages = [
            one if isinstance(one, dict) else {"role": roles[at % 2], "content": one} for at, one in enumerate(turns)
        ]
        return self.add_message(messages=messages, conversation_id=conversation_id, **arguments)


class Rest(_Door):
    def __init__(self, site, tenant_id, key, headers=None):
        self.site, self.tenant_id, self.key = site, tenant_id, key
        self.headers = ({"Authorization": f"Bearer {key}"} if key else {}) | (headers or {})
        self.base = f"{site.url}/v1/tenants/{tenant_id}"

    def with_headers(self, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return Rest(self.site, self.tenant_id, self.key, self.headers | named)

    @property
    def mcp(self):
        return Mcp(f"{self.base}/mcp", self.headers)

    def request(self, method, path, headers=None, **options):
        """`path` is below the tenant's."""
        return self.site.http.request(method, self.base + path, headers=self.headers | (headers or {}), **options)

    def send(self, name, /, **arguments):
        operation = OPERATIONS[name]
        in_path = {one: quote(arguments.pop(one), safe="") for one in operation.path_arguments}
        url = self.site.url + operation.path.format(tenant=self.tenant_id, **in_path)
        if operation.method in ("GET", "DELETE") or operation.body == "lines":
            query = {key: json.dumps(value) if isinstance(value, dict) else value for key, value in arguments.items()}
            body = query.pop("body", None)
            return self.site.http.request(operation.method, url, params=query, content=body, headers=self.headers)
        return self.site.http.request(operation.method, url, content=json.dumps(arguments), headers=self.headers)

    def call(self, name, /, **arguments):
        return result_of(self.send(name, **arguments))


def result_of(response):
    if response.is_success:
        return response.json() if response.headers["content-type"] == "application/json" else response.content
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == response.status_code
    raise Refused(problem["code"], problem["detail"], response.status_code, response.headers)


class Mcp(_Door):
    """The official client, which also checks each result against the tool's output schema."""

    def __init__(self, url, headers, **options):
        self.url, self.headers, self.options = url, headers, options

    @asynccontextmanager
    async def session(self):
        async with (
            httpx2.AsyncClient(headers=self.headers, verify=_NO_CERTIFICATES, timeout=60) as http,
            mcp.Client(streamable_http_client(self.url, http_client=http), **self.options) as client,
        ):
            yield client

    def ask(self, method, *arguments):
        async def run():
            async with self.session() as client:
                return await getattr(client, method)(*arguments)

        return asyncio.run(run())

    def tools(self):
        return {tool.name: tool for tool in self.ask("list_tools").tools}

    def call(self, name, /, **arguments):
        result = self.ask("call_tool", name, arguments)
        if result.is_error:
            error = json.loads(result.content[0].text)
            raise Refused(error["code"], error["error"])
        # With `?results=brief` there is only the text.
        return result.content[0].text if result.structured_content is None else result.structured_content


class Site:
    """Memhold at a URL, whatever runs it."""

    def __init__(self, url, operator_key=OPERATOR_KEY):
        self.url, self.operator_key = url, operator_key
        self.http = httpx.Client(timeout=60, verify=_NO_CERTIFICATES)

    def operator(self, tenant_id=""):
        return Rest(self, tenant_id, self.operator_key)

    def tenant(self, **options):
        options.setdefault("id", f"t{uuid.uuid4().hex[:10]}")
        return TestTenant(self, self.operator().create_tenant(**options)["id"])


class TestTenant:
    __test__ = False

    def __init__(self, site, tenant_id):
        self.site, self.id, self.operator = site, tenant_id, site.operator(tenant_id)

    def client(self, user_id=None, scopes=ALL_SCOPES, **options):
        """A new key, bound to the user if one is named."""
        made = self.operator.create_key(name="test", scopes=list(scopes), user_id=user_id, **options)
        client = Rest(self.site, self.id, made["key"])
        client.key_id = made["id"]
        return client

    def admin(self):
        return self.client(scopes=[*ALL_SCOPES, "admin"])
