import asyncio
import io
import pickle
from datetime import UTC, datetime

import httpx
import pytest
from langchain_core.messages import HumanMessage
from openai.types.chat import ChatCompletionMessage

import memhold_client as client
from memhold_client import AsyncMemhold, Memhold, types

NOTES = [f"Bed {number} has 芋头." for number in range(5)]


def test_results_are_typed_all_the_way_down(memhold):
    stored = memhold.remember(user_id="Zoë #1?", content="I live in Porto.", title="Home", metadata={"a": {"b": [1]}})
    (hit,) = memhold.search_memory(user_id="Zoë #1?", query="Porto").hits
    assert (type(hit), hit.id, hit.metadata, hit.page) == (types.Hit, stored.id, {"a": {"b": [1]}}, None)
    assert isinstance(memhold.get_memory(user_id="Zoë #1?", id=stored.id), types.Memory)
    assert memhold.update(user_id="Zoë #1?", id=stored.id, importance=1).title == "Home"
    assert memhold.update(user_id="Zoë #1?", id=stored.id, title=None).title is None
    assert memhold.delete_user(user_id="Zoë #1?").deleted == 1


def test_a_key_without_read_gets_the_ids(operator):
    writer = operator.with_options(api_key=operator.create_key(name="w", scopes=["write"], user_id="ana").key)
    stored = writer.remember(content="I live in Porto.")
    assert (len(stored.chunk_ids), stored.content, stored.created_at) == (1, "I live in Porto.", None)


def test_an_sdks_own_messages_are_sent(memhold, turns):
    said = (HumanMessage("I live in Porto."), ChatCompletionMessage(role="assistant", content="Noted."))
    memhold.add_message(user_id="ana", conversation_id="chat", messages=said)
    assert turns() == [("user", "I live in Porto."), ("assistant", "Noted.")]


def test_iteration_follows_every_page_with_its_filters(memhold):
    for note in NOTES:
        memhold.remember(user_id="ana", content=note, tags=["garden", "a&b"], metadata={"wet": True})
    long = memhold.remember(user_id="ana", content=" ".join(f"Row {at} is sown." for at in range(400)), tags=["garden"])
    filters = {"tags": ["garden", "a&b"], "metadata": {"wet": True}, "after": datetime(2020, 1, 1, tzinfo=UTC)}
    asked = {"user_id": "ana", "limit": 2, "order": "oldest", "include_archived": False, "scope": None, **filters}

    async def read():
        async with AsyncMemhold() as other:
            return [memory.content async for memory in other.iterate.list_memories(**asked)]

    assert [memory.content for memory in memhold.iterate.list_memories(**asked)] == asyncio.run(read()) == NOTES
    assert len(long.chunk_ids) > 2
    assert [
        chunk.chunk_id for chunk in memhold.iterate.list_chunks(user_id="ana", id=long.id, limit=2)
    ] == long.chunk_ids


def test_an_export_streams_into_an_import(memhold, knows_porto):
    exported = b"".join(memhold.export_memories(user_id="ana"))
    assert memhold.import_memories(io.BytesIO(exported), user_id="ben").added["memory"] == 1
    assert [one.content for one in memhold.list_memories(user_id="ben").memories] == ["I live in Porto."]
    with pytest.raises(client.InvalidRequestError, match="user_required"):
        list(memhold.export_memories())


def test_each_refusal_has_its_class(memhold, operator, pauses):
    memhold.remember(user_id="ana", content="One.", idempotency_key="k")
    slow = operator.with_options(api_key=operator.create_key(name="s", scopes=["read"], requests_per_minute=1).key)
    slow.get_status()
    calls = {
        client.InvalidRequestError: lambda: memhold.recall(user_id="ana", qeury="Porto"),
        client.AuthenticationError: lambda: memhold.with_options(api_key="mh_wrong").get_status(),
        client.PermissionDeniedError: lambda: memhold.list_keys(),
        client.NotFoundError: lambda: memhold.get_memory(user_id="ana", id="nothing"),
        client.ConflictError: lambda: memhold.remember(user_id="ana", content="Two.", idempotency_key="k"),
        client.RateLimitError: lambda: slow.with_options(timeout=10).get_status(),
    }
    errors = []
    for kind, call in calls.items():
        with pytest.raises(kind) as refused:
            call()
        # As a process pool would hand it back.
        errors.append(pickle.loads(pickle.dumps(refused.value)))
    assert [error.status for error in errors] == [400, 401, 403, 404, 409, 429]
    assert "`query`" in errors[0].detail
    assert all(error.request_id for error in errors)
    assert errors[-1].retry_after > 10
    assert pauses == []


@pytest.mark.parametrize("user_id", ["", ".", "..", "../keys", None])
def test_an_id_never_names_another_route(operator, user_id):
    with pytest.raises(client.InvalidRequestError, match="`user_id`") as refused:
        operator.delete_user(user_id=user_id)
    assert refused.value.status is None
    assert operator.get_tenant().state == "active"


def test_an_empty_filter_is_not_dropped(memhold):
    with pytest.raises(client.InvalidRequestError, match="`tags` is empty"):
        memhold.list_memories(user_id="ana", tags=[])


@pytest.mark.parametrize("options", [{"api_key": ""}, {"api_key": "a\nb"}, {"url": "localhost"}])
def test_a_wrong_option_is_named_and_does_not_fall_back(operator, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Memhold(**options)


def test_a_newer_servers_fields_are_passed_over():
    reply = httpx.Response(200, json={"retried": 1, "new": True})
    http = httpx.Client(transport=httpx.MockTransport(lambda _: reply))
    assert Memhold(api_key="k", http_client=http).retry_jobs() == types.RetryJobsResponse(retried=1)
