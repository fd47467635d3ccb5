import itertools
import time

import pytest

from gridwright.farm.solver.budget import Clock
from gridwright.farm.solver.policy.prices import HORIZON


@pytest.mark.parametrize("limit", [2, 6, 60])
@pytest.mark.parametrize("loading", [0.1, 0.4])
def test_the_polish_takes_what_the_beam_leaves_and_ends_before_the_limit(
    monkeypatch, limit, loading
):
    now = loading
    monkeypatch.setattr(time, "monotonic", lambda: now)
    clock = Clock(limit, started=0)
    for pace in clock.paces():
        for width in itertools.takewhile(bool, map(pace.width, range(HORIZON))):
            now += width * 3e-4
            pace.note(width, width * 3e-4)
    searched, heats = now, []
    for heat in clock.heats():
        now += 0.015
        heats.append(heat)
    assert limit - 0.3 - 3 * loading < now < limit - 2 * loading
    assert 0.2 < (now - searched) / now < 0.4
    assert heats == sorted(heats, reverse=True)
    assert heats[-1] == 0
