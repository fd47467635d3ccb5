"""Destroys: worth the cells that they give back to the crop, less the money and the crop lost."""

import numpy as np

from gridwright.farm.solver.model import (
    CELLS,
    DESTROY,
    END,
    FIRST,
    OLDEST,
    ROAD,
    ROCK,
    STRIDE,
    Farm,
)
from gridwright.farm.solver.outlook import worth_of_coin
from gridwright.farm.solver.prices import Prices
from gridwright.farm.solver.records import ONE, ZERO, Array, int64, real, scratch
from gridwright.farm.solver.rectangles import Market, offer_best_boxes
from gridwright.jit import inline, kernel

USUAL_ROCK_PRICE = 70
LARGEST_SHAPE = 110


@inline
def oldest_two_away(age: Array, cell: int) -> float:
    across = max(age[cell - 2], age[cell + 2])
    return real(max(across, age[cell - 2 * STRIDE], age[cell + 2 * STRIDE]))


@kernel
def offer_destroys(farm: Farm, prices: Prices, menu: Array) -> None:
    coin = worth_of_coin(farm, prices)
    rock = prices.plant * prices.rock_gain
    if rock < coin * USUAL_ROCK_PRICE:
        return
    lost_plant = prices.plant * prices.destroy_crop + coin * prices.crop_money
    keep, needed = prices.plant * prices.road_keep, prices.road_needed / real(OLDEST)
    worth, cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        kind, age, distance = farm.kind[cell], farm.age[cell], real(farm.distance[cell])
        # Trunk roads, and roads among old crop, still have work to do.
        use = ONE / (ONE + prices.road_home * distance) + needed * oldest_two_away(farm.age, cell)
        road = rock * prices.road_gain - keep * use
        gain = (rock if kind == ROCK else ZERO) + (road if kind == ROAD else ZERO)
        cost[cell] = distance if (age > 0) | (kind == ROCK) | (kind == ROAD) else ZERO
        worth[cell] = gain - lost_plant * real(age) - coin * cost[cell]
    gap_price = prices.plant * prices.destroy_gap
    market = Market(worth, cost, real(farm.money + 0.5), gap_price, 1, LARGEST_SHAPE)
    offer_best_boxes(market, int64(DESTROY), menu)
