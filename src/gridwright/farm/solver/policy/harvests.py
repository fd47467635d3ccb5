"""Harvests and destroys: each cell is given a worth and a cost, and `boxes` finds the best boxes.

A harvest is worth the money that it brings, the deadlines that it relieves and the rock that it
lays open. A destroy is worth the cells that it gives back, less the money and the crop lost.

load    how hard deadlines press: 0.5 if fields of 90 or more need 5 turns of labour, and have 10
combo   a harvest that is priced together with the destroy of the same box on the next turn
"""

import numpy as np

from gridwright.farm.solver.model.state import (
    AGES,
    CELLS,
    DESTROY,
    END,
    FIRST,
    HARVEST,
    OLDEST,
    ROAD_TOLL,
    ROCK_TOLL,
    SOIL_TOLL,
    STRIDE,
    Farm,
)
from gridwright.farm.solver.policy.boxes import Knapsack, Leads, offer_best_boxes
from gridwright.farm.solver.prices import Prices, worth_of_coin
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, int16, int32, int64, real, uint8, unsigned

TALLIES = 4
TALLY_SIZE = TALLIES * AGES


@kernel
def cost_by_age(farm: Farm, costs: Array) -> None:
    """The total cost of the fields of each age."""
    # Neighbours are mostly of one age; separate tallies keep each sum from waiting for the last.
    tallies = scratch(np.int32, TALLY_SIZE)
    for index in range(TALLY_SIZE):
        tallies[index] = 0
    for first in range(FIRST, END, TALLIES):
        for tally in range(TALLIES):
            cell = unsigned(first + tally)
            tallies[tally * AGES + farm.age[cell]] += farm.distance[cell] - SOIL_TOLL
    costs[0] = 0
    for age in range(1, AGES):
        total = int32(0)
        for tally in range(TALLIES):
            total = int32(total + tallies[tally * AGES + age])
        costs[age] = total


@kernel
def price_load(farm: Farm, prices: Prices, load: Array) -> None:
    """The worth of a turn's labour in relieving the load, by the age that it is spent on."""
    cost_by_age(farm, load)
    owed = ZERO
    for age in range(OLDEST, -1, -1):
        owed += load[age]
        pressure = min(prices.load_cap, real(owed / (farm.labour * (AGES - age)))) + real(1e-4)
        load[age] = prices.load * pressure**prices.load_power * prices.load_fade[age]
    for age in range(1, AGES):  # an older cell relieves every younger deadline too
        load[age] = max(load[age], load[age - 1])


# Untuned.
# The shapes that are tried grow with the labour, between a dear cell's cost and a cheap one's.
DEAR_CELL, CHEAP_CELL, FREE_CELLS = 110, 12, 25
LEAST_AREA_CAP, MOST_AREA_CAP = 16, 250


@inline
def one_if(condition: bool) -> float:
    """To multiply by, since a branch keeps a loop from running in vectors."""
    return real(uint8(condition))


@inline
def much_younger_neighbours(age: Array, cell: int) -> int:
    half = uint8(age[cell] >> 1)
    across = uint8(uint8(age[cell - 1] < half) + uint8(age[cell + 1] < half))
    return uint8(across + uint8(age[cell - STRIDE] < half) + uint8(age[cell + STRIDE] < half))


@kernel
def price_crop(
    farm: Farm, prices: Prices, load: Array, spares_front: bool, worth: Array, cost: Array
) -> None:
    """The worth and the cost of harvesting each field that the labour can reach; else 0."""
    per_cell, per_labour = scratch(np.float32, AGES), scratch(np.float32, AGES)
    coin = worth_of_coin(farm, prices)
    per_cell[0] = per_labour[0] = 0
    for age in range(1, AGES):
        per_cell[age] = coin * age + prices.rescue[age]
        per_labour[age] = (prices.labour_on_age[age] + load[age]) / farm.labour
    if spares_front:
        per_cell[1] = -1
    flat, rate = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    edges, labours = scratch(np.uint8, CELLS), scratch(np.int16, CELLS)
    for cell in range(FIRST, END):
        flat[cell], rate[cell] = per_cell[farm.age[cell]], per_labour[farm.age[cell]]
    for cell in range(FIRST, END):
        edges[cell] = much_younger_neighbours(farm.age, cell)
        labours[cell] = int16(farm.distance[cell] - SOIL_TOLL) * int16(farm.age[cell] > 0)
    edge_bonus, cell_labour, most = prices.edge_bonus, prices.cell_labour, real(farm.labour)
    for cell in range(FIRST, END):
        labour = real(labours[cell])
        in_reach = one_if(labour <= most)
        bonus, cost[cell] = (ONE + edge_bonus * real(edges[cell])) * in_reach, labour * in_reach
        worth[cell] = (flat[cell] + rate[cell] * (labour + cell_labour)) * bonus


