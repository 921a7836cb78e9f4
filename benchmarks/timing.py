from collections.abc import Callable
from statistics import median
from time import perf_counter

_WARM_UP_ROUNDS = 10


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def interleaved(rounds: int, first: Callable[[], object], second: Callable[[], object]) -> tuple[float, float]:
    """The median milliseconds of each. They take turns, so that a noisy moment hits both."""
    pairs = [(milliseconds(first), milliseconds(second)) for _ in range(_WARM_UP_ROUNDS + rounds)]
    firsts, seconds = zip(*pairs[_WARM_UP_ROUNDS:], strict=True)
    return median(firsts), median(seconds)
