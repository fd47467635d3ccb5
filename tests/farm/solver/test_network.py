import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.solver.model.state import FIRST, PAVE, STRIDE, WARPGATE, Box, grid_of
from gridwright.farm.solver.planning.blueprint import NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.prices import tuned_numbers


@pytest.mark.parametrize("seed", range(4))
def test_a_network_gives_the_distances_that_it_promises(greedy_game, seed):
    game = greedy_game(NETWORK_STAGE, farm.generate(1000 + seed))
    before = game.costs().sum()
    plan_network(game.farms, game.blueprints, tuned_numbers(), 5000, seed)
    blueprint = game.blueprints[0]
    game.farms["age"] = 0  # so that nothing turns to rock meanwhile
    game.farms["money"] = 10**6
    for cell in set(blueprint["gates"][: blueprint["gate_count"]].tolist()):
        y, x = divmod(cell - FIRST, STRIDE)
        game.play(WARPGATE, Box(x, y, x, y))
    for road in blueprint["roads"][: blueprint["road_count"]].tolist():
        game.play(PAVE, Box(*road))
    assert np.array_equal(grid_of(blueprint["distance"]), np.minimum(game.grid("distance"), 255))
    assert game.costs().sum() < before / 3
