import asyncio
import io

import httpx
import pytest

from memhold_client import AsyncMemhold, Memhold, MemholdError, ServerError, UnreachableError

LOST = "the server's reply is lost"
BUSY = {"status_code": 503, "json": {"code": "unavailable", "detail": "Try again."}}


class Proxy:
    """A stand-in for a proxy before the real server. It has the given mishaps, and then passes calls on."""

    def __init__(self, *mishaps):
        self.mishaps, self.keys = list(mishaps), []

    def __call__(self, request):
        self.keys.append(request.headers.get("idempotency-key"))
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, dict):
            return httpx.Response(**mishap)
        with httpx.Client(verify=False) as http:
            response = http.send(request)
        if mishap is LOST:
            raise httpx.ReadError("reset")
        return httpx.Response(response.status_code, content=response.content)


@pytest.fixture(params=["sync", "async"])
def call(request, operator):
    def through(proxy, name, /, *, key=None, **arguments):
        transport = httpx.MockTransport(proxy)
        if request.param == "sync":
            return getattr(Memhold(api_key=key, http_client=httpx.Client(transport=transport)), name)(**arguments)
        memhold = AsyncMemhold(api_key=key, http_client=httpx.AsyncClient(transport=transport))
        return asyncio.run(getattr(memhold, name)(**arguments))

    return through


def test_a_write_whose_reply_is_lost_is_stored_once(call, turns):
    proxy, said = Proxy(LOST, LOST), {"user_id": "ana", "conversation_id": "chat"}
    added = call(proxy, "add_message", messages=[{"role": "user", "content": "Hello."}], **said)
    assert (len(added.memory_ids), turns()) == (1, [("user", "Hello.")])
    call(proxy, "add_message", messages=[{"role": "user", "content": "Again."}], **said)
    assert proxy.keys[0] == proxy.keys[1] == proxy.keys[2] != proxy.keys[3]


def test_retry_after_is_waited_for(call, pauses):
    past = {"status_code": 503, "headers": {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}}
    assert call(Proxy({"status_code": 429, "headers": {"Retry-After": "7"}}, past), "get_status").failed == 0
    assert pauses == [7, 0]


def test_pauses_grow_and_the_tries_end(call, pauses):
    with pytest.raises(ServerError, match="unavailable"):
        call(Proxy(BUSY, BUSY, BUSY), "recall", user_id="ana", query="Porto")
    assert len(pauses) == 2
    assert 0.25 <= pauses[0] <= 0.5 <= pauses[1] <= 1


def test_a_call_that_would_make_a_second_key_is_not_repeated(call, operator):
    admin = operator.create_key(name="admin", scopes=["admin", "read"]).key
    with pytest.raises(UnreachableError):
        call(Proxy({"status_code": 429}, LOST), "create_key", key=admin, name="new", scopes=["read"])
    assert [key.name for key in operator.iterate.list_keys()].count("new") == 1


@pytest.mark.parametrize("status", [200, 307, 404])
def test_another_servers_reply_is_not_taken_for_memholds(call, status):
    with pytest.raises(MemholdError, match="unexpected_reply") as refused:
        call(Proxy({"status_code": status, "html": "<p>", "headers": {"Location": "/"}}), "get_status")
    assert type(refused.value) is MemholdError


def test_a_stream_is_not_sent_again_empty(operator):
    memhold = Memhold(http_client=httpx.Client(transport=httpx.MockTransport(Proxy(BUSY))))
    with pytest.raises(ServerError):
        memhold.import_memories(io.BytesIO(b"{}\n"), user_id="ana")


def test_a_server_that_is_down_is_tried_again_even_for_a_new_key(down, pauses):
    with pytest.raises(UnreachableError, match=r"127\.0\.0\.1"):
        down.create_key(name="new", scopes=["read"])
    assert len(pauses) == 2
