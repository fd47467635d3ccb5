import json

import numpy as np
import pytest
from scipy.ndimage import maximum_filter

from gridwright.errors import InputError
from gridwright.farm.solver.children import children_of, descriptions_of
from gridwright.farm.solver.data import read_data
from gridwright.farm.solver.model.state import GATE_TOLL, ROAD_TOLL, ROCK_TOLL
from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import (
    OUTLIER,
    fitted_perceptron,
    parse_perceptron,
    row_at,
    values_of,
)


@pytest.fixture(params=[20, 90, 170, 260])
def family(request, greedy_game, prices):
    game = greedy_game(request.param)
    children = children_of(game.farms.copy(), prices, game.blueprints)
    return game, children.moves, descriptions_of(children, game.farms, game.blueprints)


def test_features_are_those_of_the_farm_after_the_move(family):
    game, moves, children = family
    for move, row, ceiling in zip(moves[:, None], children.features, children.ceilings):
        features = dict(zip(FEATURE_NAMES, row))
        child = game.copy()
        child.play_move(move)
        ages, tolls, costs = child.grid("age"), child.grid("toll"), child.costs()
        gates = np.argwhere(tolls == GATE_TOLL)
        growth = (999 - child.turn) * (2500 - len(gates))
        assert ceiling == child.score + int(ages.sum()) + growth

        for within, side in {"": 1, "_within_1": 3, "_within_2": 5, "_within_4": 9}.items():
            excess = np.maximum(maximum_filter(ages, side).astype(int) - 75, 0)
            turns = (np.minimum(costs // 4, 127) * excess).sum() / child.labour
            assert features[f"old_crop{within}.over_75.turns"] == pytest.approx(turns, rel=1e-3)
        weighted = np.minimum(costs, 25) * np.maximum(ages.astype(int) - 10, 0)
        assert features["crop_by_cost_to_25.over_10"] == weighted.sum()
        owed = costs[ages > 0].sum() / child.labour
        assert features["deadlines.owed.10"] == pytest.approx(np.log1p(0.3 * owed), rel=1e-3)
        rocks, roads = tolls == ROCK_TOLL, tolls == ROAD_TOLL
        assert features["obstacles.rocks"] == rocks.sum()
        assert features["obstacles.roads"] == roads.sum()
        assert features["obstacles.within_1.area"] == 127 * maximum_filter(rocks | roads, 3).sum()
        steps = abs(np.indices((50, 50))[..., None] - gates.T[:, None, None]).sum(axis=0)
        assert features["access.walk"] == steps.min(axis=-1).sum()


def test_the_compiled_perceptron_is_the_plain_one(family):
    (game, _, children), perceptron = family, fitted_perceptron()
    turn = game.turn + 1
    z_scores = (children.features - row_at(perceptron.means, turn)) * row_at(
        perceptron.scales, turn
    )
    z_scores = np.clip(z_scores, -OUTLIER, OUTLIER)
    units = np.maximum(z_scores @ perceptron.layer + perceptron.biases, 0)
    plain = np.hstack([z_scores, units]) @ row_at(perceptron.readout, turn)
    assert values_of(perceptron, turn, children.features) == pytest.approx(plain, abs=1)


@pytest.mark.parametrize(
    "change", [lambda names: names[::-1], lambda names: names[:-1], lambda names: [*names, "new"]]
)
def test_weights_fitted_to_other_features_are_refused(change):
    tables = json.loads(read_data("value.json"))
    tables["features"] = change(tables["features"])
    with pytest.raises(InputError, match=r"value\.json: expected weights for the feature"):
        parse_perceptron(json.dumps(tables))
