from itertools import product
from statistics import fmean

import pytest
from hypothesis import given

from gridwright.bulbs.solver.annealing import Signals
from gridwright.bulbs.solver.chains import Signal
from tests.bulbs.solver.plain import (
    horizontal_sets,
    random_sample,
    rngs,
)


@given(rngs)
def test_covariance_matches_its_definition(rng):
    sample = random_sample(rng, 9)
    lamps = rng.sample(list(sample.slots), 5)
    plain = horizontal_sets(sample, lamps)

    def chance(*lamps):
        return fmean(each.issuperset(lamps) for each in plain)

    signals = Signals(sample)
    numbers = {lamp: signals.number(Signal(lamp.row, [lamp])) for lamp in lamps}
    matrix = signals.covariance()
    for a, b in product(lamps, repeat=2):
        assert matrix[numbers[a]][numbers[b]] == pytest.approx(chance(a, b) - chance(a) * chance(b))
