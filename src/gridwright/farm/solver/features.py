"""The features of a farm, from which `value` predicts the plants that it will still lose.

ceiling    the score that a farm would reach if every cell but its gates grew from now on
ripeness   a cell's age as a share of 99; negative where the crop has yet to arrive
widened    a map in which each cell takes the greatest value near it. Harvests and destroys come
           in rectangles, so scattered old crop or rock costs as much as the land that it spans.
"""

import math

import numpy as np

from gridwright.farm.solver.blueprint import LAYOUT_END, Blueprint, road_is_built
from gridwright.farm.solver.model import (
    CELLS,
    END,
    FARM,
    FIRST,
    GATE,
    OLDEST,
    ROAD,
    ROCK,
    SIDE,
    SOIL,
    STRIDE,
    TURNS,
    WALL,
    Farm,
    play_turn,
)
from gridwright.farm.solver.outlook import AGES, cost_by_age
from gridwright.farm.solver.records import ONE, ZERO, Array, copy_record, int32, real, scratch
from gridwright.jit import entry, inline, kernel

# Where each group of features starts.
CROP, OLD_CROP, DEADLINES, MEANS, GAPS, OBSTACLES, NETWORK, FEATURES = np.cumsum(
    [0, 20, 24, 12, 10, 7, 27, 8]
).tolist()

CELL_Y, CELL_X = (part.astype(np.uint8) for part in np.divmod(np.arange(CELLS) - FIRST, STRIDE))
SEAM_TURNS = 12
PER_AGE = real(1 / OLDEST)


