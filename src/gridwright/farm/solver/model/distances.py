"""Each cell's distance from the nearest gate."""

import numpy as np

from gridwright.farm.solver.model.state import (
    CELL_X,
    CELL_Y,
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    SIDE,
    SPAN,
    STEPS,
    STRIDE,
    WALL_TOLL,
    Farm,
    Farms,
    list_differences,
)
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, int64, uint8, unsigned

FAR, REMOTE = 20_000, 255  # stand for no way at all, in 16 bits and in 8
QUEUE_SIZE = 4096  # a power of two that holds every cell
MOST_REPAIRS = 40  # untuned: changed tolls, past which it is quicker to start again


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


@inline
def relax_bytes_once(toll: Array, before: Array, after: Array) -> bool:
    changed = np.uint8(0)
    for cell in range(FIRST, END):
        across = min(before[cell - 1], before[cell + 1])
        near = min(across, min(before[cell - STRIDE], before[cell + STRIDE]))
        entered = np.uint8(min(near, np.uint8(~toll[cell])) + toll[cell])  # a saturating sum
        old = before[cell]
        after[cell] = new = min(old, entered)
        changed = np.uint8(changed | (new ^ old))
    return bool(changed)


@kernel
def relax_bytes(toll: Array, distance: Array) -> None:
    """As `relax`, and twice as fast, for distances that stop at REMOTE. A wall has that toll."""
    even, odd = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        even[cell] = odd[cell] = distance[cell]
    while relax_bytes_once(toll, even, odd) and relax_bytes_once(toll, odd, even):
        pass
    for cell in range(FIRST, END):
        distance[cell] = odd[cell]


@kernel
def measure_distances(farm: Farm) -> None:
    for cell in range(CELLS):
        farm.distance[cell] = 0 if farm.toll[cell] == GATE_TOLL else FAR
    relax(farm.toll, farm.distance)


@inline
def toll_paid(toll: int) -> int:
    return 0 if toll == GATE_TOLL else toll


@inline
def best_way_in(farm: Farm, cell: int) -> int:
    distance = farm.distance
    across = min(distance[unsigned(cell - 1)], distance[unsigned(cell + 1)])
    near = min(across, distance[unsigned(cell - STRIDE)], distance[unsigned(cell + STRIDE)])
    return 0 if farm.toll[cell] == GATE_TOLL else near + farm.toll[cell]


@kernel
def repair_distances(farm: Farm, old_tolls: Array) -> int:
    """Correct distances that were true for other tolls. Returns about how many cells that took."""
    changed, queue = scratch(np.int16, CELLS), scratch(np.int16, QUEUE_SIZE)
    changes = list_differences(farm.toll, old_tolls, changed)
    if changes > MOST_REPAIRS:
        measure_distances(farm)
        return SPAN // 4
    queued = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        queued[cell] = 0

    # Forget each cell that became dearer, and each that has no other way in than a forgotten one.
    head = tail = 0
    for cell in changed[:changes]:
        if toll_paid(farm.toll[cell]) > toll_paid(old_tolls[cell]):
            farm.distance[cell], queued[cell], queue[tail], tail = FAR, 1, cell, tail + 1
    while head < tail:
        for step in STEPS:
            cell = queue[head] + step
            if farm.distance[cell] < min(FAR, best_way_in(farm, cell)):
                farm.distance[cell], queued[cell], queue[tail], tail = FAR, 1, cell, tail + 1
        head += 1
    for cell in changed[:changes]:
        if not queued[cell]:
            queued[cell], queue[tail], tail = 1, cell, tail + 1

    for cell in queue[:tail]:
        farm.distance[cell] = min(farm.distance[cell], best_way_in(farm, int64(cell)))
    head = 0
    while head < tail:
        source, head = queue[head & QUEUE_SIZE - 1], head + 1
        queued[source] = 0
        for step in STEPS:
            near = unsigned(source + step)
            entered = farm.distance[source] + farm.toll[near]
            if entered < farm.distance[near] and farm.toll[near] != WALL_TOLL:
                farm.distance[near] = entered
                if not queued[near]:
                    queued[near], queue[tail & QUEUE_SIZE - 1], tail = 1, near, tail + 1
    return tail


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
