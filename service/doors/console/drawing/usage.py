"""Requests by day, as stacked bars. Positions are percentages, so the chart fits any width."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any

_SERIES = ("searches", "writes", "other", "refused")
_GRID_LINES = 4
_BAR_SHARE = 0.7


@dataclass(frozen=True)
class Bar:
    day: date
    series: str
    value: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    # From the top down.
    ticks: list[int]
    dates: list[date]
    totals: dict[str, int]


def draw_usage(days: Sequence[date], reported: Sequence[Mapping[str, Any]]) -> Chart:
    """`reported` lacks the days on which nothing happened."""
    stacks = {
        date.fromisoformat(report["day"]): dict(
            report, other=report["requests"] - report["searches"] - report["writes"]
        )
        for report in reported
    }
    step = _round_step(max((report["requests"] + report["refused"] for report in reported), default=0) / _GRID_LINES)
    slot, bars = 100 / len(days), []
    for at, day in enumerate(days):
        x, y = (at + (1 - _BAR_SHARE) / 2) * slot, 100.0
        for series in _SERIES:
            if value := stacks.get(day, {}).get(series, 0):
                height = 100 * value / (step * _GRID_LINES)
                y -= height
                bars.append(
                    Bar(day, series, value, *(round(length, 3) for length in (x, y, slot * _BAR_SHARE, height)))
                )
    totals = {series: sum(bar.value for bar in bars if bar.series == series) for series in _SERIES}
    ticks = [step * line for line in range(_GRID_LINES, -1, -1)]
    return Chart(bars, ticks, [days[0], days[len(days) // 2], days[-1]], totals)


def _round_step(least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    return int(next(step for step in steps if step >= least))
