import pytest

from tests.harness.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The console only calls operations, whose own tests cover both set-ups."""
    running = Server(data_dir=tmp_path_factory.mktemp("console")).start()
    yield running
    running.stop()
