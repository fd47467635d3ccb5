"""Harvests: worth the money they bring, the deadlines they relieve, and the rock they lay open."""

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    ROAD_TOLL,
    ROCK_TOLL,
    SOIL_TOLL,
    STRIDE,
)
from gridwright.farm.solver.model.farm import AGES, Farm
from gridwright.farm.solver.model.moves import HARVEST
from gridwright.farm.solver.policy.boxes import Market, offer_best_boxes
from gridwright.farm.solver.policy.money import worth_of_coin
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, int32, int64, real

# Untuned.
# The shapes that are tried grow with the labour, between a dear cell's cost and a cheap one's.
DEAR_CELL, CHEAP_CELL, FREE_CELLS = 110, 12, 25
LEAST_AREA_CAP, MOST_AREA_CAP = 16, 250


@inline
def much_younger_neighbours(age: Array, cell: int) -> int:
    half = np.uint8(age[cell] >> 1)
    across = (age[cell - 1] < half) + (age[cell + 1] < half)
    return int32(across + (age[cell - STRIDE] < half) + (age[cell + STRIDE] < half))


@kernel
def price_crop(
    farm: Farm, prices: Prices, load: Array, is_tender: bool, worth: Array, cost: Array
) -> None:
    """The worth and the cost of harvesting each field; 0 for other cells."""
    per_cell, per_labour = scratch(np.float32, AGES), scratch(np.float32, AGES)
    coin = worth_of_coin(farm, prices)
    per_cell[0] = per_labour[0] = 0
    for age in range(1, AGES):
        per_cell[age] = coin * age + prices.rescue[age]
        per_labour[age] = (prices.labour_on_age[age] + load[age]) / farm.labour
    if is_tender:
        per_cell[1] = -1
    flat, rate = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        flat[cell], rate[cell] = per_cell[farm.age[cell]], per_labour[farm.age[cell]]
    for cell in range(FIRST, END):
        labour = real(int32(farm.distance[cell] - SOIL_TOLL)) if farm.age[cell] else ZERO
        bonus = ONE + prices.edge_bonus * real(much_younger_neighbours(farm.age, cell))
        worth[cell], cost[cell] = (
            (flat[cell] + rate[cell] * (labour + prices.cell_labour)) * bonus,
            labour,
        )


@inline
def offer_within_labour(
    farm: Farm, worth: Array, cost: Array, gap_price: float, menu: Array
) -> None:
    least_area = min(farm.labour // DEAR_CELL, LEAST_AREA_CAP)
    most_area = min(farm.labour // CHEAP_CELL + FREE_CELLS, MOST_AREA_CAP)
    market = Market(worth, cost, real(farm.labour), gap_price, least_area, most_area)
    offer_best_boxes(market, int64(HARVEST), menu)


@kernel
def offer_harvests(
    farm: Farm, prices: Prices, crop: Array, cost: Array, is_lured: bool, menu: Array
) -> None:
    lure = prices.rock_lure * prices.plant if is_lured else ZERO
    rock_lure = lure * prices.rock_gain
    spare_road = max(ZERO, prices.road_gain * prices.rock_gain - prices.road_keep)
    road_lure = lure * prices.road_lure * spare_road
    worth = scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        toll = farm.toll[cell]
        drawn = (rock_lure if toll == ROCK_TOLL else ZERO) + (
            road_lure if toll == ROAD_TOLL else ZERO
        )
        worth[cell] = crop[cell] + drawn
    offer_within_labour(farm, worth, cost, prices.plant * prices.harvest_gap, menu)


@kernel
def offer_pairs(
    farm: Farm, prices: Prices, crop: Array, cost: Array, obstacles: Array, menu: Array
) -> None:
    """Harvests that are priced together with the destroy of the same box on the next turn."""
    worth = scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        worth[cell] = prices.pair_crop * crop[cell] + prices.pair_clearing * obstacles[cell]
    offer_within_labour(farm, worth, cost, prices.plant * prices.pair_gap, menu)
