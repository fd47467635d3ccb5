"""One turn: a move, then growth."""

import math

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    ROAD_TOLL,
    ROCK_TOLL,
    SOIL_TOLL,
    STEPS,
    STRIDE,
    Box,
    cell_at,
    length_of,
)
from gridwright.farm.solver.model.distances import relax, repair_distances, shorten_walks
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
from gridwright.native.records import dtype_of, int64, uint8, unsigned

AMPLE = 1 << 40


class Margins:
    """A move would do just the same with `spare` less, or with anything under `short` more."""

    money_spare: int
    money_short: int
    labour_spare: int
    labour_short: int
    disputed: int  # whether it touched a corner in which the contest's visualizer differs


MARGINS = dtype_of(Margins)


@inline
def can_pay(farm: Farm, price: int, margins: Margins) -> bool:
    if price > farm.money:
        margins.money_short = min(margins.money_short, price - farm.money)
    return price <= farm.money


@inline
def harvest_box(farm: Farm, box: Box, margins: Margins) -> None:
    labour, short, plants = farm.labour, AMPLE, 0
    for y in range(box.top, box.bottom + 1):
        for x in range(box.left, box.right + 1):
            cell = unsigned(cell_at(x, y))
            age, cost = farm.age[cell], farm.distance[cell] - SOIL_TOLL
            if age and cost > labour:
                short = min(short, cost - labour)
            else:
                labour, plants, farm.age[cell] = labour - cost * (age > 0), plants + age, 0
    farm.score += plants
    farm.money += plants
    margins.labour_spare, margins.labour_short = labour, short


@inline
def destroy_box(farm: Farm, box: Box, margins: Margins) -> None:
    for y in range(box.top, box.bottom + 1):
        for x in range(box.left, box.right + 1):
            cell = unsigned(cell_at(x, y))
            standing = farm.age[cell] > 0 or farm.toll[cell] in (ROCK_TOLL, ROAD_TOLL)
            if standing and can_pay(farm, int64(farm.distance[cell]), margins):
                farm.money -= farm.distance[cell]
                farm.toll[cell], farm.age[cell] = SOIL_TOLL, 0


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
def is_disputed(farm: Farm, verb: int, box: Box) -> bool:
    """Whether a road or gate would bury a field of 99, or a gate a bare cell's only field."""
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            if farm.age[cell] == OLDEST:
                return True
    gate = cell_at(box.left, box.top)
    if verb == WARPGATE and farm.age[gate]:
        for step in STEPS:
            near, fields = gate + step, 0
            for onward in STEPS:
                fields += farm.age[near + onward] > 0
            if farm.toll[near] == SOIL_TOLL and farm.age[near] == 0 and fields == 1:
                return True
    return False


@inline
def act(farm: Farm, move: Move, margins: Margins) -> None:
    verb, box, money = move.verb, box_of(move), farm.money
    corner = cell_at(box.left, box.top)
    margins.money_short = margins.labour_spare = margins.labour_short = AMPLE
    margins.disputed = False
    if verb == WORK:
        farm.money += 1
    elif verb == PLANT:
        farm.age[corner] += farm.toll[corner] == SOIL_TOLL
        if farm.age[corner] > OLDEST:
            farm.toll[corner], farm.age[corner] = ROCK_TOLL, 0
    elif verb == GROWUP:
        amount = min(move.amount, int(math.sqrt(money + 0.5)))
        if amount < move.amount:
            margins.money_short = (amount + 1) * (amount + 1) - money
        farm.money -= amount * amount
        farm.labour += amount
    elif verb == HARVEST:
        harvest_box(farm, box, margins)
    elif verb == DESTROY:
        destroy_box(farm, box, margins)
    elif verb == PAVE or farm.toll[corner] in (SOIL_TOLL, ROAD_TOLL):
        price = length_of(box) * length_of(box) if verb == PAVE else GATE_PRICE
        if can_pay(farm, price, margins):
            farm.money -= price
            margins.disputed = is_disputed(farm, verb, box)
            build(farm, verb, box)
            if verb == WARPGATE:
                shorten_walks(farm, corner)
                farm.gate_count += 1
                farm.road_turn = -TURNS  # a new gate makes the last look at the roads worthless
    margins.money_spare = min(money, farm.money)


@kernel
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
def advance(farm: Farm, move: Move, margins: Margins) -> bool:
    """Play a turn, but leave the distances. Returns whether any toll may have changed."""
    act(farm, move, margins)
    farm.turn += 1
    farm.stage += 1
    return grow(farm) or move.verb in (PLANT, DESTROY, PAVE, WARPGATE)


@kernel
def play_turn(farm: Farm, move: Move) -> None:
    old_tolls = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        old_tolls[cell] = farm.toll[cell]
    if advance(farm, move, scratch(MARGINS, 1)[0]):
        dearer = uint8(0)
        for cell in range(FIRST, END):
            dearer |= uint8(farm.toll[cell] > old_tolls[cell])
        if not dearer and move.verb in (PAVE, WARPGATE):  # these lower many distances at once
            relax(farm.toll, farm.distance)
        else:
            repair_distances(farm, old_tolls)


@entry
def play_turns(farms: Farms, moves: Moves) -> None:
    """Play one move on each farm."""
    for index in range(len(farms)):
        play_turn(farms[index], moves[index])
