import random

import numba
import numpy as np
import pytest

from gridwright.farm.solver.model.cells import CELLS, Box, grid_of
from gridwright.farm.solver.model.moves import HARVEST, MOVE
from gridwright.farm.solver.policy.boxes import Market, offer_best_boxes, regrowth_gap


@numba.njit
def gap_of(box):
    return regrowth_gap(box)


@numba.njit
def best_boxes(market, menu):
    offer_best_boxes(market, np.int64(HARVEST), menu)


def plain_gap(box):
    bare = np.zeros((50, 50), bool)
    bare[box.top : box.bottom + 1, box.left : box.right + 1] = True
    gap = 0
    while bare.any():
        padded = np.pad(bare, 1, constant_values=True)
        bare = bare & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        gap += bare.sum()
    return gap


def plain_worth(market, box):
    worth, budget = -market.gap_price * plain_gap(box), market.budget
    area = np.s_[box.top : box.bottom + 1, box.left : box.right + 1]
    for gain, cost in zip(grid_of(market.worth)[area].flat, grid_of(market.cost)[area].flat):
        if cost <= budget:
            worth, budget = worth + gain, budget - cost
    return worth


def test_the_gap_is_the_cell_turns_left_bare():
    chance = random.Random(0)
    for _ in range(200):
        (left, right), (top, bottom) = (sorted(chance.choices(range(50), k=2)) for _ in "xy")
        box = Box(left, top, right, bottom)
        assert gap_of(box) == plain_gap(box)


@pytest.mark.parametrize("seed", range(10))
def test_boxes_are_priced_as_the_rules_scan_them_and_find_the_rich_patch(seed):
    chance = np.random.default_rng(seed)
    worth = chance.uniform(-0.2, 0.1, CELLS).astype(np.float32)
    cost = chance.integers(0, 20, CELLS).astype(np.float32)
    x, y = chance.integers(0, 44, 2).tolist()
    grid_of(worth)[y : y + 4, x : x + 6] = 1
    market, menu = Market(worth, cost, np.float32(400), np.float32(0.01), 1, 100), np.zeros(5, MOVE)
    best_boxes(market, menu)
    assert menu[0]["worth"] >= plain_worth(market, Box(x, y, x + 5, y + 3)) - 1e-3
    for _, *corners, _, priced in menu[menu["verb"] == HARVEST].tolist():
        assert priced == pytest.approx(plain_worth(market, Box(*corners)), abs=1e-3)
