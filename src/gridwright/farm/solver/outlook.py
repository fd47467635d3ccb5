"""What money and haste are worth on one farm.

cost   the labour to harvest a cell: its distance less 10
load   deadline pressure at an age: the cost of all cells at least that old, over the labour
       that is left before they turn to rock
"""

import math

import numpy as np

from gridwright.farm.solver.model import END, FIRST, OLDEST, SOIL, Farm
from gridwright.farm.solver.prices import Prices
from gridwright.farm.solver.records import ZERO, Array, real, scratch, unsigned
from gridwright.jit import inline, kernel

AGES = OLDEST + 1
TALLIES = 4
TALLY_SIZE = TALLIES * AGES


@inline
def worth_of_coin(farm: Farm, prices: Prices) -> float:
    """One more unit of money, amid a sum of the size that a move earns or spends."""
    return real(prices.money / (1.3 * prices.money_scale + farm.money))


@inline
def worth_of_spending(farm: Farm, prices: Prices, amount: int) -> float:
    """Negative: what is lost by paying `amount`."""
    return real(prices.money * math.log(1 - amount / (prices.money_scale + farm.money)))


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
            tallies[tally * AGES + farm.age[cell]] += farm.distance[cell] - SOIL
    costs[0] = 0
    for age in range(1, AGES):
        total = 0
        for tally in range(TALLIES):
            total += tallies[tally * AGES + age]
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
