"""Farms with little room: the sowing, the digging and the prices."""

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.digging import dug_out, rock_to_dig
from gridwright.farm.solver.model.state import DESTROY, FIRST, PLANT, STRIDE, grid_of
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.planning.blueprint import BLUEPRINT
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.policy.offers import play_greedily
from gridwright.farm.solver.prices import CRAMPED_ROOMS, numbers_for, tuned_numbers
from gridwright.farm.solver.search import play_on
from gridwright.farm.solver.value.perceptron import fitted_perceptron


def pocket(radius):
    """A board whose only rock walls its gate into the top left corner."""
    steps = np.indices((50, 50)).sum(axis=0)
    cells = np.select([steps == 0, steps == radius + 1], ["W", "#"], ".")
    return farm.Board(tuple(map("".join, cells)))


@pytest.mark.parametrize("seed", range(5))
def test_the_sowing_knows_that_crop_cannot_cross_a_wall(seed):
    blueprint = plan_sowing(new_farm(pocket(6).rows), tuned_numbers(), seed)[0]
    assert grid_of(blueprint["arrival"]).max() < 80


def test_a_rock_of_the_wall_is_a_bargain_and_a_far_one_is_not():
    y, x = divmod(rock_to_dig(new_farm(pocket(2).rows)) - FIRST, STRIDE)
    assert x + y == 3
    assert rock_to_dig(new_farm(pocket(30).rows)) == 0


def test_a_thin_wall_does_not_delay_the_first_planting():
    board = pocket(2)
    assert dug_out(Playthrough(new_farm(board.rows))).turn == 0
    start, numbers = Playthrough(new_farm(board.rows)), tuned_numbers()
    verbs = play_on(start, numbers, fitted_perceptron(), [FixedWidths(1)], 0).moves["verb"]
    assert verbs[0] == PLANT
    assert DESTROY in verbs[:10]


def test_old_crop_that_is_out_of_reach_does_not_hide_the_crop_at_hand(prices):
    game = Playthrough(new_farm(pocket(98).rows), np.zeros(1, BLUEPRINT))
    game.grid("age")[:] = np.where(game.costs() > 5 * game.labour, 98, 2) * (game.costs() > 0)
    game.farms["stage"], game.farms["money"] = 80, 0
    play_greedily(game, prices, 1)
    assert game.score > 0


def test_cramped_factors_fade_with_the_room_and_with_the_turns():
    numbers = {
        "sowing": {"quota": 10.0, "early": 1.0},
        "opening": {"money": 2.0},
        "cramped": {"sowing.quota": 4.0, "opening.money": 3.0},
    }
    least, roomy = CRAMPED_ROOMS
    changed = [numbers_for(room, numbers) for room in (0, (least + roomy) / 2, 2 * roomy)]
    assert [each["sowing"] for each in changed] == [
        {"quota": quota, "early": 1} for quota in (40, 20, 10)
    ]
    assert changed[0]["opening"]["money"][[0, -1]].tolist() == [6, 2]
    assert numbers["sowing"]["quota"] == 10