@inline
def put(features: Array, first: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        features[first + index] = values[index]


@kernel
def widen(farm: Farm, cells: Array, times: int) -> None:
    """Widen a map in place by a cell in all eight directions, `times` over."""
    across = scratch(np.uint8, CELLS)
    for cell in range(FIRST):
        across[cell] = across[END + cell] = 0
    for _ in range(times):
        for cell in range(FIRST, END):
            across[cell] = max(cells[cell - 1], cells[cell], cells[cell + 1])
        for cell in range(FIRST, END):
            widest = max(across[cell - STRIDE], across[cell], across[cell + STRIDE])
            cells[cell] = widest * (farm.kind[cell] != WALL)


@inline
def cost_of(farm: Farm, cell: int) -> float:
    return real(int32((farm.distance[cell] - SOIL) * (farm.kind[cell] == SOIL)))


@kernel
def describe_crop(farm: Farm, wait: Array, features: Array) -> None:
    """Moments of ripeness, weighted by cost that saturates sooner or later."""
    for group, reach in enumerate((real(0), real(10), real(40), real(160))):
        total = first = second = fifth = ZERO
        for cell in range(FIRST, END):
            cost, ripeness = (
                cost_of(farm, cell),
                real(int32(farm.age[cell] - int32(wait[cell]))) * PER_AGE,
            )
            weight = (cost + real(0.01)) / (cost + reach + real(0.01))
            weight *= real(int32(farm.kind[cell] == SOIL))
            grown = max(ripeness, ZERO)
            total += weight
            first += weight * ripeness
            second += weight * grown * grown
            fifth += weight * grown * grown * grown * grown * grown
        put(features, 4 * group, (total, first, second, fifth))
    for moment in range(4):
        features[16 + moment] = features[12 + moment] / farm.labour


@kernel
def describe_old_crop(farm: Farm, oldest: Array, features: Array) -> None:
    """How much land, and how many turns of labour, the old crop spans."""
    area2 = area8 = area32 = cost2 = cost8 = cost32 = ZERO
    for cell in range(FIRST, END):
        # The floor keeps high powers from becoming subnormal numbers, which are slow.
        cost, ripeness = cost_of(farm, cell), max(real(int32(oldest[cell])) * PER_AGE, real(0.1))
        power2 = ripeness * ripeness
        power8 = (power2 * power2) * (power2 * power2)
        power32 = (power8 * power8) * (power8 * power8)
        area2, area8, area32 = area2 + power2, area8 + power8, area32 + power32
        cost2, cost8, cost32 = cost2 + cost * power2, cost8 + cost * power8, cost32 + cost * power32
    labour = real(farm.labour)
    put(features, 0, (area2, area8, area32, cost2 / labour, cost8 / labour, cost32 / labour))


@kernel
def describe_deadlines(farm: Farm, features: Array) -> None:
    """The turns of harvest owed by each age, and how late harvesting part of the time would be."""
    costs = scratch(np.float32, AGES)
    cost_by_age(farm, costs)
    owed = squares = late_always = late_mostly = late_often = 0.0
    mark = 0
    for age in range(OLDEST, 0, -1):
        owed += costs[age] / farm.labour
        squares += owed**2
        if age >= 70:
            late_always = max(late_always, owed - (AGES - age))
            late_mostly = max(late_mostly, owed - 0.7 * (AGES - age))
            late_often = max(late_often, owed - 0.4 * (AGES - age))
        if age in (99, 97, 94, 90, 83, 70, 45, 1):
            features[mark] = math.log1p(0.3 * owed)
            mark += 1
    lateness = (
        math.log1p(0.1 * late_always),
        math.log1p(0.1 * late_mostly),
        math.log1p(0.1 * late_often),
    )
    put(features, mark, (*lateness, math.sqrt(squares)))


@inline
def describe_means(farm: Farm, features: Array) -> None:
    money, labour = float(farm.money), float(farm.labour)
    level, growup = math.log(labour / 100), math.sqrt(money)
    put(features, 0, (level, level**2, 1 / labour, money, growup, math.log(money + 200)))
    with_income = math.sqrt(money + 1000)
    put(
        features, 6, (growup / labour, with_income / labour, min(money, 1000.0), min(money, 1400.0))
    )


@kernel
def describe_gaps(farm: Farm, wait: Array, oldest_near: Array, features: Array) -> None:
    """Bare soil, and seams: neighbours that were harvested at clearly different times."""
    waiting = bare = deep = seams = old_seams = corners = int32(0)
    for cell in range(FIRST, END):
        age, is_soil = farm.age[cell], farm.kind[cell] == SOIL
        is_gap = is_soil & (age == 0) & (wait[cell] == 0)
        younger = np.uint8(max(age, np.uint8(SEAM_TURNS)) - SEAM_TURNS)
        across = np.uint8(is_younger(farm, cell - 1, younger) + is_younger(farm, cell + 1, younger))
        down = np.uint8(
            is_younger(farm, cell - STRIDE, younger) + is_younger(farm, cell + STRIDE, younger)
        )
        sides = np.uint8(across + down)
        waiting, bare = int32(waiting + wait[cell]), int32(bare + is_gap)
        deep = int32(deep + (is_gap & (oldest_near[cell] == 0)))
        seams, corners = int32(seams + sides), int32(corners + np.uint8(across * down))
        old_seams = int32(old_seams + np.uint8(sides * np.uint8(max(age, np.uint8(60)) - 60)))
    put(features, 0, (waiting, bare, deep, seams, old_seams, corners))
    features[6] = waiting * math.log(farm.labour / 100)


@inline
def is_younger(farm: Farm, cell: int, age: np.uint8) -> int:
    return int32((farm.kind[cell] == SOIL) & (farm.age[cell] < age))


@kernel
def describe_obstacles(farm: Farm, oldest_near: Array, features: Array) -> None:
    """Rock and road: how much, how dear, how much lies open to a destroy, and what it spans."""
    span = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        span[cell] = (farm.kind[cell] == ROCK) | (farm.kind[cell] == ROAD)
    rocks = roads = rock_price = road_price = cover = open_now = nearly_open = old_roads = ZERO
    for cell in range(FIRST, END):
        rock, road = real(int32(farm.kind[cell] == ROCK)), real(int32(farm.kind[cell] == ROAD))
        distance, age = real(int32(farm.distance[cell])), real(int32(oldest_near[cell]))
        rocks, roads = rocks + rock, roads + road
        rock_price, road_price = rock_price + rock * distance, road_price + road * distance
        cover, old_roads = cover + (rock + road) * age, old_roads + road * age * age
        open_now += (rock + road) * max(real(4) - age, ZERO)
        nearly_open += (rock + road) * max(real(12) - age, ZERO)
    afford = real(farm.money / (farm.money + 4000))
    put(
        features, 0, (rocks, roads, rock_price, road_price, cover, old_roads, open_now, nearly_open)
    )
    put(features, 8, (open_now * afford, nearly_open * afford, real(math.sqrt(rocks + roads))))
    features[11] = math.sqrt(open_now)
    for group, times in enumerate((1, 1, 2)):
        widen(farm, span, times)
        area = cost = crop = old_cost = ZERO
        for cell in range(FIRST, END):
            inside, age = real(int32(span[cell])), real(int32(farm.age[cell]))
            area, cost = (
                area + inside,
                cost + inside * cost_of(farm, cell) * min(age * real(0.125), ONE),
            )
            crop, old_cost = crop + inside * age, old_cost + inside * cost_of(farm, cell) * age
        labour = real(farm.labour)
        put(
            features,
            12 + 5 * group,
            (area, real(math.sqrt(area)), cost / labour, crop, old_cost / labour),
        )


@kernel
def describe_network(farm: Farm, blueprint: Blueprint, features: Array) -> None:
    """How well the gates will serve once the roads are gone, and what the layout still promises."""
    steps = scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        steps[cell] = 2 * SIDE
    for gate in farm.gates[: farm.gate_count]:
        x, y = CELL_X[gate], CELL_Y[gate]
        for cell in range(FIRST, END):
            across = np.uint8(max(x, CELL_X[cell]) - min(x, CELL_X[cell]))
            down = np.uint8(max(y, CELL_Y[cell]) - min(y, CELL_Y[cell]))
            steps[cell] = min(steps[cell], np.uint8(across + down))
    walk = promised = promised_old = ZERO
    for cell in range(FIRST, END):
        walk += real(int32(steps[cell] * (farm.kind[cell] != WALL)))
        cost = min(cost_of(farm, cell), real(int32(blueprint.distance[cell])))
        promised, promised_old = promised + cost, promised_old + cost * real(int32(farm.age[cell]))
    gates_left = roads_left = 0
    if farm.turn < LAYOUT_END:
        for gate in blueprint.gates[: blueprint.gate_count]:
            gates_left += farm.kind[gate] != GATE
        for road in range(blueprint.road_count):
            roads_left += not road_is_built(farm, blueprint, road)
    labour = real(farm.labour)
    put(features, 0, (walk, walk / labour, promised, promised / labour, promised_old / labour))
    put(features, 5, (farm.gate_count, gates_left, roads_left))


@inline
def describe(farm: Farm, blueprint: Blueprint, features: Array) -> int:
    """Fill in the features, and return the ceiling."""
    wait, oldest = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    now, standing = np.uint8(min(farm.turn, OLDEST)), int32(0)
    for cell in range(CELLS):
        ahead = np.uint8(max(blueprint.arrival[cell], now) - now)
        wait[cell], oldest[cell] = ahead if farm.age[cell] == 0 else np.uint8(0), farm.age[cell]
        standing = int32(standing + farm.age[cell])
    describe_crop(farm, wait, features[CROP:])
    describe_deadlines(farm, features[DEADLINES:])
    describe_means(farm, features[MEANS:])
    describe_network(farm, blueprint, features[NETWORK:])
    for group, times in enumerate((0, 1, 1, 2)):
        widen(farm, oldest, times)
        describe_old_crop(farm, oldest, features[OLD_CROP + 6 * group :])
        if group == 1:
            describe_gaps(farm, wait, oldest, features[GAPS:])
            describe_obstacles(farm, oldest, features[OBSTACLES:])
    return farm.score + standing + (TURNS - 1 - farm.turn) * (SIDE**2 - farm.gate_count)


@entry
def describe_children(
    farms: Array,
    blueprints: Array,
    parents: Array,
    moves: Array,
    features: Array,
    ceilings: Array,
    signatures: Array,
) -> None:
    """Describe the farm that each move makes of its parent.

    Twins, which agree in score, money and labour, get one signature: the beam keeps only the best
    of them, so that near copies do not crowd it.
    """
    child = scratch(FARM, 1)[0]
    for index in range(len(moves)):
        copy_record(child, farms[parents[index]])
        play_turn(child, moves[index])
        ceilings[index] = describe(child, blueprints[child.blueprint], features[index])
        signatures[index] = child.score << 40 ^ child.money << 18 ^ child.labour
