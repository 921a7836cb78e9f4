import pytest

from tests.harness.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The console only calls operations, whose own tests cover both set-ups. So do the tests in a browser."""
    running = Server(data_dir=tmp_path_factory.mktemp("console"), outbound_hosts="127.0.0.1").start()
    yield running
    running.stop()
