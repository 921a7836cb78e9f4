"""Tells a server that has stopped answering from one that is busy with a long statement.

A hung or cut-off server closes no socket, so without this each call would wait for its own timeout, and a tenant's
writes would do so one after another.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from tenants.errors import Unavailable

log = logging.getLogger(__name__)

UNREACHABLE = "The database cannot be reached. Try again shortly."
_QUIET_SECONDS = 0.5
_TICK_SECONDS = 0.1


class Watchdog:
    def __init__(self, ask: Callable[[], Awaitable[None]], seconds: float, hang_up: Callable[[], None]) -> None:
        """`ask` asks on a new connection, and is given `seconds`. `hang_up` fails every call in flight."""
        self._ask = ask
        self._seconds = seconds
        self._hang_up = hang_up
        self._in_flight = 0
        self._completed = 0
        self._silent = False
        self._watching: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self) -> Iterator[None]:
        """Around one transaction. It is refused at once while the server is known to be silent."""
        if self._silent:
            raise Unavailable(UNREACHABLE)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._keep_watch())
        self._in_flight += 1
        try:
            yield
            self._completed += 1
        finally:
            self._in_flight -= 1

    async def aclose(self) -> None:
        if self._watching is not None:
            self._watching.cancel()
            await asyncio.wait([self._watching])

    async def _keep_watch(self) -> None:
        while self._in_flight:
            completed = self._completed
            await asyncio.sleep(_QUIET_SECONDS)
            stalled = self._in_flight and completed == self._completed
            # A transaction that ends meanwhile is an answer too.
            if stalled and not await self._answers() and completed == self._completed:
                await self._wait_out_silence()

    async def _answers(self) -> bool:
        """A refusal is an answer too: calls then fail by themselves, and quickly."""
        asking = asyncio.ensure_future(self._ask())
        try:
            # Counted in ticks, so that time in which this process was too busy to listen is not held against it.
            for _ in range(round(self._seconds / _TICK_SECONDS)):
                if (await asyncio.wait([asking], timeout=_TICK_SECONDS))[0]:
                    return not isinstance(asking.exception(), TimeoutError)
            return False
        finally:
            asking.cancel()

    async def _wait_out_silence(self) -> None:
        log.warning("The database has stopped answering; calls are refused until it does")
        self._silent = True
        try:
            self._hang_up()
            while not await self._answers():
                pass
        finally:
            self._silent = False
