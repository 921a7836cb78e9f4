"""`server` is shared by the whole run, once for each set-up; every test gets tenants of its own on it."""

import gc
import os
from contextlib import ExitStack

import pytest
import respx

from tests.harness import deadlines
from tests.harness.backends import Postgres, QdrantStandIn, Redis
from tests.harness.server import Server
from tests.stand_ins.embeddings import Embeddings
from tests.stand_ins.language_model import LanguageModel

deadlines.lengthen()

WHOLE_SYSTEM = ("tests/drill/", "tests/helm/", "tests/service/doors/test_specification.py")


def pytest_itemcollected(item):
    repeat_on_production = hasattr(item, "callspec") and item.callspec.params.get("set_up") == "production"
    if item.nodeid.startswith(WHOLE_SYSTEM):
        item.add_marker(pytest.mark.whole_system)
        item.add_marker(pytest.mark.slow)
    elif repeat_on_production or "qdrant_url" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


def pytest_runtest_logstart():
    # Or a full collection walks all that earlier tests have left, and stops the servers in this process for seconds.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def qdrant_url():
    """A real Qdrant if MEMHOLD_TEST_QDRANT_URL names one, and else the stand-in."""
    if real := os.environ.get("MEMHOLD_TEST_QDRANT_URL"):
        yield real
    else:
        with QdrantStandIn() as stand_in:
            yield stand_in.url


@pytest.fixture(scope="session", params=["embedded", "production"])
def set_up(request, tmp_path_factory):
    """Makes the options for a server of that set-up, with new, empty storage."""

    def options():
        if request.param == "embedded":
            return {"data_dir": tmp_path_factory.mktemp("data")}
        return {"postgres": servers[0].new_database(), "redis_url": servers[1].url, "qdrant_url": servers[2]}

    if request.param == "production":
        servers = [request.getfixturevalue(name) for name in ("postgres", "redis", "qdrant_url")]
    return options


@pytest.fixture(scope="session")
def server(set_up):
    running = Server(**set_up()).start()
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path_factory):
    """For a test that needs a server of its own. It is embedded, unless given `**set_up()` or other options."""
    with ExitStack() as stack:

        def start(**options):
            running = Server(**{"data_dir": tmp_path_factory.mktemp("data"), **options}).start()
            stack.callback(running.stop)
            return running

        yield start


@pytest.fixture
def real_deadlines(monkeypatch):
    """For a test of what happens when one passes. Those of Postgres and Redis hold only for a server started later."""
    for (module, name), value in deadlines.REAL.items():
        monkeypatch.setattr(module, name, value)


@pytest.fixture
def clock(server):
    return server.clock


@pytest.fixture
def tenant(server):
    return server.tenant()


@pytest.fixture
def ana(tenant):
    """A key bound to one user, with read, write and delete."""
    return tenant.client("ana")


@pytest.fixture
def ben(tenant):
    return tenant.client("ben")


@pytest.fixture
def backend(tenant):
    """A key that is bound to no user, as a customer's backend would hold."""
    return tenant.client()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def router():
    """Intercepts this process's outgoing HTTP, for stand-ins. Only loopback traffic passes."""
    with respx.mock(assert_all_called=False) as mocked:
        mocked.route(host="127.0.0.1").pass_through()
        yield mocked


@pytest.fixture
def embeddings(router):
    return Embeddings(router)


@pytest.fixture
def language_model(router):
    return LanguageModel(router)
