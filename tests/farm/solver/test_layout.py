import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.solver.blueprint import LAYOUT_TURN
from gridwright.farm.solver.layout import plan_layout
from gridwright.farm.solver.model import FIRST, PAVE, STRIDE, WARPGATE, Box, grid_of
from gridwright.farm.solver.prices import tuned_numbers


@pytest.mark.parametrize("seed", range(4))
def test_a_layout_gives_the_distances_that_it_promises(greedy_game, seed):
    game = greedy_game(LAYOUT_TURN, farm.generate(1000 + seed))
    before = game.costs().sum()
    plan_layout(game.farms, game.blueprints, tuned_numbers(), 5000, seed)
    blueprint = game.blueprints[0]
    game.farms["age"] = 0  # so that nothing turns to rock meanwhile
    for cell in set(blueprint["gates"][: blueprint["gate_count"]].tolist()):
        y, x = divmod(cell - FIRST, STRIDE)
        game.play(WARPGATE, Box(x, y, x, y))
    for road in blueprint["roads"][: blueprint["road_count"]].tolist():
        game.play(PAVE, Box(*road))
    assert np.array_equal(grid_of(blueprint["distance"]), np.minimum(game.grid("distance"), 255))
    assert game.costs().sum() < before / 3
