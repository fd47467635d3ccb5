"""A guard on the score. The boards are never used for tuning, and no clock is involved."""

from statistics import mean

import pytest

from gridwright import farm

MEASURED_MEAN = 2_317_820
# Another compiler rounds otherwise, and so plays other games: the mean then moves by about 1,000.
ALLOWANCE = 2500


@pytest.mark.slow
def test_the_mean_score_at_a_fixed_effort_holds():
    boards = map(farm.generate, range(2000, 2032))
    results = [farm.judge(board, farm.solve(board, effort=4)) for board in boards]
    assert mean(result.score for result in results) > MEASURED_MEAN - ALLOWANCE
    assert not any(result.warnings for result in results)
