import random

import numba
import numpy as np
import pytest

from gridwright.farm.solver.model.state import CELLS, HARVEST, MOVE, Box, grid_of
from gridwright.farm.solver.policy.boxes import LEADS, Knapsack, offer_best_boxes, regrowth_gap


@numba.njit
def gap_of(box):
    return regrowth_gap(box)


@numba.njit
def offer_boxes(knapsack, leads, shortlist):
    offer_best_boxes(knapsack, leads[0], np.int64(HARVEST), shortlist)


def best_boxes(knapsack, leads):
    offer_boxes(knapsack, leads, shortlist := np.zeros(5, MOVE))
    return shortlist[shortlist["verb"] == HARVEST]


def new_leads(scouts):
    leads = np.zeros(1, LEADS)
    leads["scouts"] = scouts
    return leads


def with_rich_patch(rng, x, y):
    worth = rng.uniform(-0.2, 0.1, CELLS).astype(np.float32)
    cost = rng.integers(0, 20, CELLS).astype(np.float32)
    grid_of(worth)[y : y + 4, x : x + 6] = 1
    return Knapsack(worth, cost, np.float32(400), np.float32(0.01), 1, 100)


def plain_gap(box):
    bare = np.zeros((50, 50), bool)
    bare[box.top : box.bottom + 1, box.left : box.right + 1] = True
    gap = 0
    while bare.any():
        padded = np.pad(bare, 1, constant_values=True)
        bare = bare & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        gap += bare.sum()
    return gap


def plain_worth(knapsack, box):
    worth, capacity = -knapsack.gap_price * plain_gap(box), knapsack.capacity
    area = np.s_[box.top : box.bottom + 1, box.left : box.right + 1]
    for gain, cost in zip(grid_of(knapsack.worth)[area].flat, grid_of(knapsack.cost)[area].flat):
        if cost <= capacity:
            worth, capacity = worth + gain, capacity - cost
    return worth


def test_the_gap_is_the_cell_turns_left_bare():
    rng = random.Random(0)
    for _ in range(200):
        (left, right), (top, bottom) = (sorted(rng.choices(range(50), k=2)) for _ in "xy")
        box = Box(left, top, right, bottom)
        assert gap_of(box) == plain_gap(box)


@pytest.mark.parametrize("seed", range(10))
def test_boxes_are_priced_as_the_rules_scan_them_and_find_the_rich_patch(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(0, 44, 2).tolist()
    knapsack = with_rich_patch(rng, x, y)
    boxes = best_boxes(knapsack, new_leads(scouts=1))
    assert boxes[0]["worth"] >= plain_worth(knapsack, Box(x, y, x + 5, y + 3)) - 1e-3
    for _, *corners, _, priced in boxes.tolist():
        assert priced == pytest.approx(plain_worth(knapsack, Box(*corners)), abs=1e-3)


def test_a_farm_that_is_like_some_scout_finds_the_same_boxes_without_sliding():
    rng, leads = np.random.default_rng(0), new_leads(scouts=3)
    knapsacks = [with_rich_patch(rng, x, 7) for x in (2, 20, 40)]
    alone = [best_boxes(knapsack, new_leads(scouts=1)).tolist() for knapsack in knapsacks]
    for knapsack in knapsacks:
        best_boxes(knapsack, leads)
    assert not leads["scouts"]
    assert [best_boxes(knapsack, leads).tolist() for knapsack in knapsacks] == alone


def test_a_scout_finds_its_own_boxes_however_many_came_before():
    rng, leads = np.random.default_rng(0), new_leads(scouts=44)
    for place in range(44):
        knapsack = with_rich_patch(rng, place, 43 - place)
        alone = best_boxes(knapsack, new_leads(scouts=1))
        assert best_boxes(knapsack, leads).tolist() == alone.tolist()
