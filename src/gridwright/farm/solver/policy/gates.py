"""Gates: a rough saving ranks the sites, and the best few are measured exactly.

The sites are the network's, or else a lattice that shifts every turn.
"""

import numpy as np

from gridwright.farm.solver.model.cells import (
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    STEPS,
    STRIDE,
    Box,
    cell_at,
    place_of,
)
from gridwright.farm.solver.model.farm import GATE_PRICE, OLDEST, TURNS, Farm
from gridwright.farm.solver.model.moves import MOVE, WARPGATE, box_of
from gridwright.farm.solver.planning.blueprint import NETWORK_END, Blueprint
from gridwright.farm.solver.policy.menu import clear_menu, offer
from gridwright.farm.solver.policy.money import worth_of_spending
from gridwright.farm.solver.policy.prices import Prices
from gridwright.farm.solver.policy.savings import (
    MARGIN,
    STEP_TOLL,
    Burdens,
    burden_at,
    exact_saving,
    wide_cell_at,
)
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, int64, real, unsigned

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
    farm: Farm, burdens: Burdens, cone: Array, cell: int, factor: float, shortlist: Array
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
    offer(shortlist, int64(WARPGATE), Box(x, y, x, y), real(saving * factor))


@inline
def shortlist_gates(
    farm: Farm, prices: Prices, blueprint: Blueprint, burdens: Burdens, shortlist: Array
) -> bool:
    """The network's gates if any can be built, or else a lattice of sites. True for the first."""
    cone = scratch(np.float32, WINDOW_CELLS)  # the burdens around a gate on open ground
    for row in range(WINDOW):
        for column in range(WINDOW):
            steps = abs(row - MARGIN) + abs(column - MARGIN + 1)
            cone[row * WINDOW + column] = burden_at(real(STEP_TOLL * steps), prices.reach)
    if farm.stage < NETWORK_END:
        for cell in blueprint.gates[: blueprint.gate_count]:
            shortlist_gate(farm, burdens, cone, int64(cell), ONE, shortlist)
        if shortlist[0].verb == WARPGATE:
            return True
    for y in range(1, SIDE - 1):
        for x in range(1 + (2 * y + farm.turn) % LATTICE, SIDE - 1, LATTICE):
            factor = real(room_for_roads(farm, prices, cell_at(x, y)))
            shortlist_gate(farm, burdens, cone, cell_at(x, y), factor, shortlist)
    return False


@kernel
def offer_gates(
    farm: Farm, prices: Prices, blueprint: Blueprint, burdens: Burdens, menu: Array
) -> float:
    """Offer the gates, if there is money for one; return the worth of the best in any case."""
    shortlist = scratch(MOVE, GATE_SHORTLIST)
    clear_menu(shortlist)
    planned = shortlist_gates(farm, prices, blueprint, burdens, shortlist)
    payment = worth_of_spending(farm, prices, min(farm.money, GATE_PRICE))
    best = -np.inf
    for gate in shortlist:
        if gate.verb != WARPGATE:
            break
        cell = cell_at(gate.left, gate.top)
        saving = exact_saving(farm, prices, burdens, gate.verb, box_of(gate))
        factor = prices.planned_gate if planned else room_for_roads(farm, prices, cell)
        worth = prices.gate_saving * saving * factor + payment
        worth -= prices.plant * (TURNS - farm.turn + farm.age[cell])
        best = max(best, worth)
        if farm.money >= GATE_PRICE:
            offer(menu, gate.verb, box_of(gate), real(worth))
    return best
