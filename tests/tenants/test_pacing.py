"""Whether long work pauses for another tenant's search. The clocks are stand-ins, so nothing is timed."""

from itertools import count
from types import SimpleNamespace

import pytest

from tenants import pacing
from tenants.turns import Party, working_for


@pytest.mark.anyio
@pytest.mark.parametrize(("searcher", "pauses"), [("other", [0.04]), ("busy", [])])
async def test_long_work_pauses_only_for_another_tenants_search(monkeypatch, searcher, pauses):
    slept, wall, own = [], count(1), count(0, 0.01)
    clocks = SimpleNamespace(monotonic=lambda: next(wall), thread_time=lambda: next(own), sleep=slept.append)
    monkeypatch.setattr(pacing, "time", clocks)
    async with pacing.searching(searcher):
        with working_for(Party("busy", None)):
            await pacing.in_thread(lambda: [pacing.give_way() for _ in range(2)])
    assert slept == pytest.approx(pauses)
