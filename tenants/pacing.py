"""Sharing the processor. A process has one core for Python, so long work lets another tenant's search go first."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy.util import await_

from tenants.turns import Turns, current_party

T = TypeVar("T")

_SLICE_SECONDS = 0.002
# However many others are searching, work keeps a fifth of its speed.
_PAUSE_FOR_EACH_SECOND = 4
_LONGEST_PAUSE_SECONDS = 0.1
_FLOOD = 4
_RECENT_SECONDS = 2.0


class _Load:
    """What one event loop has in hand or waiting."""

    def __init__(self) -> None:
        self.searches, self.steps = Counter[str](), Counter[str]()
        # A search may spend its time waiting for a remote model, so only a user is held to few.
        self.search_turns = Turns(1024, per_tenant=256, per_user=2)
        self._flood_turns = Turns(1024, per_tenant=256, per_user=1)
        self._last_modest = "", 0.0
        # Brief work and long. Together they fit asyncio's pool on two cores, and more would fight for the GIL.
        self.thread_turns = {brief: Turns(3, per_tenant=2, per_user=1) for brief in (False, True)}

    def flood_turn(self, tenant_id: str) -> AbstractAsyncContextManager[None]:
        """While another tenant searches now and then, each user of one that floods has one search at a time."""
        if self.searches[tenant_id] <= _FLOOD:
            self._last_modest = tenant_id, time.monotonic()
        other, at = self._last_modest
        crowding = other != tenant_id and time.monotonic() - at < _RECENT_SECONDS
        return self._flood_turns.take(tenant_id) if crowding else nullcontext()

    def should_pause(self, tenant_id: str) -> bool:
        """For a search of a tenant that asks for less. Two that ask for as much share the core."""
        own = max(self.searches[tenant_id], self.steps[tenant_id]) if tenant_id in self.searches else float("inf")
        # Copied, since a thread may ask.
        return any(other != tenant_id and count < own for other, count in list(self.searches.items()))


@dataclass
class _Step:
    load: _Load
    tenant_id: str
    on_loop: bool
    slice_began: float | None = None
    next_look: float = 0.0


_loads: WeakKeyDictionary[asyncio.AbstractEventLoop, _Load] = WeakKeyDictionary()
_step = ContextVar[_Step | None]("step", default=None)


@asynccontextmanager
async def searching(tenant_id: str) -> AsyncIterator[None]:
    load = _load()
    with _counted(load.searches, tenant_id):
        async with load.search_turns.take(tenant_id), load.flood_turn(tenant_id):
            yield


@contextmanager
def paced(tenant_id: str, *, on_loop: bool) -> Iterator[None]:
    """Around a step in which `give_way` has effect. On the event loop, the step must run in a greenlet."""
    load = _load()
    token = _step.set(_Step(load, tenant_id, on_loop))
    try:
        with _counted(load.steps, tenant_id):
            yield
    finally:
        _step.reset(token)


async def in_thread(work: Callable[[], T], *, brief: bool = False) -> T:
    """`brief` is for what a search waits for. It never queues behind work that may take seconds."""
    with paced(current_party().tenant_id, on_loop=False):
        async with _load().thread_turns[brief].take():
            return await asyncio.to_thread(work)


def give_way() -> None:
    """Call it often in long work. It costs almost nothing unless another tenant is searching."""
    # Reading a thread's own clock is a system call, so the wall clock says when that is worth it.
    if (step := _step.get()) is None or time.monotonic() < step.next_look:
        return
    step.next_look = time.monotonic() + _SLICE_SECONDS / 2
    if step.slice_began is not None:
        if (ran := time.thread_time() - step.slice_began) < _SLICE_SECONDS:
            return
        pause = min(ran * _PAUSE_FOR_EACH_SECOND, _LONGEST_PAUSE_SECONDS) * step.load.should_pause(step.tenant_id)
        if step.on_loop:
            await_(asyncio.sleep(pause))
        elif pause:
            time.sleep(pause)
    step.slice_began = time.thread_time()


def _load() -> _Load:
    if (loop := asyncio.get_running_loop()) not in _loads:
        _loads[loop] = _Load()
    return _loads[loop]


@contextmanager
def _counted(counts: Counter[str], tenant_id: str) -> Iterator[None]:
    counts[tenant_id] += 1
    try:
        yield
    finally:
        counts[tenant_id] -= 1
        if not counts[tenant_id]:
            del counts[tenant_id]
