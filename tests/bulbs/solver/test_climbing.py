from itertools import islice

from hypothesis import given

from gridwright.bulbs.solver.annealing import draft_experiments
from gridwright.bulbs.solver.chains import Chain
from gridwright.bulbs.solver.climbing import AnswerEntropy, climb
from gridwright.bulbs.solver.grid import (
    by_line,
)
from gridwright.bulbs.solver.sample import Sample, entropy_given_tally
from tests.bulbs.solver.plain import LAMPS, ROWS, random_masks, random_sample, rngs


@given(rngs)
def test_drafts_and_climbs_hide_only_what_masks_allow_and_a_climb_never_loses(rng):
    sample = random_sample(rng, 10)
    lamps = list(sample.slots)
    masks = random_masks(rng)
    chains = [Chain(line, on, on[1:]) for line, on in by_line(lamps).items() if line in ROWS]
    drafts = list(islice(draft_experiments(chains, sample, masks, 14, rng), 2))
    climbed = climb(drafts, chains, sample, masks, entropy_given_tally, iter(range(30)), rng)
    for experiment in (*drafts, climbed):
        assert masks.core <= experiment.hidden
        assert all(map(masks.can_hide, experiment.hidden))
        assert (
            entropy_given_tally(sample.tallies(climbed))
            <= entropy_given_tally(sample.tallies(experiment)) + 1e-9
        )


def test_the_endgame_is_content_with_any_lamp_that_solves_the_line():
    lamps = LAMPS[:2]
    cost = AnswerEntropy([ROWS[0]], lamps, Sample([0b01, 0b11, 0b10], {lamps[0]: 0, lamps[1]: 1}))
    assert cost([7, 7, 8]) == cost([7, 8, 8]) == 0
    assert cost([7, 8, 7]) > 0
