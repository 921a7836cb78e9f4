from collections.abc import Callable
from typing import TypeVar

from tenants.pacing import in_thread

T = TypeVar("T")

# About a millisecond of text processing. Below that, a thread costs more than it saves.
_WORTH_A_THREAD = 4000


async def offload(work: Callable[[], T], characters: int) -> T:
    """Process text of the given size without holding up other requests."""
    return work() if characters < _WORTH_A_THREAD else await in_thread(work)


def rough_size(value: object) -> int:
    """How much work it is to check a JSON value, in `offload`'s terms. It stops counting once that is plainly much."""
    size, waiting = 0, [value]
    while waiting and size < _WORTH_A_THREAD:
        part = waiting.pop()
        if isinstance(part, str):
            size += len(part) // 100
        elif isinstance(part, dict | list):
            size += 4 * len(part)
            if size < _WORTH_A_THREAD:
                waiting += part.values() if isinstance(part, dict) else part
    return size
