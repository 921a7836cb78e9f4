"""Sharing what is scarce among tenants, and among a tenant's users."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary


class Party(NamedTuple):
    tenant_id: str
    # Whatever tells the tenant's users apart. None is the tenant itself.
    user: Hashable = None


_NOBODY = Party("")
_party = ContextVar("party", default=_NOBODY)


@contextmanager
def working_for(party: Party) -> Iterator[None]:
    """Says whose turn is used by the work within, and by the tasks that it starts. It grants no access."""
    token = _party.set(party)
    try:
        yield
    finally:
        _party.reset(token)


def current_party() -> Party:
    return _party.get()


class Turns:
    """Slots, of which a tenant or a user may hold only a share.

    Each queue is served in order, and nobody has more places in the next than their share. So whoever comes with
    one request waits behind a few of each other party's, however many those have sent.
    """

    def __init__(self, slots: int, *, per_tenant: int, per_user: int) -> None:
        self._all = asyncio.Semaphore(slots)
        self._per_tenant = per_tenant
        self._per_user = per_user
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._takers = 0
        self._idle = asyncio.Event()

    @asynccontextmanager
    async def take(self, tenant_id: str | None = None) -> AsyncIterator[None]:
        """For the current party, or for its user as a part of the tenant that is named."""
        party = current_party() if tenant_id is None else Party(tenant_id, current_party().user)
        self._takers += 1
        try:
            async with self._share(party, self._per_user), self._share(party.tenant_id, self._per_tenant), self._all:
                yield
        finally:
            self._takers -= 1
            if not self._takers:
                self._idle.set()

    async def idle(self) -> None:
        """Until nobody holds a slot or waits for one."""
        if self._takers:
            self._idle.clear()
            await self._idle.wait()

    def _share(self, holder: Hashable, size: int) -> asyncio.Semaphore:
        if (share := self._shares.get(holder)) is None:
            share = self._shares[holder] = asyncio.Semaphore(size)
        return share
