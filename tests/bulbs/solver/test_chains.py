from random import Random

import pytest

from gridwright.bulbs.solver.bias import Bias
from gridwright.bulbs.solver.chains import chains_of
from gridwright.bulbs.solver.grid import Side, block, lines_of
from gridwright.bulbs.solver.hypotheses import Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race

ORDER = {side: lines_of(side, 5) for side in Side}


@pytest.mark.parametrize(("masked", "lengths"), [(True, [3]), (False, [1, 1, 1])])
def test_lamps_form_a_chain_only_if_the_lines_across_can_be_hidden(masked, lengths):
    columns = ORDER[Side.COLUMNS][:3]
    lamps, hypotheses = block(ORDER[Side.ROWS][:1], columns), Hypotheses()
    for lamp in lamps:
        hypotheses.add(lamp, Half.LEFT)
    masks, sample = Masks(columns if masked else []), hypotheses.sample(8, Random(0))
    chains = chains_of(lamps, Race(ORDER, Bias(0.02)), masks, sample)
    assert [len(chain.lamps) for chain in chains] == lengths
