import pytest


@pytest.fixture
def send(server):
    """A bare request to one of the doors, with the key of `client`."""

    def request(client, method, path, **options):
        headers = {} if client is None else {"Authorization": f"Token {client.key}"}
        return server.http.request(method, server.url + path, headers=headers, **options)

    return request
