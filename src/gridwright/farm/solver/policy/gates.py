"""What building saves, and the best gates: a rough saving ranks sites, and a few are measured.

The sites are the network's, or else a lattice that shifts every turn.

burden  a cell's cost, saturating at a price called reach: with a reach of 20, 20 gives 10
saving  the fall in all burdens that a gate or a road would bring, weighted most for old crop
"""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.distances import relax
from gridwright.farm.solver.model.state import (
    AGES,
    FARM,
    GATE_PRICE,
    MOVE,
    OLDEST,
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    STEPS,
    STRIDE,
    TURNS,
    WARPGATE,
    Box,
    Farm,
    box_of,
    cell_at,
    place_of,
)
from gridwright.farm.solver.model.turn import build
from gridwright.farm.solver.planning.blueprint import NETWORK_END, Blueprint
from gridwright.farm.solver.policy.shortlist import clear_shortlist, offer
from gridwright.farm.solver.prices import Prices, worth_of_spending
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import ONE, ZERO, Array, dtype_of, int32, int64, real, unsigned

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


# Untuned.
GATE_SHORTLIST = 4
LATTICE = 5  # one site in this many is tried each turn
NEAREST_SITE = 25  # a gate at a smaller distance saves too little
LONGEST_RUN, USUAL_RUNS = 12, 18
BESIDE_ROCK = 0.9  # what each rock beside a gate leaves of its rough saving

WINDOW = 2 * MARGIN
WINDOW_CELLS = WINDOW * WINDOW


@inline
def gate_is_undisputed(farm: Farm, cell: int) -> bool:
    """Whether a gate can stand here, and means the same under both readings of the rules."""
    if farm.toll[cell] not in (SOIL_TOLL, ROAD_TOLL) or farm.age[cell] == OLDEST:
        return False
    seeds_a_neighbour = False
    for step in STEPS:
        seeds_a_neighbour |= farm.toll[cell + step] == SOIL_TOLL and farm.age[cell + step] == 0
    return not (farm.age[cell] and seeds_a_neighbour)


@inline
def open_run(farm: Farm, cell: int, step: int) -> int:
    run = 0
    while run < LONGEST_RUN and farm.toll[cell + step * (run + 1)] == SOIL_TOLL:
        run += 1
    return run


@kernel
def room_for_roads(farm: Farm, prices: Prices, cell: int) -> float:
    """A factor near 1: a gate on long rock-free lines will feed good roads."""
    across = open_run(farm, cell, 1) + open_run(farm, cell, -1)
    down = open_run(farm, cell, STRIDE) + open_run(farm, cell, -STRIDE)
    runs = max(across, down) + prices.gate_cross * min(across, down)
    return 1 + prices.gate_run * (runs - USUAL_RUNS)


@kernel
def shortlist_gate(
    farm: Farm, burdens: Burdens, cone: Array, cell: int, factor: float, rough_best: Array
) -> None:
    if farm.distance[cell] < NEAREST_SITE or not gate_is_undisputed(farm, cell):
        return
    x, y = place_of(cell)
    saving = ZERO
    for row in range(2, WINDOW, 2):
        for column in range(WINDOW):
            place = unsigned(wide_cell_at(x + column - MARGIN + 1, y + row - MARGIN))
            fall = max(ZERO, burdens.burden[place] - cone[row * WINDOW + column])
            saving += burdens.weight[place] * fall
    for step in STEPS:
        saving *= real(BESIDE_ROCK if farm.toll[cell + step] == ROCK_TOLL else 1)
    offer(rough_best, int64(WARPGATE), Box(x, y, x, y), real(saving * factor))


@inline
def shortlist_gates(
    farm: Farm, prices: Prices, blueprint: Blueprint, burdens: Burdens, rough_best: Array
) -> bool:
    """The network's gates if any can be built, or else a lattice of sites. True for the first."""
    cone = scratch(np.float32, WINDOW_CELLS)  # the burdens around a gate on open ground
    for row in range(WINDOW):
        for column in range(WINDOW):
            steps = abs(row - MARGIN) + abs(column - MARGIN + 1)
            cone[row * WINDOW + column] = burden_at(real(STEP_TOLL * steps), prices.reach)
    if farm.stage < NETWORK_END:
        for cell in blueprint.gates[: blueprint.gate_count]:
            shortlist_gate(farm, burdens, cone, int64(cell), ONE, rough_best)
        if rough_best[0].verb == WARPGATE:
            return True
    for y in range(1, SIDE - 1):
        for x in range(1 + (2 * y + farm.turn) % LATTICE, SIDE - 1, LATTICE):
            factor = real(room_for_roads(farm, prices, cell_at(x, y)))
            shortlist_gate(farm, burdens, cone, cell_at(x, y), factor, rough_best)
    return False


@kernel
def offer_gates(
    farm: Farm, prices: Prices, blueprint: Blueprint, burdens: Burdens, shortlist: Array
) -> float:
    """Offer the gates, if there is money for one; return the worth of the best in any case."""
    rough_best = scratch(MOVE, GATE_SHORTLIST)
    clear_shortlist(rough_best)
    planned = shortlist_gates(farm, prices, blueprint, burdens, rough_best)
    payment = worth_of_spending(farm, prices, min(farm.money, GATE_PRICE))
    best = -np.inf
    for gate in rough_best:
        if gate.verb != WARPGATE:
            break
        cell = cell_at(gate.left, gate.top)
        saving = exact_saving(farm, prices, burdens, gate.verb, box_of(gate))
        factor = prices.planned_gate if planned else room_for_roads(farm, prices, cell)
        worth = prices.gate_saving * saving * factor + payment
        worth -= prices.plant * (TURNS - farm.turn + farm.age[cell])
        best = max(best, worth)
        if farm.money >= GATE_PRICE:
            offer(shortlist, gate.verb, box_of(gate), real(worth))
    return best
