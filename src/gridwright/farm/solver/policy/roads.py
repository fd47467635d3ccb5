"""Roads: the network's, and the best stretch of each line. The best few are measured exactly.

Stretches are found on a rough saving, for all 50 lines of one direction side by side in a vector.

line    a column, or a row when the board is transposed
place   `along * LINES + line`: a cell, counted along its line
"""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.state import (
    MOVE,
    OLDEST,
    PAVE,
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    Box,
    Farm,
    box_of,
    cell_at,
    cells_of,
    length_of,
)
from gridwright.farm.solver.planning.blueprint import (
    NETWORK_END,
    Blueprint,
    planned_road,
    road_is_built,
)
from gridwright.farm.solver.policy.boxes import IMPOSSIBLE, PLACE_MASK, pack_place, packed_worth
from gridwright.farm.solver.policy.gates import (
    NEAREST_SITE,
    STEP_TOLL,
    Burdens,
    burden_at,
    exact_saving,
    wide_cell_at,
)
from gridwright.farm.solver.policy.shortlist import clear_shortlist, offer
from gridwright.farm.solver.prices import Prices, worth_of_coin, worth_of_spending
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, dtype_of, int32, int64, real, unsigned

# Untuned.
ROAD_SHORTLIST = 4
LONGEST_ROAD = 32
VERGE = 6  # lines on each side of a road that the rough saving counts
ROCK_DETOUR = 30  # the toll of going round a rock that lies in a road
CONNECTION_SLACK = 20
FARTHEST_ROAD = 100  # from a gate

LINES = SIDE + VERGE
PLACES = SIDE * LINES
PADDED_PLACES = PLACES + LINES
DISPUTED = real(1000)  # keeps roads off a field of 99

ByPlace = Annotated[Array, np.float32, PADDED_PLACES]


class Lines:
    weight: ByPlace  # these two are shifted by VERGE places, so that every verge is inside
    burden: ByPlace
    distance: ByPlace
    paving_loss: ByPlace
    toll: ByPlace  # to go on along the line, once it is paved
    from_behind: ByPlace  # the distance once paved, if reached from behind or from the side
    from_ahead: ByPlace


LINES_DTYPE = dtype_of(Lines)


@inline
def paving_loss(farm: Farm, prices: Prices, cell: int) -> float:
    """The crop that a road buries here, and the crop that it keeps from growing."""
    age = farm.age[cell]
    crop = (prices.plant + worth_of_coin(farm, prices) * prices.crop_money) * real(age)
    loss = prices.plant * prices.road_life + crop + (DISPUTED if age == OLDEST else ZERO)
    return loss if farm.toll[cell] == SOIL_TOLL else ZERO


@inline
def fill_lines(
    farm: Farm, prices: Prices, burdens: Burdens, transposed: bool, lines: Lines
) -> None:
    for place in range(PADDED_PLACES):
        lines.weight[place] = lines.burden[place] = lines.distance[place] = 0
        lines.paving_loss[place] = DISPUTED
        lines.toll[place] = lines.from_behind[place] = lines.from_ahead[place] = FARTHEST_ROAD
    for y in range(SIDE):
        for x in range(SIDE):
            place, cell = unsigned(x * LINES + y if transposed else y * LINES + x), cell_at(x, y)
            toll, distance = farm.toll[cell], farm.distance[cell]
            lines.weight[place + unsigned(VERGE)] = burdens.weight[wide_cell_at(x, y)]
            lines.burden[place + unsigned(VERGE)] = burdens.burden[wide_cell_at(x, y)]
            lines.distance[place] = distance
            lines.paving_loss[place] = paving_loss(farm, prices, cell)
            lines.toll[place] = ROCK_DETOUR if toll == ROCK_TOLL else ROAD_TOLL
            lines.from_behind[place] = lines.from_ahead[place] = distance - (
                SOIL_TOLL - ROAD_TOLL
            ) * (toll == SOIL_TOLL)
    for place in range(LINES, PLACES):
        onward = lines.from_behind[place - LINES] + lines.toll[place]
        lines.from_behind[place] = min(lines.from_behind[place], onward)
    for along in range(SIDE - 2, -1, -1):
        for line in range(LINES):
            place = unsigned(along * LINES + line)
            onward = lines.from_ahead[place + unsigned(LINES)] + lines.toll[place]
            lines.from_ahead[place] = min(lines.from_ahead[place], onward)