@inline
def offer_within_labour(
    farm: Farm, worth: Array, cost: Array, gap_price: float, leads: Leads, shortlist: Array
) -> None:
    least_area = min(farm.labour // DEAR_CELL, LEAST_AREA_CAP)
    most_area = min(farm.labour // CHEAP_CELL + FREE_CELLS, MOST_AREA_CAP)
    knapsack = Knapsack(worth, cost, real(farm.labour), gap_price, least_area, most_area)
    offer_best_boxes(knapsack, leads, int64(HARVEST), shortlist)


@kernel
def offer_harvests(
    farm: Farm,
    prices: Prices,
    crop: Array,
    cost: Array,
    seeks_rock: bool,
    leads: Leads,
    shortlist: Array,
) -> None:
    bonus = prices.rock_bonus * prices.plant if seeks_rock else ZERO
    rock_bonus = bonus * prices.rock_gain
    spare_road = max(ZERO, prices.road_gain * prices.rock_gain - prices.road_keep)
    road_bonus = bonus * prices.road_bonus * spare_road
    worth = scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        toll = farm.toll[cell]
        drawn = (rock_bonus if toll == ROCK_TOLL else ZERO) + (
            road_bonus if toll == ROAD_TOLL else ZERO
        )
        worth[cell] = crop[cell] + drawn
    offer_within_labour(farm, worth, cost, prices.plant * prices.harvest_gap, leads, shortlist)


@kernel
def offer_combos(
    farm: Farm,
    prices: Prices,
    crop: Array,
    cost: Array,
    obstacles: Array,
    leads: Leads,
    shortlist: Array,
) -> None:
    """Harvests that are priced together with the destroy of the same box on the next turn."""
    worth = scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        worth[cell] = prices.combo_crop * crop[cell] + prices.combo_clearing * obstacles[cell]
    offer_within_labour(farm, worth, cost, prices.plant * prices.combo_gap, leads, shortlist)


# Untuned.
USUAL_ROCK_PRICE = 70
LARGEST_SHAPE = 110


@inline
def oldest_two_away(age: Array, cell: int) -> int:
    across = max(age[cell - 2], age[cell + 2])
    return uint8(max(across, age[cell - 2 * STRIDE], age[cell + 2 * STRIDE]))


@inline
def is_worth_clearing(farm: Farm, prices: Prices) -> bool:
    return prices.plant * prices.rock_gain >= worth_of_coin(farm, prices) * USUAL_ROCK_PRICE


@kernel
def price_obstacles(farm: Farm, prices: Prices, worth: Array) -> bool:
    """The worth of destroying each rock and road, its price paid. Returns whether any has some."""
    coin, rock = worth_of_coin(farm, prices), prices.plant * prices.rock_gain
    keep, needed = prices.plant * prices.road_keep, prices.road_needed / real(OLDEST)
    road, home, ages = rock * prices.road_gain, prices.road_home, scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        ages[cell] = oldest_two_away(farm.age, cell)
    gainful = int32(0)
    for cell in range(FIRST, END):
        toll, distance = farm.toll[cell], real(farm.distance[cell])
        # Trunk roads, and roads among old crop, still have work to do.
        use = ONE / (ONE + home * distance) + needed * real(ages[cell])
        gain = (rock if toll == ROCK_TOLL else road - keep * use) - coin * distance
        worth[cell] = gain = gain * one_if((toll == ROCK_TOLL) | (toll == ROAD_TOLL))
        gainful = int32(gainful + (gain > ZERO))
    return gainful > 0


@kernel
def offer_destroys(
    farm: Farm, prices: Prices, obstacles: Array, leads: Leads, shortlist: Array
) -> None:
    coin = worth_of_coin(farm, prices)
    lost_plant = prices.plant * prices.destroy_crop + coin * prices.crop_money
    worth, cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    for cell in range(FIRST, END):
        toll, age, distance = farm.toll[cell], farm.age[cell], real(farm.distance[cell])
        cost[cell] = distance * one_if((age > 0) | (toll == ROCK_TOLL) | (toll == ROAD_TOLL))
        worth[cell] = obstacles[cell] - lost_plant * real(age) - coin * distance * one_if(age > 0)
    gap_price = prices.plant * prices.destroy_gap
    knapsack = Knapsack(worth, cost, real(farm.money + 0.5), gap_price, 1, LARGEST_SHAPE)
    offer_best_boxes(knapsack, leads, int64(DESTROY), shortlist)
