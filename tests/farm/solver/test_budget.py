import itertools
import time

import pytest

from gridwright.farm.solver.budget import Clock, FixedWidths, TimedWidths
from gridwright.farm.solver.prices import HORIZON


@pytest.mark.parametrize("limit", [2, 6, 60])
@pytest.mark.parametrize("loading", [0.1, 0.4])
def test_the_polish_takes_what_the_beam_leaves_and_ends_before_the_limit(
    monkeypatch, limit, loading
):
    now = loading
    monkeypatch.setattr(time, "monotonic", lambda: now)
    clock = Clock(limit, started=0)
    for widths in clock.searches():
        for width in itertools.takewhile(bool, map(widths.width, range(HORIZON))):
            now += width * 3e-4
            widths.note(width, width * 3e-4)
    searched, temperatures = now, []
    for temperature in clock.temperatures():
        now += 0.015
        temperatures.append(temperature)
    assert limit - 0.3 - 3 * loading < now < limit - 2 * loading
    assert 0.2 < (now - searched) / now < 0.4
    assert temperatures == sorted(temperatures, reverse=True)
    assert temperatures[-1] == 0


@pytest.mark.parametrize("slowdown", [0.5, 1, 6])
def test_the_search_ends_at_its_deadline_when_the_machine_changes_speed(monkeypatch, slowdown):
    now = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    clock = TimedWidths(aim=4, deadline=5)
    for turn in range(HORIZON):
        farms = clock.width(turn)
        seconds = farms * 4e-4 * (slowdown if turn > 100 else 1)
        now += seconds
        clock.note(farms, seconds)
    assert now == pytest.approx(4, abs=0.05)
    now = 5
    assert clock.width(0) == FixedWidths(7, deadline=5).width(0) == 0
