"""An OpenAI-compatible `/embeddings` endpoint."""

import asyncio
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import httpx
import msgspec

from service.adapters.embedding.model import EmbedderUnavailable, TextRejected, unit_vectors
from service.adapters.endpoint import Endpoint, Outage, too_long
from service.adapters.vectors.index import Dense
from tenants.clock import Clock, system_clock

# Small, because llama.cpp goes on with a request that was given up on, and those sent after it time out too.
_FIRST_REQUEST_CHARACTERS = 8000
_QUERY_TIMEOUT_SECONDS = 2
_PASSAGE_TIMEOUT_SECONDS = 15
_PAUSES_SECONDS = (0.1, 0.2)
_LONGEST_PAUSE_SECONDS = 2.0
# Endpoints refuse input beyond their window, where a local model would read the start of it.
_MOST_CHARACTERS = 4000
_FEWEST_CHARACTERS = 32


class _Item(msgspec.Struct):
    embedding: list[float]
    index: int = 0


class _Reply(msgspec.Struct):
    data: list[_Item]


class RemoteModel:
    batch_size = query_batch_size = 64

    def __init__(self, url: str, name: str, api_key: str | None, clock: Clock = system_clock) -> None:
        self.name = name
        # For passages. It grows while answers are quick, and shrinks when one times out.
        self._request_characters = _FIRST_REQUEST_CHARACTERS
        self._clock = clock
        # Apart, so that a pause which an import was asked to make does not degrade every search.
        self._for_queries, self._for_passages = (
            Endpoint("embedding endpoint", url, "/embeddings", api_key, clock, EmbedderUnavailable) for _ in range(2)
        )

    def lanes(self, *, queries: bool) -> int:
        return 8 if queries else 4

    async def embed(self, texts: Sequence[str], *, queries: bool) -> list[Dense]:
        cut = [text[:_MOST_CHARACTERS] for text in texts]
        vectors: list[Dense] = []
        while rest := cut[len(vectors) :]:
            fitting = len(rest) if queries else bisect_right(list(accumulate(map(len, rest))), self._request_characters)
            vectors += await self._embed(rest[: max(1, fitting)], queries)
        return vectors

    async def aclose(self) -> None:
        await self._for_queries.aclose()
        await self._for_passages.aclose()

    async def _embed(self, texts: list[str], queries: bool) -> list[Dense]:
        endpoint = self._for_queries if queries else self._for_passages
        seconds, started = _QUERY_TIMEOUT_SECONDS if queries else _PASSAGE_TIMEOUT_SECONDS, self._clock()
        characters = sum(map(len, texts))
        try:
            response = await _post(endpoint, {"model": self.name, "input": texts}, seconds)
        except TimeoutError:
            if queries or len(texts) == 1:
                raise endpoint.down(f"did not answer within {seconds} s") from None
            self._request_characters = min(self._request_characters, characters // 4)
            return await self.embed(texts, queries=queries)
        if response.is_success:
            # Quick enough that twice as much, in every lane at once, would still be in time.
            if not queries and (self._clock() - started).total_seconds() < seconds / (2 * self.lanes(queries=False)):
                self._request_characters = max(self._request_characters, 2 * characters)
            return _read(response, len(texts))
        if too_long(response) and (middle := len(texts) // 2):
            # The reply does not say which text it was, and those that fit must stay whole.
            return await self._embed(texts[:middle], queries) + await self._embed(texts[middle:], queries)
        if too_long(response) and len(texts[0]) > _FEWEST_CHARACTERS:
            return await self._embed([texts[0][: len(texts[0]) * 2 // 3]], queries)
        if response.is_server_error and not await endpoint.answers({"model": self.name, "input": ["Hello."]}, seconds):
            raise endpoint.down(f"answered with HTTP {response.status_code}")
        raise TextRejected(f"The embedding endpoint refused a text with HTTP {response.status_code}.")


async def _post(endpoint: Endpoint, body: object, seconds: float) -> httpx.Response:
    """Rides out a brief fault. A longer one is left to the job, which can wait without holding anything up."""
    for pause in _PAUSES_SECONDS:
        try:
            response = await endpoint.post(body, seconds)
            if not response.is_server_error or too_long(response):
                return response
        except Outage as outage:
            if (pause := max(pause, outage.asked)) > _LONGEST_PAUSE_SECONDS:
                raise
        await asyncio.sleep(pause)
    return await endpoint.post(body, seconds)


def _read(response: httpx.Response, count: int) -> list[Dense]:
    try:
        items = sorted(msgspec.json.decode(response.content, type=_Reply).data, key=lambda item: item.index)
    except msgspec.DecodeError:
        raise EmbedderUnavailable("The embedding endpoint's reply is not a list of embeddings.") from None
    if len(items) != count or len({len(item.embedding) for item in items}) != 1:
        raise TextRejected(f"The embedding endpoint returned {len(items)} vectors for {count} texts.")
    return unit_vectors([item.embedding for item in items])
