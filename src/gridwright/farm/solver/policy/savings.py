"""What a gate or a road saves: the fall in each cell's burden, weighted most for old crop."""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.cells import ROCK_TOLL, SIDE, SOIL_TOLL, Box, cell_at
from gridwright.farm.solver.model.distances import relax
from gridwright.farm.solver.model.farm import AGES, FARM, Farm
from gridwright.farm.solver.model.turn import build
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import ZERO, Array, dtype_of, int32, real

MARGIN = 12  # of weightless cells, so that a window around any cell needs no clipping
WIDE = SIDE + 2 * MARGIN
WIDE_CELLS = WIDE * WIDE
STEP_TOLL = 11  # untuned: an average step over open ground, going round the rocks


class Burdens:
    weight: Annotated[Array, np.float32, WIDE_CELLS]
    burden: Annotated[Array, np.float32, WIDE_CELLS]


BURDENS = dtype_of(Burdens)


@inline
def wide_cell_at(x: int, y: int) -> int:
    return (y + MARGIN) * WIDE + x + MARGIN


@inline
def burden_at(distance: float, reach: float) -> float:
    cost = max(distance - real(SOIL_TOLL), ZERO)
    return cost * reach / (reach + cost)


@inline
def burden_of(farm: Farm, cell: int, reach: float) -> float:
    """A rock counts as the soil that it will become."""
    distance = farm.distance[cell] - (ROCK_TOLL - SOIL_TOLL) * (farm.toll[cell] == ROCK_TOLL)
    return burden_at(real(int32(distance)), reach)


@kernel
def map_burdens(farm: Farm, prices: Prices, load: Array, burdens: Burdens) -> None:
    weights = scratch(np.float32, AGES)
    for age in range(AGES):
        weights[age] = prices.build_weight[age] + prices.build_load * load[age]
    for place in range(WIDE_CELLS):
        burdens.weight[place] = burdens.burden[place] = 0
    for y in range(SIDE):
        for x in range(SIDE):
            burdens.burden[wide_cell_at(x, y)] = burden_of(farm, cell_at(x, y), prices.reach)
        for x in range(SIDE):
            cell = cell_at(x, y)
            weight = weights[farm.age[cell]]
            burdens.weight[wide_cell_at(x, y)] = (
                prices.build_rock if farm.toll[cell] == ROCK_TOLL else weight
            )


@kernel
def exact_saving(farm: Farm, prices: Prices, burdens: Burdens, verb: int, box: Box) -> float:
    """Found by building on a copy of the farm."""
    trial = scratch(FARM, 1)[0]
    copy_record(trial, farm)
    build(trial, verb, box)
    relax(trial.toll, trial.distance)
    saving = ZERO
    for y in range(SIDE):
        for x in range(SIDE):
            fall = burdens.burden[wide_cell_at(x, y)] - burden_of(
                trial, cell_at(x, y), prices.reach
            )
            saving += burdens.weight[wide_cell_at(x, y)] * fall
    return saving
