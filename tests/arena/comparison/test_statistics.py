import random

import pytest
from scipy import stats

from gridwright.arena.comparison.statistics import Differences, sign_test


@pytest.mark.parametrize("count", [2, 3, 10, 500])
def test_the_running_interval_equals_scipys_paired_test(count):
    scores = random.Random(count)
    before, after = ([scores.randrange(10**6) for _ in range(count)] for _ in range(2))
    interval = Differences([new - old for old, new in zip(before, after)]).interval()
    assert interval == pytest.approx(tuple(stats.ttest_rel(after, before).confidence_interval()))


@pytest.mark.parametrize(
    ("values", "direction"),
    [([], 0), ([9], 0), ([0] * 9, 0), ([1] * 5, 0), ([1] * 6, 1), ([-9, -10, -11], -1)],
)
def test_a_direction_takes_evidence(values, direction):
    assert Differences(values).direction() == direction


def test_the_sign_test():
    assert [sign_test(*split) for split in [(0, 0), (8, 2), (9, 1), (1, 9)]] == [0, 0, 1, -1]
