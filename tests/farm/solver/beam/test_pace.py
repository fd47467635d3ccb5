import time

import pytest

from gridwright.farm.solver.beam.pace import ClockPace, FixedPace
from gridwright.farm.solver.policy.prices import HORIZON


@pytest.mark.parametrize("slowdown", [0.5, 1, 6])
def test_the_search_ends_at_its_deadline_when_the_machine_changes_speed(monkeypatch, slowdown):
    now = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    clock = ClockPace(aim=4, deadline=5)
    for turn in range(HORIZON):
        farms = clock.width(turn)
        seconds = farms * 4e-4 * (slowdown if turn > 100 else 1)
        now += seconds
        clock.note(farms, seconds)
    assert now == pytest.approx(4, abs=0.05)
    now = 5
    assert clock.width(0) == FixedPace(7, deadline=5).width(0) == 0
