"""Gathers texts from concurrent requests into batches, and shares the model fairly between them."""

import asyncio
from collections import deque
from collections.abc import Hashable, Sequence

from service.adapters.embedding.model import EmbeddingModel, TextRejected
from service.adapters.vectors.index import Dense
from tenants.errors import Unavailable
from tenants.turns import current_party

_Waiting = tuple[str, asyncio.Future[Dense]]


class _Rota:
    """Slices that wait under a path. At each step of the paths, those that wait are served in turn."""

    def __init__(self) -> None:
        self._slices: deque[list[_Waiting]] = deque()
        self._below: dict[Hashable, _Rota] = {}

    def __bool__(self) -> bool:
        return bool(self._slices or self._below)

    def add(self, path: Sequence[Hashable], waiting: list[_Waiting]) -> None:
        if path:
            self._below.setdefault(path[0], _Rota()).add(path[1:], waiting)
        else:
            self._slices.append(waiting)

    def peek(self) -> list[_Waiting]:
        return self._slices[0] if self._slices else next(iter(self._below.values())).peek()

    def pop(self) -> list[_Waiting]:
        if self._slices:
            return self._slices.popleft()
        below = self._below.pop(name := next(iter(self._below)))
        waiting = below.pop()
        if below:
            self._below[name] = below
        return waiting


class Batcher:
    """Tenants, their users and each user's calls take turns, so two messages never wait behind a whole import."""

    def __init__(self, model: EmbeddingModel, *, queries: bool) -> None:
        self._model = model
        self._queries = queries
        self._size = model.query_batch_size if queries else model.batch_size
        self._slices = _Rota()
        self._lanes: set[asyncio.Task[None]] = set()

    def submit(self, texts: Sequence[str]) -> list[asyncio.Future[Dense]]:
        loop, size = asyncio.get_running_loop(), self._size
        waiting = [(text, loop.create_future()) for text in texts]
        # Texts of like length waste the least on padding.
        by_length = sorted(waiting, key=lambda request: len(request[0]))
        path, starts = (*current_party(), object()), range(0, len(texts), size)
        for start in starts:
            self._slices.add(path, by_length[start : start + size])
        for _ in range(min(len(starts), self._model.lanes(queries=self._queries) - len(self._lanes))):
            self._lanes.add(asyncio.create_task(self._lane()))
        return [future for _, future in waiting]

    async def aclose(self) -> None:
        for lane in (lanes := list(self._lanes)):
            lane.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)

    async def _lane(self) -> None:
        try:
            while self._slices and len(self._lanes) <= self._model.lanes(queries=self._queries):
                await self._embed(self._next_batch())
        finally:
            # At once, not in a callback, so that `submit` never counts a lane that has stopped looking.
            self._lanes.discard(asyncio.current_task())

    def _next_batch(self) -> list[_Waiting]:
        batch = self._slices.pop()
        while self._slices and len(batch) + len(self._slices.peek()) <= self._size:
            batch += self._slices.pop()
        return batch

    async def _embed(self, batch: list[_Waiting]) -> None:
        if not (batch := [(text, future) for text, future in batch if not future.done()]):
            return
        try:
            vectors = await self._model.embed([text for text, _ in batch], queries=self._queries)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # Halving finds the text at fault, and the others still get their vectors.
                await self._embed(batch[: len(batch) // 2])
                await self._embed(batch[len(batch) // 2 :])
                return
            if not isinstance(error, Unavailable | TextRejected):
                error = TextRejected(f"The embedding model failed on a text ({type(error).__name__}).")
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for (_, future), vector in zip(batch, vectors, strict=True):
                if not future.done():
                    future.set_result(vector)
