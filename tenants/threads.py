"""Work for a processor, off the event loop and in turn."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from tenants.turns import Turns

T = TypeVar("T")

# By whether the work is brief. Together they fit asyncio's own pool on two cores. More would only fight for the GIL.
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[bool, Turns]] = WeakKeyDictionary()


async def in_thread(work: Callable[[], T], *, brief: bool = False) -> T:
    """`brief` is for what a search waits for. It never queues behind work that may take seconds."""
    loop = asyncio.get_running_loop()
    if loop not in _turns:
        _turns[loop] = {kind: Turns(3, per_tenant=2, per_user=1) for kind in (False, True)}
    async with _turns[loop][brief].take():
        return await asyncio.to_thread(work)
