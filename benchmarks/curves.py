"""Draws docs/images/ageing.png from the functions that the server uses."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt

from service.store.ageing import cold_factor, weight
from service.store.links import faded_confidence

START = datetime(2026, 1, 1, tzinfo=UTC)
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "ageing.png"


def day(number: float) -> datetime:
    return START + timedelta(days=number)


def weight_on(number: float, kind: str, used_on: float | None = None) -> float:
    used = day(used_on) if used_on is not None and number >= used_on else None
    memory = SimpleNamespace(
        archived=False, pinned=False, type=kind, importance=0.7, created_at=START, last_used_at=used
    )
    return weight(memory, day(number))


def main() -> None:
    figure, (weights, links, cold) = plt.subplots(1, 3, figsize=(12, 3.4), sharey=True, layout="constrained")
    quarter, years, year = [n / 4 for n in range(361)], range(1461), range(366)

    for kind, name in (("permanent", "permanent or pinned"), ("semantic", "semantic"), ("episodic", "episodic")):
        weights.plot(quarter, [weight_on(n, kind) for n in quarter], label=name)
    weights.plot(quarter, [weight_on(n, "semantic", 45) for n in quarter], "C1:", label="semantic, used on day 45")
    weights.hlines(0.1, 30, 90, "grey", "dashed", label="due for archiving")
    weights.set_title("Weight, at importance 0.7")

    links.plot(years, [0.8] * len(years), label="protected")
    links.plot(years, [faded_confidence(0.8, n) for n in years], label="never accessed")
    links.axhline(0.3, color="grey", linestyle="dashed", label="reported as low")
    links.set_title("Confidence of a link")

    for returns in (0, 3, 10):
        cold.plot(year, [cold_factor(START, returns, day(n)) for n in year], label=f"returned {returns} times")
    cold.set_title("Factor on a cold chunk's score")

    for axes in (weights, links, cold):
        axes.set(xlabel="days", ylim=(0, 1.15), yticks=[0, 0.2, 0.4, 0.6, 0.8, 1])
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, fontsize=8, ncols=2, loc="upper right")
    figure.savefig(PICTURE, dpi=110)


if __name__ == "__main__":
    main()
