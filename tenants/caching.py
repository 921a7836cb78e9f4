from datetime import datetime, timedelta
from typing import Generic, TypeVar

from tenants.clock import Clock

K = TypeVar("K")
V = TypeVar("V")

_MOST_ENTRIES = 10_000


class BriefCache(Generic[K, V]):
    """Keeps rows for a moment, so that another process's change takes at most `lifetime` to be seen."""

    def __init__(self, clock: Clock, lifetime: timedelta) -> None:
        self._clock = clock
        self._lifetime = lifetime
        self._entries: dict[K, tuple[datetime, V]] = {}
        self._clearings = 0

    def get(self, key: K) -> V | None:
        entry = self._entries.get(key)
        return entry[1] if entry and timedelta() <= self._clock() - entry[0] < self._lifetime else None

    def ticket(self) -> tuple[int, datetime]:
        """Taken before reading a row: a read that a `clear` overtook must not be cached."""
        return self._clearings, self._clock()

    def put(self, key: K, value: V, ticket: tuple[int, datetime]) -> None:
        if len(self._entries) >= _MOST_ENTRIES:
            self._entries.clear()
        if ticket[0] == self._clearings:
            self._entries[key] = (ticket[1], value)

    def clear(self) -> None:
        self._clearings += 1
        self._entries.clear()
