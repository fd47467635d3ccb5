"""Each cell's distance from the nearest gate."""

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELL_X,
    CELL_Y,
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    SIDE,
    STRIDE,
    WALL_TOLL,
)
from gridwright.farm.solver.model.farm import Farm, Farms
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, uint8

FAR = 20_000


@inline
def relax_once(toll: Array, before: Array, after: Array) -> bool:
    changed = np.int16(0)
    for cell in range(FIRST, END):
        across = min(before[cell - 1], before[cell + 1])
        down = min(before[cell - STRIDE], before[cell + STRIDE])
        entered = np.int16(min(across, down) + toll[cell])
        old, barred = before[cell], np.int16(FAR * (toll[cell] == WALL_TOLL))
        after[cell] = new = min(old, max(entered, barred))
        changed = np.int16(changed | (new ^ old))
    return bool(changed)


@kernel
def relax(toll: Array, distance: Array) -> None:
    """Lower overestimated distances to the true ones.

    Sweeping the whole board until nothing changes beats a priority queue, as it runs 16 cells wide.
    """
    even, odd = scratch(np.int16, CELLS), scratch(np.int16, CELLS)
    for cell in range(CELLS):
        even[cell] = odd[cell] = distance[cell]
    while relax_once(toll, even, odd) and relax_once(toll, odd, even):
        pass
    for cell in range(FIRST, END):
        distance[cell] = odd[cell]


@kernel
def measure_distances(farm: Farm) -> None:
    for cell in range(CELLS):
        farm.distance[cell] = 0 if farm.toll[cell] == GATE_TOLL else FAR
    relax(farm.toll, farm.distance)


@kernel
def shorten_walks(farm: Farm, gate: int) -> None:
    x, y = CELL_X[gate], CELL_Y[gate]
    for cell in range(FIRST, END):
        across = uint8(max(x, CELL_X[cell]) - min(x, CELL_X[cell]))
        down = uint8(max(y, CELL_Y[cell]) - min(y, CELL_Y[cell]))
        farm.walk[cell] = min(farm.walk[cell], uint8(across + down))


@entry
def update_distances(farms: Farms) -> None:
    """Derive all that follows from the tolls."""
    for farm in farms:
        measure_distances(farm)
        farm.gate_count = 0
        for cell in range(FIRST, END):
            farm.walk[cell] = 2 * SIDE
        for cell in range(FIRST, END):
            if farm.toll[cell] == GATE_TOLL:
                farm.gate_count += 1
                shorten_walks(farm, cell)
