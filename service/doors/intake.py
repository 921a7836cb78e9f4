"""Taking in a request's body, so that neither a slow sender nor many large bodies can fill the process."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from tempfile import SpooledTemporaryFile
from weakref import WeakValueDictionary

from litestar.types import Receive

from tenants.errors import Invalid, Problem

# Up to this much, a body waits for nothing and stays in memory.
_SMALL = 256 * 1024
_LARGE = 1024 * 1024
# For each tenant in each process: bodies that are not small, and those of them that are large and being worked on.
_OPEN_AT_ONCE = 16
_IN_MEMORY_AT_ONCE = 2
_SLOWEST_BYTES_A_SECOND = 1024


class _Places:
    def __init__(self) -> None:
        self.open = asyncio.Semaphore(_OPEN_AT_ONCE)
        self.in_memory = asyncio.Semaphore(_IN_MEMORY_AT_ONCE)


PlacesByTenant = WeakValueDictionary[str, _Places]


def too_large(limit: int) -> Problem:
    return Problem(413, "body_too_large", f"The body is over the limit of {limit} bytes. Send less in one call.")


class Intake:
    """Of one request. What it takes is given back by `held`, once the request is over."""

    def __init__(self, receive: Receive, places: PlacesByTenant, held: AsyncExitStack) -> None:
        self._receive, self._by_tenant, self._held = receive, places, held

    async def parts(self, tenant_id: str, seconds: float) -> AsyncIterator[bytes]:
        """Waiting uses up the sender's `seconds`, and bytes earn them back. The server's own work does not count."""
        patience, size = seconds, 0
        while True:
            asked = time.monotonic()
            try:
                async with asyncio.timeout(patience):
                    message = await self._receive()
            except TimeoutError:
                raise _stalled(seconds) from None
            if message["type"] != "http.request":
                raise Invalid("The connection closed before the body was complete.")
            part = message.get("body", b"")
            patience = min(seconds, patience - (time.monotonic() - asked) + len(part) / _SLOWEST_BYTES_A_SECOND)
            if size <= _SMALL < (size := size + len(part)):
                await self._take_place(tenant_id, seconds)
            yield part
            if not message.get("more_body"):
                return

    async def whole(self, tenant_id: str, seconds: float, limit: int) -> bytes:
        with SpooledTemporaryFile(_SMALL) as body:
            async for part in self.parts(tenant_id, seconds):
                if body.tell() + len(part) > limit:
                    raise too_large(limit)
                body.write(part)
            if body.tell() > _LARGE:
                await self._held.enter_async_context(self._places.in_memory)
            body.seek(0)
            return body.read()

    async def _take_place(self, tenant_id: str, seconds: float) -> None:
        self._places = self._by_tenant.setdefault(tenant_id, _Places())
        try:
            async with asyncio.timeout(seconds):
                await self._held.enter_async_context(self._places.open)
        except TimeoutError:
            detail = f"This tenant has {_OPEN_AT_ONCE} large requests open already. Retry when one has ended."
            raise Problem(429, "rate_limited", detail, {"Retry-After": "5", "Connection": "close"}) from None


def _stalled(seconds: float) -> Problem:
    detail = (
        f"The body stopped for {seconds:g} seconds, or came at under {_SLOWEST_BYTES_A_SECOND} bytes a second. "
        "Send it again."
    )
    return Problem(408, "body_timeout", detail, {"Connection": "close"})
