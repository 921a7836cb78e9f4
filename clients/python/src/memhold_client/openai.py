"""Memory for the OpenAI client, as its `http_client`.

Every way to call a model comes through there: `create`, `parse` and `stream`, of both the chat and the Responses API.
"""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Any, TypeVar, Unpack

import httpx2
from openai import AsyncOpenAI, OpenAI

from memhold_client.chat import Chat, ChatOptions, with_defaults
from memhold_client.client import AsyncMemhold, Memhold
from memhold_client.openai_wire import ModelCall, StreamedReply, reply_in

Client = TypeVar("Client", bound=OpenAI | AsyncOpenAI)


def with_memory(
    client: Client, memhold: Memhold | AsyncMemhold, *, user_id: str | None = None, **options: Unpack[ChatOptions]
) -> Client:
    """A copy of `client` that recalls before each model call and saves after it.

    It shares the original's connections, so one for each user or request is cheap.
    """
    if isinstance(client, OpenAI) and isinstance(memhold, AsyncMemhold):
        raise TypeError("An OpenAI client that is not async needs a Memhold, and not an AsyncMemhold.")
    if not isinstance(client._client, httpx2.Client | httpx2.AsyncClient):
        raise TypeError("Give the OpenAI client an `http_client` of httpx2, such as openai.DefaultHttpxClient.")
    kind = _Remembering if isinstance(client, OpenAI) else _AsyncRemembering
    http_client: Any = kind(client._client, Chat(memhold, user_id, with_defaults(options)))
    return client.copy(http_client=http_client)  # type: ignore[return-value]


class _Wrapper:
    """Leaves the settings and the sending to the client's own HTTP client."""

    def __init__(self, inner: Any, chat: Chat) -> None:
        # A real transport would load the system's certificates, and never be used.
        super().__init__(transport=httpx2.BaseTransport(), trust_env=False)  # type: ignore[call-arg]
        self._inner, self._chat, self._query = inner, chat, ""

    def build_request(self, *arguments: Any, **options: Any) -> Any:
        return self._inner.build_request(*arguments, **options)

    def _read(self, request: httpx2.Request) -> ModelCall | None:
        if request.method != "POST" or not request.url.path.endswith(("/chat/completions", "/responses")):
            return None
        call = ModelCall(json.loads(request.content), self._query)
        self._query = call.prompt.query
        return call


def _rewritten(request: httpx2.Request, call: ModelCall, remembered: str) -> httpx2.Request:
    if not remembered:
        return request
    headers = [(name, value) for name, value in request.headers.raw if name.lower() != b"content-length"]
    body = json.dumps(call.body_with(remembered)).encode()
    return httpx2.Request(request.method, request.url, headers=headers, content=body, extensions=request.extensions)


def _is_stream(response: httpx2.Response) -> bool:
    return "text/event-stream" in response.headers.get("content-type", "")


def _passed_on(response: httpx2.Response, stream: httpx2.SyncByteStream | httpx2.AsyncByteStream) -> httpx2.Response:
    """The stream's bytes are already decompressed."""
    headers = [pair for pair in response.headers.raw if pair[0].lower() not in (b"content-encoding", b"content-length")]
    return httpx2.Response(response.status_code, headers=headers, stream=stream, request=response.request)


class _Remembering(_Wrapper, httpx2.Client):
    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        call = self._read(request)
        if call is not None:
            request = _rewritten(request, call, self._chat.recall(call.prompt))
        response: httpx2.Response = self._inner.send(request, **options)
        if call is None or not response.is_success:
            return response
        if _is_stream(response):
            return _passed_on(response, _Saving(response, self._chat, call))
        if (reply := reply_in(response.read())) is not None:
            self._chat.save(call.prompt, reply)
        return response


class _AsyncRemembering(_Wrapper, httpx2.AsyncClient):
    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        call = self._read(request)
        if call is not None:
            request = _rewritten(request, call, await self._chat.arecall(call.prompt))
        response: httpx2.Response = await self._inner.send(request, **options)
        if call is None or not response.is_success:
            return response
        if _is_stream(response):
            return _passed_on(response, _Saving(response, self._chat, call))
        if (reply := reply_in(await response.aread())) is not None:
            await self._chat.asave(call.prompt, reply)
        return response


class _Saving(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """Saves before it passes on the reply's last event, since a reader may stop there."""

    def __init__(self, response: httpx2.Response, chat: Chat, call: ModelCall) -> None:
        self._response, self._chat, self._prompt, self._reply = response, chat, call.prompt, StreamedReply()

    def __iter__(self) -> Iterator[bytes]:
        for part in self._response.iter_bytes():
            if (reply := self._reply.take(part)) is not None:
                self._chat.save(self._prompt, reply)
            yield part

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for part in self._response.aiter_bytes():
            if (reply := self._reply.take(part)) is not None:
                await self._chat.asave(self._prompt, reply)
            yield part

    def close(self) -> None:
        self._response.close()

    async def aclose(self) -> None:
        await self._response.aclose()
