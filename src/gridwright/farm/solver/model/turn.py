"""One turn: a move, then growth."""

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    ROAD_TOLL,
    ROCK_TOLL,
    SOIL_TOLL,
    STRIDE,
    Box,
    cell_at,
    length_of,
)
from gridwright.farm.solver.model.distances import measure_distances, relax, shorten_walks
from gridwright.farm.solver.model.farm import GATE_PRICE, OLDEST, TURNS, Farm, Farms
from gridwright.farm.solver.model.moves import (
    DESTROY,
    GROWUP,
    HARVEST,
    PAVE,
    PLANT,
    WARPGATE,
    WORK,
    Move,
    Moves,
    box_of,
)
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch


@inline
def harvest_box(farm: Farm, box: Box) -> None:
    labour, plants = farm.labour, 0
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            if farm.age[cell] and farm.distance[cell] - SOIL_TOLL <= labour:
                labour -= farm.distance[cell] - SOIL_TOLL
                plants += farm.age[cell]
                farm.age[cell] = 0
    farm.score += plants
    farm.money += plants


@inline
def destroy_box(farm: Farm, box: Box) -> bool:
    """Returns whether a road went, after which distances may have grown."""
    lost_road = False
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            toll = farm.toll[cell]
            standing = farm.age[cell] > 0 or toll in (ROCK_TOLL, ROAD_TOLL)
            if standing and farm.distance[cell] <= farm.money:
                farm.money -= farm.distance[cell]
                lost_road |= toll == ROAD_TOLL
                farm.toll[cell], farm.age[cell] = SOIL_TOLL, 0
    return lost_road


@inline
def build(farm: Farm, verb: int, box: Box) -> None:
    """Put down a gate or a road, without paying for it or updating other cells' distances."""
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            if verb == WARPGATE:
                farm.toll[cell], farm.distance[cell] = GATE_TOLL, 0
            elif farm.toll[cell] == SOIL_TOLL:
                farm.toll[cell] = ROAD_TOLL
            farm.age[cell] = 0


@inline
def grow(farm: Farm) -> bool:
    """Returns whether any field turned to rock."""
    before = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        before[cell] = farm.age[cell]
    oldest = np.uint8(0)
    for cell in range(FIRST, END):
        near = before[cell - 1] | before[cell + 1] | before[cell - STRIDE] | before[cell + STRIDE]
        grows = (np.uint8(near | before[cell]) != 0) & (farm.toll[cell] == SOIL_TOLL)
        age = np.uint8(before[cell] + grows)
        farm.age[cell], oldest = age, max(oldest, age)
    if oldest <= OLDEST:
        return False
    for cell in range(FIRST, END):
        if farm.age[cell] > OLDEST:
            farm.toll[cell], farm.age[cell] = ROCK_TOLL, 0
    return True


@kernel
def play_turn(farm: Farm, move: Move) -> None:
    verb, box, lost_road = move.verb, box_of(move), False
    if verb == WORK:
        farm.money += 1
    elif verb == PLANT:
        farm.age[cell_at(box.left, box.top)] = 1
    elif verb == GROWUP:
        farm.money -= move.amount**2
        farm.labour += move.amount
    elif verb == HARVEST:
        harvest_box(farm, box)
    elif verb == DESTROY:
        lost_road = destroy_box(farm, box)
    else:
        farm.money -= GATE_PRICE if verb == WARPGATE else length_of(box) ** 2
        build(farm, verb, box)
        if verb == WARPGATE:
            shorten_walks(farm, cell_at(box.left, box.top))
            farm.gate_count += 1
            farm.road_turn = -TURNS  # a new gate makes the last look at the roads worthless
    if grow(farm) or lost_road:
        measure_distances(farm)
    elif verb in (DESTROY, PAVE, WARPGATE):
        relax(farm.toll, farm.distance)
    farm.turn += 1
    farm.stage += 1


@entry
def play_turns(farms: Farms, moves: Moves) -> None:
    """Play one move on each farm.

    A growup, road or gate must be affordable, a gate must stand on soil or road, and a planting
    on bare soil: the solver makes no other.
    """
    for index in range(len(farms)):
        play_turn(farms[index], moves[index])
