"""These tests run on the installed package, against the server that .ci/clients starts."""

import os
import socket
import uuid
from types import SimpleNamespace

import pytest

from memhold_client import Memhold
from stand_in_model import StandInModel

# Set before the frameworks are imported, so that they report to nobody.
os.environ |= {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false", "LANGSMITH_TRACING_V2": "false"}


@pytest.fixture(scope="session")
def any_operator():
    with Memhold(url=os.environ["MEMHOLD_TEST_URL"], api_key=os.environ["MEMHOLD_TEST_OPERATOR_KEY"]) as client:
        yield client


@pytest.fixture
def operator(any_operator, monkeypatch):
    """Of a new tenant, which the environment names along with a key that is bound to no user."""
    tenant = any_operator.create_tenant(id=f"t{uuid.uuid4().hex[:10]}").id
    client = any_operator.with_options(tenant=tenant)
    monkeypatch.setenv("MEMHOLD_URL", os.environ["MEMHOLD_TEST_URL"])
    monkeypatch.setenv("MEMHOLD_TENANT", tenant)
    monkeypatch.setenv("MEMHOLD_API_KEY", client.create_key(name="test", scopes=["read", "write", "delete"]).key)
    return client


@pytest.fixture
def memhold(operator):
    with Memhold() as client:
        yield client


@pytest.fixture
def knows_porto(memhold):
    memhold.remember(user_id="ana", content="I live in Porto.")


@pytest.fixture
def turns(memhold):
    """Reads a user's saved turns, oldest first."""

    def read(user_id="ana", **filters):
        found = memhold.iterate.list_memories(user_id=user_id, forms=["turn"], order="oldest", **filters)
        return [(memory.role, memory.content) for memory in found]

    return read


@pytest.fixture
def down():
    """A client whose server is not there."""
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with Memhold(url=f"http://127.0.0.1:{not_listening.getsockname()[1]}", api_key="mh_unused") as client:
            yield client


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, which are noted and not made."""
    asked = []

    async def later(seconds):
        asked.append(seconds)

    monkeypatch.setattr("memhold_client.transport.time", SimpleNamespace(sleep=asked.append))
    monkeypatch.setattr("memhold_client.transport.asyncio", SimpleNamespace(sleep=later))
    return asked


@pytest.fixture
def model(monkeypatch):
    with StandInModel() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        yield running
