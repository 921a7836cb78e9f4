import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# About a millisecond of text processing. Below that, a thread costs more than it saves.
_WORTH_A_THREAD = 4000


async def offload(work: Callable[[], T], characters: int) -> T:
    """Process text of the given size without holding up other requests."""
    return work() if characters < _WORTH_A_THREAD else await asyncio.to_thread(work)
