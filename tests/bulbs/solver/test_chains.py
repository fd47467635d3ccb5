from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.bulbs.solver.chains import Chain, chains_of, experiment_from
from gridwright.bulbs.solver.grid import (
    Side,
    block,
    lines_of,
)
from gridwright.bulbs.solver.hypotheses import Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race
from tests.bulbs.solver.plain import COLUMNS, ROWS, plain_tally, random_masks, rngs

ORDER = {side: lines_of(side, 5) for side in Side}


@pytest.mark.parametrize(("masked", "lengths"), [(True, [3]), (False, [1, 1, 1])])
def test_lamps_form_a_chain_only_if_the_lines_across_can_be_hidden(masked, lengths):
    columns = ORDER[Side.COLUMNS][:3]
    lamps, hypotheses = block(ORDER[Side.ROWS][:1], columns), Hypotheses()
    for lamp in lamps:
        hypotheses.add(lamp, Half.LEFT)
    masks, sample = Masks(columns if masked else []), hypotheses.sample(8, Random(0))
    chains = chains_of(lamps, Race(ORDER), masks, sample)
    assert [len(chain.lamps) for chain in chains] == lengths


@given(rngs, st.sampled_from(Side))
def test_a_setting_tallies_its_signals_and_depends_on_a_spare_only_after_misses(rng, side):
    line, others = (ROWS[1], COLUMNS) if side is Side.ROWS else (COLUMNS[1], ROWS)
    first, spare = lamps = block([line], rng.sample(others, 2))
    masks = random_masks(rng)
    for setting in Chain(line, lamps, [spare]).settings(masks):
        experiment = experiment_from([setting], masks)
        assert all(map(masks.can_hide, experiment.hidden))
        signals = [signal for signal in (setting.along, setting.across) if signal]
        assert set(experiment.shown()) == {signal.line for signal in signals}
        solving = {first} if side is Side.ROWS else set()
        assert plain_tally(experiment, solving) == plain_tally(experiment, solving | {spare})