@inline
def add_up_gains(prices: Prices, lines: Lines, sums: Array) -> None:
    """`sums[place]` becomes the worth of paving every earlier cell of the place's line."""
    savings, reach = scratch(np.float32, PLACES), prices.reach
    for place in range(PLACES):
        paved, saving = min(lines.from_behind[place], lines.from_ahead[place]), ZERO
        for side in range(2 * VERGE + 1):
            walk = real(STEP_TOLL * abs(side - VERGE))
            fall = lines.burden[place + side] - burden_at(paved + walk, reach)
            saving += lines.weight[place + side] * max(ZERO, fall)
        savings[place] = saving
    for line in range(LINES):
        sums[line] = 0
    for place in range(PLACES):
        paved = min(lines.from_behind[place], lines.from_ahead[place])
        helps = paved < min(real(FARTHEST_ROAD), lines.distance[place] - real(ROAD_TOLL))
        gain = prices.road_saving * savings[place] if helps else ZERO
        sums[place + LINES] = sums[place] + gain - lines.paving_loss[place]


@kernel
def shortlist_roads(
    farm: Farm, prices: Prices, burdens: Burdens, transposed: bool, rough_best: Array
) -> None:
    lines, sums = scratch(LINES_DTYPE, 1)[0], scratch(np.float32, PADDED_PLACES)
    fill_lines(farm, prices, burdens, transposed, lines)
    add_up_gains(prices, lines, sums)

    # A stretch may end only where the distance comes from inside it.
    starts, ends = scratch(np.float32, PLACES), scratch(np.float32, PLACES)
    best = scratch(np.int32, PLACES)
    for place in range(PLACES):
        behind, ahead = lines.from_behind[place], lines.from_ahead[place]
        starts[place] = -sums[place] if ahead <= behind else IMPOSSIBLE
        ends[place] = sums[place + LINES] if behind <= ahead else IMPOSSIBLE
        best[place] = 0
    for length in range(1, min(LONGEST_ROAD, int(np.sqrt(farm.money + 0.5))) + 1):
        payment, to_end = worth_of_spending(farm, prices, length**2), (length - 1) * LINES
        for place in range(PLACES - to_end):
            worth = starts[place] + ends[unsigned(place + to_end)] + payment
            best[place] = max(best[place], pack_place(worth, length))

    for line in range(SIDE):
        packed, first = int32(0), 0
        for along in range(SIDE):
            if best[along * LINES + line] > packed:
                packed, first = best[along * LINES + line], along
        last = first + (packed & PLACE_MASK) - 1
        box = Box(first, line, last, line) if transposed else Box(line, first, line, last)
        offer(rough_best, int64(PAVE), box, packed_worth(packed))


@kernel
def offer_road(
    farm: Farm, prices: Prices, burdens: Burdens, road: Box, factor: float, shortlist: Array
) -> float:
    """Measure a road exactly, offer it, and return its worth."""
    if length_of(road) ** 2 > farm.money:
        return IMPOSSIBLE
    worth = worth_of_spending(farm, prices, length_of(road) ** 2)
    for cell in cells_of(road):
        if farm.age[cell] == OLDEST:
            return IMPOSSIBLE
        worth -= paving_loss(farm, prices, cell)
    worth += factor * prices.road_saving * exact_saving(farm, prices, burdens, int64(PAVE), road)
    offer(shortlist, int64(PAVE), road, worth)
    return worth


@inline
def is_connected(farm: Farm, blueprint: Blueprint, road: Box) -> bool:
    """Whether some cell of a planned road is already about as near as the network will make it."""
    for cell in cells_of(road):
        if farm.distance[cell] <= blueprint.distance[cell] + CONNECTION_SLACK:
            return True
    return False


@kernel
def offer_roads(
    farm: Farm, prices: Prices, blueprint: Blueprint, burdens: Burdens, shortlist: Array
) -> float:
    """Offer the roads that can be paid for, and return the worth of the best."""
    best, gates_left = IMPOSSIBLE, 0
    if farm.stage < NETWORK_END:
        for index in range(blueprint.road_count):
            road = planned_road(blueprint, index)
            if not road_is_built(farm, blueprint, index) and is_connected(farm, blueprint, road):
                best = max(
                    best, offer_road(farm, prices, burdens, road, prices.planned_road, shortlist)
                )
        for cell in blueprint.gates[: blueprint.gate_count]:
            gates_left += farm.distance[cell] >= NEAREST_SITE
    if gates_left > 1:  # other roads would only get in the network's way
        return best
    rough_best = scratch(MOVE, ROAD_SHORTLIST)
    clear_shortlist(rough_best)
    for transposed in (False, True):
        shortlist_roads(farm, prices, burdens, transposed, rough_best)
    for move in rough_best:
        if move.verb == PAVE:
            best = max(best, offer_road(farm, prices, burdens, box_of(move), ONE, shortlist))
    return best
