"""An OpenAI-compatible `/embeddings` endpoint."""

import asyncio
from collections.abc import Sequence

import httpx
import msgspec

from service.adapters.embedding.model import EmbedderUnavailable, TextRejected, unit_vectors
from service.adapters.vectors.index import Dense

_ATTEMPTS = 3
_QUERY_TIMEOUT_SECONDS = 2
_PASSAGE_TIMEOUT_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 2.0
# Endpoints refuse input beyond their window, where a local model would read the start of it.
_MOST_CHARACTERS = 4000
_ABOUT_THE_INPUT = (400, 413, 422)


class _Item(msgspec.Struct):
    embedding: list[float]
    index: int = 0


class _Reply(msgspec.Struct):
    data: list[_Item]


class RemoteModel:
    batch_size = 64

    def __init__(self, url: str, name: str, api_key: str | None) -> None:
        self.name = name
        self._url = url.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        self._client = httpx.AsyncClient(headers={"Authorization": f"Bearer {api_key}"} if api_key else {})

    def lanes(self, *, queries: bool) -> int:
        return 8 if queries else 4

    async def embed(self, texts: Sequence[str], *, queries: bool) -> list[Dense]:
        body = {"model": self.name, "input": [text[:_MOST_CHARACTERS] for text in texts]}
        response = await self._post(body, _QUERY_TIMEOUT_SECONDS if queries else _PASSAGE_TIMEOUT_SECONDS)
        if response.status_code in _ABOUT_THE_INPUT:
            raise TextRejected(f"The embedding endpoint refused a text with HTTP {response.status_code}.")
        if not response.is_success:
            raise EmbedderUnavailable(f"The embedding endpoint answered with HTTP {response.status_code}.")
        try:
            items = sorted(msgspec.json.decode(response.content, type=_Reply).data, key=lambda item: item.index)
        except msgspec.DecodeError:
            raise EmbedderUnavailable("The embedding endpoint's reply is not a list of embeddings.") from None
        if len(items) != len(texts) or len({len(item.embedding) for item in items}) != 1:
            raise TextRejected(f"The embedding endpoint returned {len(items)} vectors for {len(texts)} texts.")
        return unit_vectors([item.embedding for item in items])

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _post(self, body: object, seconds: float) -> httpx.Response:
        attempt = 0
        while True:
            attempt += 1
            pause = 0.05 * 2**attempt
            try:
                async with asyncio.timeout(seconds):
                    response = await self._client.post(self._url, json=body, timeout=None)
                if attempt == _ATTEMPTS or not (response.status_code == 429 or response.is_server_error):
                    return response
                if (asked := response.headers.get("retry-after", "")).isdecimal():
                    pause = min(float(asked), _LONGEST_PAUSE_SECONDS)
            except (httpx.HTTPError, TimeoutError) as error:
                if attempt == _ATTEMPTS:
                    cause = type(error).__name__
                    raise EmbedderUnavailable(f"The embedding endpoint cannot be reached ({cause}).") from error
            await asyncio.sleep(pause)
