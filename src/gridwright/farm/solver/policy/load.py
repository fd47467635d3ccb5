"""The load: how hard the crop's deadlines press on a farm's labour."""

import numpy as np

from gridwright.farm.solver.model.cells import END, FIRST, SOIL_TOLL
from gridwright.farm.solver.model.farm import AGES, OLDEST, Farm
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ZERO, Array, real, unsigned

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
