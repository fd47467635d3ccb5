from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bulbs.solver.plain import (
    LAMPS,
    ROWS,
    horizontal_sets,
    plain_tally,
    random_experiment,
    random_sample,
    rngs,
)


@given(rngs, st.integers(1, len(LAMPS)))
def test_a_sample_tallies_as_the_rules_do(rng, lamps):
    sample = random_sample(rng, lamps)
    experiment = random_experiment(rng, sample.slots)
    plain = horizontal_sets(sample, sample.slots)
    assert list(sample.tallies(experiment)) == [plain_tally(experiment, each) for each in plain]
    for line, lamps in experiment.shown().items():
        lit = [any((lamp in each) == (line in ROWS) for lamp in lamps) for each in plain]
        assert sample.share_lit(line, lamps) == pytest.approx(fmean(lit))
