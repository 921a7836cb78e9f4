"""When each turn was said. Lists go by time, so a turn that has none must not land out of its place."""

from collections.abc import Sequence
from datetime import datetime

from service.store.values import Role


def fill_times(roles: Sequence[Role], given: Sequence[datetime | None], now: datetime) -> list[datetime]:
    upcoming: list[datetime | None] = [None]
    for time in reversed(given):
        upcoming.append(time or upcoming[-1])
    times: list[datetime] = []
    for role, time, following in zip(roles, given, reversed(upcoming[1:]), strict=True):
        if time is None and not times:
            time = min(now, following or now)
        elif time is None:
            # A reply comes at once. But a user's turn after the last dated one may be days later: it is being said now.
            time = max(now, times[-1]) if role == "user" and following is None else times[-1]
        times.append(time)
    return times
