import copy

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.solver import beam as beam_module
from gridwright.farm.solver.beam import KIN_TURNS, better_kin, search_opening
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import tuned_numbers
from gridwright.farm.solver.value.perceptron import fitted_perceptron


def test_better_kin_are_counted_as_one_by_one():
    rng = np.random.default_rng(0)
    ancestors, merits = rng.integers(7, size=200), rng.normal(size=200)
    plain = [((ancestors == own) & (merits > merit)).sum() for own, merit in zip(ancestors, merits)]
    assert better_kin(ancestors, merits).tolist() == plain


def test_the_charges_for_kin_spread_the_beam_over_more_parents():
    def parents_with(**charges):
        numbers, start = tuned_numbers(), Playthrough(new_farm(farm.generate(1000).rows))
        numbers["beam"] |= charges
        beam = search_opening(start, numbers, fitted_perceptron(), FixedWidths(12), 0, 100)
        return sum(len(set(parents)) for parents, _ in beam.history)

    assert parents_with() > 1.1 * parents_with(**dict.fromkeys(KIN_TURNS, 0))


@pytest.mark.parametrize("turn", [30, 80, 130, 180, 250])
def test_guessing_keeps_nearly_the_farms_that_describing_every_child_does(turn, monkeypatch):
    start = Playthrough(new_farm(farm.generate(1000).rows))
    quick = search_opening(start, tuned_numbers(), fitted_perceptron(), FixedWidths(30), 0, turn)
    plain = copy.deepcopy(quick)
    quick.advance(30)
    monkeypatch.setattr(beam_module, "DESCRIBED_A_FARM", 100)
    plain.advance(30)
    kept, best = ({each.tobytes() for each in beam.farms["age"]} for beam in (quick, plain))
    assert len(quick.farms) == len(plain.farms)
    assert len(kept & best) >= 0.75 * len(best)
