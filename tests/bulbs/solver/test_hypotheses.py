from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from gridwright.bulbs.solver.grid import (
    ImpossibleRepliesError,
    Side,
)
from gridwright.bulbs.solver.hypotheses import Half, Hypotheses
from gridwright.bulbs.solver.tally import Experiment
from tests.bulbs.solver.plain import (
    LAMPS,
    SIZE,
    horizontal_sets,
    plain_dark,
    random_experiment,
    rngs,
)


def test_a_weighted_sample_follows_the_odds():
    hypotheses = Hypotheses()
    for lamp, half in zip([LAMPS[0], LAMPS[-1]], Half):
        hypotheses.add(lamp, half)
    sample = hypotheses.weighted_sample(4000, 0, {LAMPS[0]: 1 / 4}, Random(1))
    shares = [sample.share_lit(lamp.row, [lamp]) for lamp in hypotheses.under_test]
    assert shares == pytest.approx([1 / 5, 1 / 2], abs=0.03)


@given(rngs)
def test_the_set_is_exactly_what_fits_the_replies(rng):
    truth = frozenset(rng.sample(LAMPS, len(LAMPS) // 2))
    hypotheses, plain, fresh = Hypotheses(), {frozenset()}, rng.sample(LAMPS[:36], 12)
    while fresh:
        for lamp in (fresh.pop() for _ in range(3)):
            hypotheses.add(lamp, rng.choice(list(Half)))
            plain |= {each | {lamp} for each in plain}
        if rng.random() < 0.3 and len(fresh) >= 3:
            counted = [fresh.pop() for _ in range(3)]
            horizontal = len(truth.intersection(counted))
            hypotheses.add_counted(counted, horizontal, rng.choice(list(Half)))
            plain = {each.union(way) for each in plain for way in combinations(counted, horizontal)}
        lamps = list(hypotheses.under_test)
        experiment = random_experiment(rng, lamps)
        dark = plain_dark(experiment, truth)
        hypotheses.keep(experiment, experiment.tallies_leaving(dark, SIZE))
        plain = {each for each in plain if plain_dark(experiment, each) == dark}
        proven = hypotheses.take_proven()
        assert proven == {
            lamp: Side.ROWS if lamp in truth else Side.COLUMNS
            for lamp in lamps
            if len({lamp in each for each in plain}) == 1
        }
        hypotheses.forget(list(hypotheses.under_test)[: rng.choice([0, 0, 1, 2])])
        plain = {each.intersection(hypotheses.under_test) for each in plain}
        if rng.random() < 0.4:
            hypotheses.flatten()
            assert hypotheses.count == len(plain)
        weighted = hypotheses.weighted_sample(9, 2, dict.fromkeys(lamps[::2], 5.0), rng)
        assert set(horizontal_sets(weighted, hypotheses.under_test)) <= plain
        assert hypotheses.count >= len(plain)
        assert set(horizontal_sets(hypotheses.sample(10**6, rng), hypotheses.under_test)) == plain
        assert set(horizontal_sets(hypotheses.sample(5, rng), hypotheses.under_test)) <= plain


def test_a_reply_that_fits_nothing_is_an_error():
    hypotheses = Hypotheses()
    hypotheses.add(LAMPS[0], Half.LEFT)
    with pytest.raises(ImpossibleRepliesError):
        hypotheses.keep(Experiment(frozenset(LAMPS[:1]), frozenset()), [0])
