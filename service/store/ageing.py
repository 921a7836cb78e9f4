"""How memories fade. Everything is computed from stored times when read, so nothing compounds."""

import math
from datetime import datetime

from msgspec import Struct

from service.store.rows import MemoryRow
from service.store.values import MemoryType

_DAILY_DECAY = {"episodic": 0.15, "semantic": 0.03, "permanent": 0.0}


class AgeRow(Struct, frozen=True):
    """All that a memory's weight depends on."""

    id: str
    type: MemoryType
    importance: float
    pinned: bool
    archived: bool
    created_at: datetime
    last_used_at: datetime | None


def days_between(then: datetime, now: datetime) -> float:
    return max(0.0, (now - then).total_seconds() / 86_400)


def weight(memory: MemoryRow | AgeRow, now: datetime) -> float:
    if memory.archived:
        return 0.0
    rate = 0.0 if memory.pinned else _DAILY_DECAY[memory.type]
    return float(memory.importance * math.exp(-rate * days_between(memory.last_used_at or memory.created_at, now)))


def cold_factor(cold_since: datetime, returns: int, now: datetime) -> float:
    """What a cold chunk's score is multiplied by."""
    return max(0.1, float(0.8 * 0.5 ** (days_between(cold_since, now) / 90) * 0.9**returns))
