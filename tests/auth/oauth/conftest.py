import pytest

from tests.auth.oauth.app import App


@pytest.fixture
def app(server, tenant):
    return App(server, tenant.id)
