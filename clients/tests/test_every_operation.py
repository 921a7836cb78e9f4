"""The valid call of every operation in tests/examples, through each built client. .ci/clients runs this."""

import asyncio
import dataclasses
import inspect
import json
import os
import subprocess

import httpx
import pytest

from memhold_client import AsyncMemhold, Memhold
from service.catalog import OPERATIONS
from tests.examples import all_examples
from tests.harness.backends import ROOT
from tests.harness.clients import ALL_SCOPES, Site

EXAMPLES = all_examples()


@pytest.fixture(scope="module")
def site():
    return Site(os.environ["MEMHOLD_TEST_URL"], os.environ["MEMHOLD_TEST_OPERATOR_KEY"])


@pytest.fixture(scope="module")
def shared_tenant(site):
    return site.tenant()


@pytest.fixture(scope="module")
def python():
    """Also checks that a result holds all that the server said."""
    replies = []

    def call(options, name, arguments, lines):
        result = getattr(Memhold(**options, http_client=http), name)(*lines, **arguments)
        if not dataclasses.is_dataclass(result):
            return b"".join(result).decode()
        assert without_nulls(dataclasses.asdict(result)) == without_nulls(replies[-1].json())
        return dataclasses.asdict(result)

    with httpx.Client(event_hooks={"response": [replies.append]}) as http:
        yield call


@pytest.fixture(scope="module")
def async_python():
    async def call(options, name, arguments, lines):
        result = getattr(AsyncMemhold(**options, http_client=http), name)(*lines, **arguments)
        if inspect.isawaitable(result):
            return dataclasses.asdict(await result)
        return b"".join([part async for part in result]).decode()

    with asyncio.Runner() as runner:
        http = httpx.AsyncClient()
        yield lambda *given: runner.run(call(*given))
        runner.run(http.aclose())


@pytest.fixture(scope="module")
def typescript():
    def call(options, name, arguments, lines):
        print(json.dumps([options, name, arguments, [one.decode() for one in lines]]), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())["result"]

    command = ["node", ROOT / "clients/typescript/test/build/caller.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        yield call


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(item) for name, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", OPERATIONS)
@pytest.mark.parametrize("client", ["python", "async_python", "typescript"])
def test_a_valid_call_succeeds(request, site, shared_tenant, client, name):
    operation = OPERATIONS[name]
    # A new collection takes longer than the call. But administration may change or delete its tenant.
    tenant = shared_tenant if operation.need in ALL_SCOPES else site.tenant()
    ana = tenant.client("ana")
    if tenant is shared_tenant:
        ana.delete_user(user_id="ana")
    arguments = EXAMPLES[name](ana)
    caller = ana if operation.need in (*ALL_SCOPES, "any") else tenant.operator
    if operation.need == "admin":
        caller = tenant.admin()
    lines = [arguments.pop("body")] if operation.body == "lines" else []
    lines = [one.encode() if isinstance(one, str) else one for one in lines]
    options = {"url": site.url, "tenant": tenant.id, "api_key": caller.key}
    result = request.getfixturevalue(client)(options, name, arguments, lines)
    if isinstance(result, str):
        assert '"end"' in result.splitlines()[-1]
    else:
        assert result.keys() & set(operation.output.__struct_fields__)
