"""The solver's mean must not slip. With the clock taken out, it does not depend on the speed."""

from statistics import fmean

import pytest

from gridwright.bulbs import Kind, generate, judge, solve
from gridwright.bulbs.solver.effort import CPYTHON_EFFORT

ROOMS = 18
# Such rooms take 35.8. Any change to the search redraws its luck, and so the mean, by about 0.5;
# the limit lies about midway between that and a loss of 2. Lower it when the solver gains.
MOST_MEAN_EXPERIMENTS = 36.6


@pytest.mark.slow
def test_the_mean_on_random_rooms_of_the_contests_size(fix_effort):
    fix_effort(CPYTHON_EFFORT)
    rooms = [generate(seed, size=100) for seed in range(ROOMS)]
    results = [judge(room, solve(room, seed=1)) for room in rooms]
    assert all(result.accepted for result in results)
    assert fmean(result.score for result in results) <= MOST_MEAN_EXPERIMENTS


@pytest.mark.slow
def test_the_mean_on_rooms_with_hard_lines(fix_effort):
    """These take 28.2, fewer than random rooms, as their failed masks are gifts."""
    fix_effort(CPYTHON_EFFORT)
    rooms = [generate(seed, kind=Kind.HARD_LINES, bias=0.94) for seed in range(6)]
    results = [judge(room, solve(room, seed=1)) for room in rooms]
    assert all(result.accepted for result in results)
    assert fmean(result.score for result in results) <= 33
