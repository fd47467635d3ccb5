"""The export's means must not slip, under PyPy and with the clock stopped, so that they repeat.

Any change to the search redraws its luck, and so each mean, by about 0.5. Each limit lies that far
above the mean that is measured. Lower it when the solver gains.
"""

import shutil
from statistics import fmean

import pytest
from bulbs_player import play_all

from gridwright.bulbs import PROBLEM, Kind, generate
from gridwright.export import export

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("pypy3"), reason="needs PyPy")]


def mean_experiments(rooms):
    return fmean(play_all(export(PROBLEM.submission), [room.rows for room in rooms], jobs=1))


def test_the_mean_on_random_rooms():
    assert mean_experiments(generate(seed) for seed in range(16)) <= 35.3


def test_the_mean_on_rooms_with_hard_lines():
    rooms = [
        generate(seed, kind=Kind.HARD_LINES, lines=lines, bias=bias)
        for lines, bias in [(3, 0.94), (10, 0.92), (44, 0.99)]
        for seed in range(5)
    ]
    assert mean_experiments(rooms) <= 40
