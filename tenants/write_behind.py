"""Writing out what was gathered in memory, so that a tenant whose writes are stuck holds up no read and no other."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

# How long a read waits for a write that it would like to see. Writes that are not stuck take a few milliseconds.
PATIENCE_SECONDS = 0.2
_HEAD_START_SECONDS = 0.05


class _Writing(NamedTuple):
    task: asyncio.Task[Exception | None]
    started: float


class WriteBehind:
    def __init__(self, waiting: Collection[str], write: Callable[[str], Awaitable[None]]) -> None:
        """`waiting` is a live view of the tenants that have something to write. `write` takes one out of it."""
        self._waiting = waiting
        self._write = write
        self._writing: dict[str, _Writing] = {}

    async def flush(self, tenant_id: str) -> None:
        """When this returns, what was gathered before it was called is written."""
        if tenant_id in self._writing:
            await asyncio.shield(self._writing[tenant_id].task)
        if (writing := self._start(tenant_id)) and (error := await asyncio.shield(writing.task)):
            raise error

    async def flush_for_read(self, tenant_id: str, extra_seconds: float = 0) -> None:
        """The same if that is quick. It never fails, and does not wait at all behind a write that is overdue."""
        # The write in hand may have begun before the last things were gathered.
        for _ in range(2 if tenant_id in self._writing else 1):
            if (writing := self._start(tenant_id)) is None:
                return
            patience = writing.started + PATIENCE_SECONDS + extra_seconds - asyncio.get_running_loop().time()
            if patience <= 0 or not (await asyncio.wait([writing.task], timeout=patience))[0]:
                return

    async def flush_all(self, tenant_ids: Collection[str] | None = None) -> None:
        """One after another, to leave the connections to callers, but past any that is slow."""
        flushes = []
        for tenant_id in list({*self._waiting, *self._writing} if tenant_ids is None else tenant_ids):
            begun = tenant_id in self._writing
            flushes.append(asyncio.create_task(self.flush(tenant_id)))
            if not begun:
                await asyncio.wait(flushes[-1:], timeout=_HEAD_START_SECONDS)
        for error in filter(None, await asyncio.gather(*flushes, return_exceptions=True)):
            raise error

    def _start(self, tenant_id: str) -> _Writing | None:
        if tenant_id in self._waiting and tenant_id not in self._writing:
            task = asyncio.create_task(self._attempt(tenant_id))
            self._writing[tenant_id] = _Writing(task, asyncio.get_running_loop().time())
        return self._writing.get(tenant_id)

    async def _attempt(self, tenant_id: str) -> Exception | None:
        try:
            await self._write(tenant_id)
        except Exception as error:
            return error
        finally:
            del self._writing[tenant_id]
        return None
