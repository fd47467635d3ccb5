import numpy as np
import pytest
from scipy.ndimage import maximum_filter

from gridwright.farm.solver import features as offsets
from gridwright.farm.solver.children import children_of
from gridwright.farm.solver.model import GATE, ROAD, ROCK, Box
from gridwright.farm.solver.value import OUTLIER, fitted_value, outlook_of, row_at


@pytest.fixture(params=[20, 90, 170, 260])
def family(request, greedy_game, prices):
    game = greedy_game(request.param)
    return game, children_of(game.farms.copy(), prices, game.blueprints)


def test_features_are_those_of_the_farm_after_the_move(family):
    game, children = family
    for move, features, ceiling in zip(children.moves, children.features, children.ceilings):
        child = game.copy()
        verb, *corners, _ = move.item()
        child.play(verb, Box(*corners))
        ages, kinds, costs = child.grid("age"), child.grid("kind"), child.costs()
        gates = np.argwhere(kinds == GATE)
        growth = (999 - child.turn) * (2500 - len(gates))
        assert ceiling == child.score + int(ages.sum()) + growth

        for group, side in enumerate((1, 3, 5, 9)):
            ripeness = np.maximum(maximum_filter(ages, side) / 99, 0.1)
            owed = (costs * ripeness**8).sum() / child.labour
            assert features[offsets.OLD_CROP + 6 * group + 4] == pytest.approx(owed, rel=1e-3)
        owed = costs[ages > 0].sum() / child.labour
        assert features[offsets.DEADLINES + 7] == pytest.approx(np.log1p(0.3 * owed), rel=1e-3)
        obstacles = features[offsets.OBSTACLES :]
        assert tuple(obstacles[:2]) == ((kinds == ROCK).sum(), (kinds == ROAD).sum())
        assert obstacles[12] == maximum_filter((kinds == ROCK) | (kinds == ROAD), 3).sum()
        steps = abs(np.indices((50, 50))[..., None] - gates.T[:, None, None]).sum(axis=0)
        assert features[offsets.NETWORK] == steps.min(axis=-1).sum()


def test_the_compiled_network_is_the_plain_one(family):
    (game, children), value = family, fitted_value()
    turn = game.turn + 1
    levels = (children.features - row_at(value.means, turn)) * row_at(value.scales, turn)
    levels = np.clip(levels, -OUTLIER, OUTLIER)
    units = np.maximum(levels @ value.layer + row_at(value.biases, turn), 0)
    plain = np.hstack([levels, units]) @ row_at(value.readout, turn)
    assert outlook_of(value, turn, children.features) == pytest.approx(plain, abs=1)
