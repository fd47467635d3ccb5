from hypothesis import given

from gridwright.bulbs.solver.experiments.annealing import draft_experiments
from gridwright.bulbs.solver.experiments.chains import Chain
from gridwright.bulbs.solver.experiments.climbing import climb
from gridwright.bulbs.solver.experiments.entropy import entropy_given_tally
from gridwright.bulbs.solver.grid import (
    by_line,
)
from tests.bulbs.solver.plain import ROWS, random_masks, random_sample, rngs


@given(rngs)
def test_drafts_and_climbs_hide_only_what_masks_allow_and_a_climb_never_loses(rng):
    sample = random_sample(rng, 10)
    lamps = list(sample.slots)
    masks = random_masks(rng)
    chains = [Chain(line, on, on[1:]) for line, on in by_line(lamps).items() if line in ROWS]
    drafts = draft_experiments(chains, sample, masks, 2, rng)
    climbed = climb(drafts, chains, sample, masks, entropy_given_tally, 30, rng)
    for experiment in (*drafts, climbed):
        assert masks.core <= experiment.hidden
        assert all(map(masks.can_hide, experiment.hidden))
        assert (
            entropy_given_tally(sample.tallies(climbed))
            <= entropy_given_tally(sample.tallies(experiment)) + 1e-9
        )
