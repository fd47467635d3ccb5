"""Destroys: worth the cells that they give back to the crop, less the money and the crop lost."""

import numpy as np

from gridwright.farm.solver.model.cells import CELLS, END, FIRST, ROAD_TOLL, ROCK_TOLL, STRIDE
from gridwright.farm.solver.model.farm import OLDEST, Farm
from gridwright.farm.solver.model.moves import DESTROY
from gridwright.farm.solver.policy.boxes import Market, offer_best_boxes
from gridwright.farm.solver.policy.money import worth_of_coin
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, int64, real

# Untuned.
USUAL_ROCK_PRICE = 70
LARGEST_SHAPE = 110


@inline
def oldest_two_away(age: Array, cell: int) -> float:
    across = max(age[cell - 2], age[cell + 2])
    return real(max(across, age[cell - 2 * STRIDE], age[cell + 2 * STRIDE]))


@inline
def is_worth_clearing(farm: Farm, prices: Prices) -> bool:
    return prices.plant * prices.rock_gain >= worth_of_coin(farm, prices) * USUAL_ROCK_PRICE


@kernel
def price_obstacles(farm: Farm, prices: Prices, worth: Array) -> None:
    """The worth of destroying each rock and road, its price paid; 0 for other cells."""
    coin, rock = worth_of_coin(farm, prices), prices.plant * prices.rock_gain
    keep, needed = prices.plant * prices.road_keep, prices.road_needed / real(OLDEST)
    for cell in range(FIRST, END):
        toll, distance = farm.toll[cell], real(farm.distance[cell])
        # Trunk roads, and roads among old crop, still have work to do.
        use = ONE / (ONE + prices.road_home * distance) + needed * oldest_two_away(farm.age, cell)
        gain = rock if toll == ROCK_TOLL else rock * prices.road_gain - keep * use
        worth[cell] = gain - coin * distance if (toll == ROCK_TOLL) | (toll == ROAD_TOLL) else ZERO


@kernel
def offer_destroys(farm: Farm, prices: Prices, obstacles: Array, menu: Array) -> None:
    coin = worth_of_coin(farm, prices)
    lost_plant = prices.plant * prices.destroy_crop + coin * prices.crop_money
    worth, cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        toll, age, distance = farm.toll[cell], farm.age[cell], real(farm.distance[cell])
        cost[cell] = distance if (age > 0) | (toll == ROCK_TOLL) | (toll == ROAD_TOLL) else ZERO
        worth[cell] = -lost_plant * real(age) - coin * distance if age else obstacles[cell]
    gap_price = prices.plant * prices.destroy_gap
    market = Market(worth, cost, real(farm.money + 0.5), gap_price, 1, LARGEST_SHAPE)
    offer_best_boxes(market, int64(DESTROY), menu)
