"""Maps of bytes. Nearly every feature is the dot product of two, which takes 40 nanoseconds."""

import numpy as np

from gridwright.farm.solver.model.cells import CELLS, END, FIRST, ONES, SOIL_TOLL, STRIDE, ByteMap
from gridwright.farm.solver.model.farm import OLDEST, Farm
from gridwright.farm.solver.planning.blueprint import Blueprint
from gridwright.native.kernels import kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, dtype_of, int16, int64, uint8

MOST = 127  # in any cell of a map
LAND = MOST * ONES


class Maps:
    """What several features of one farm need. Only the cells from FIRST to END are filled in."""

    soil: ByteMap  # 1 or 0
    cost: ByteMap  # up to MOST
    quarter_cost: ByteMap
    wait: ByteMap  # turns until the crop first arrives
    over_10: ByteMap  # plants beyond the first 10
    over_30: ByteMap
    over_65: ByteMap
    oldest: ByteMap  # the greatest age near a cell


MAPS = dtype_of(Maps)


@kernel
def cap(cells: Array, most: int, capped: Array) -> None:
    for cell in range(FIRST, END):
        capped[cell] = min(cells[cell], uint8(most))


@kernel
def keep_excess(cells: Array, floor: int, excess: Array) -> None:
    for cell in range(FIRST, END):
        excess[cell] = max(cells[cell], uint8(floor)) - uint8(floor)


@kernel
def draw_maps(farm: Farm, blueprint: Blueprint, maps: Maps) -> None:
    for cell in range(FIRST, END):
        soil = uint8(farm.toll[cell] == SOIL_TOLL)
        cost = int16(int16(farm.distance[cell] - SOIL_TOLL) * soil)
        maps.soil[cell], maps.cost[cell] = soil, min(cost, int16(MOST))
        maps.quarter_cost[cell] = min(int16(cost >> 2), int16(MOST))
    keep_excess(farm.age, int64(10), maps.over_10)
    keep_excess(farm.age, int64(30), maps.over_30)
    keep_excess(farm.age, int64(65), maps.over_65)
    keep_excess(blueprint.arrival, min(farm.stage, OLDEST), maps.wait)
    for cell in range(CELLS):
        age, wait = farm.age[cell], maps.wait[cell]
        maps.oldest[cell], maps.wait[cell] = age, wait if age == 0 else uint8(0)


@kernel
def widen(cells: Array, steps: int) -> None:
    """Give each cell of a map the greatest value within so many steps, diagonals too.

    Moves take boxes, so scattered old crop or rock costs as much as the land that it spans.
    """
    across = scratch(np.uint8, CELLS)
    for cell in range(FIRST):
        across[cell] = across[END + cell] = 0
    for _ in range(steps):
        for cell in range(FIRST, END):
            across[cell] = max(cells[cell - 1], cells[cell], cells[cell + 1])
        for cell in range(FIRST, END):
            widest = max(across[cell - STRIDE], across[cell], across[cell + STRIDE])
            cells[cell] = widest & LAND[cell]
