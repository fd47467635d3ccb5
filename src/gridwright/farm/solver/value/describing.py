"""Describing a farm by its features.

The scales and bounds in these sums are untuned; the fit decides how much each sum counts.
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    STRIDE,
    WALL_TOLL,
)
from gridwright.farm.solver.model.farm import AGES, FARM, OLDEST, TURNS, Farm, Farms
from gridwright.farm.solver.model.moves import Moves
from gridwright.farm.solver.model.turn import play_turn
from gridwright.farm.solver.planning.blueprint import (
    NETWORK_END,
    Blueprint,
    Blueprints,
    road_is_built,
)
from gridwright.farm.solver.policy.load import cost_by_age
from gridwright.farm.solver.value.features import (
    DEADLINE_AGES,
    FEATURES_DTYPE,
    Access,
    Crop,
    Deadlines,
    Features,
    Means,
    Moments,
    Obstacles,
    OldCrop,
    Patches,
    Surround,
)
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import ONE, ZERO, Array, Integers, int32, int64, real

CELL_Y, CELL_X = (part.astype(np.uint8) for part in np.divmod(np.arange(CELLS) - FIRST, STRIDE))
SEAM_TURNS = 12
PER_AGE = real(1 / OLDEST)


@kernel
def widen(farm: Farm, cells: Array, times: int) -> None:
    """Give each cell of a map the greatest value within `times` steps, diagonals too.

    Moves take boxes, so scattered old crop or rock costs as much as the land that it spans.
    """
    across = scratch(np.uint8, CELLS)
    for cell in range(FIRST):
        across[cell] = across[END + cell] = 0
    for _ in range(times):
        for cell in range(FIRST, END):
            across[cell] = max(cells[cell - 1], cells[cell], cells[cell + 1])
        for cell in range(FIRST, END):
            widest = max(across[cell - STRIDE], across[cell], across[cell + STRIDE])
            cells[cell] = widest * (farm.toll[cell] != WALL_TOLL)


@inline
def cost_of(farm: Farm, cell: int) -> float:
    return real(int32((farm.distance[cell] - SOIL_TOLL) * (farm.toll[cell] == SOIL_TOLL)))


@kernel
def sum_moments(farm: Farm, wait: Array, reach: float, moments: Moments) -> None:
    total = first = second = fifth = ZERO
    for cell in range(FIRST, END):
        cost = cost_of(farm, cell)
        ripeness = real(int32(farm.age[cell] - int32(wait[cell]))) * PER_AGE
        weight = (cost + real(0.01)) / (cost + reach + real(0.01))
        weight *= real(int32(farm.toll[cell] == SOIL_TOLL))
        grown = max(ripeness, ZERO)
        total += weight
        first += weight * ripeness
        second += weight * grown * grown
        fifth += weight * grown * grown * grown * grown * grown
    moments.total, moments.first, moments.second, moments.fifth = total, first, second, fifth


@inline
def describe_crop(farm: Farm, wait: Array, crop: Crop) -> None:
    sum_moments(farm, wait, real(0), crop.reach_0)
    sum_moments(farm, wait, real(10), crop.reach_10)
    sum_moments(farm, wait, real(40), crop.reach_40)
    sum_moments(farm, wait, real(160), crop.reach_160)
    whole, share = crop.reach_160, crop.reach_160_per_labour
    share.total, share.first = whole.total / farm.labour, whole.first / farm.labour
    share.second, share.fifth = whole.second / farm.labour, whole.fifth / farm.labour


@kernel
def describe_old_crop(farm: Farm, oldest: Array, old: OldCrop) -> None:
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
    old.area_2, old.area_8, old.area_32 = area2, area8, area32
    old.turns_2, old.turns_8, old.turns_32 = cost2 / labour, cost8 / labour, cost32 / labour


@kernel
def describe_deadlines(farm: Farm, deadlines: Deadlines) -> None:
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
        if age in DEADLINE_AGES:
            deadlines.owed[mark] = math.log1p(0.3 * owed)
            mark += 1
    deadlines.late_always = math.log1p(0.1 * late_always)
    deadlines.late_mostly = math.log1p(0.1 * late_mostly)
    deadlines.late_often = math.log1p(0.1 * late_often)
    deadlines.owed_norm = math.sqrt(squares)


@inline
def describe_means(farm: Farm, means: Means) -> None:
    money, labour = float(farm.money), float(farm.labour)
    level, growup = math.log(labour / 100), math.sqrt(money)
    means.log_labour, means.log_labour_squared, means.inverse_labour = level, level**2, 1 / labour
    means.money, means.growup, means.log_money = money, growup, math.log(money + 200)
    means.growup_share, means.next_growup_share = growup / labour, math.sqrt(money + 1000) / labour
    means.money_to_gate, means.money_to_gate_and_road = min(money, 1000.0), min(money, 1400.0)


@kernel
def describe_patches(farm: Farm, wait: Array, oldest_near: Array, patches: Patches) -> None:
    waiting = bare = deep = seams = old_seams = corners = int32(0)
    for cell in range(FIRST, END):
        age, is_soil = farm.age[cell], farm.toll[cell] == SOIL_TOLL
        is_bare = is_soil & (age == 0) & (wait[cell] == 0)
        younger = np.uint8(max(age, np.uint8(SEAM_TURNS)) - SEAM_TURNS)
        across = np.uint8(is_younger(farm, cell - 1, younger) + is_younger(farm, cell + 1, younger))
        down = np.uint8(
            is_younger(farm, cell - STRIDE, younger) + is_younger(farm, cell + STRIDE, younger)
        )
        sides = np.uint8(across + down)
        waiting, bare = int32(waiting + wait[cell]), int32(bare + is_bare)
        deep = int32(deep + (is_bare & (oldest_near[cell] == 0)))
        seams, corners = int32(seams + sides), int32(corners + np.uint8(across * down))
        old_seams = int32(old_seams + np.uint8(sides * np.uint8(max(age, np.uint8(60)) - 60)))
    patches.waiting, patches.bare, patches.deep = waiting, bare, deep
    patches.seams, patches.old_seams, patches.corners = seams, old_seams, corners
    patches.waiting_by_labour = waiting * math.log(farm.labour / 100)


@inline
def is_younger(farm: Farm, cell: int, age: np.uint8) -> int:
    return int32((farm.toll[cell] == SOIL_TOLL) & (farm.age[cell] < age))


@kernel
def describe_surround(farm: Farm, span: Array, surround: Surround) -> None:
    area = cost = crop = old_cost = ZERO
    for cell in range(FIRST, END):
        inside, age = real(int32(span[cell])), real(int32(farm.age[cell]))
        area += inside
        cost += inside * cost_of(farm, cell) * min(age * real(0.125), ONE)
        crop, old_cost = crop + inside * age, old_cost + inside * cost_of(farm, cell) * age
    labour = real(farm.labour)
    surround.area, surround.root_area, surround.plants = area, math.sqrt(area), crop
    surround.turns, surround.old_turns = cost / labour, old_cost / labour


@kernel
def describe_obstacles(farm: Farm, oldest_near: Array, obstacles: Obstacles) -> None:
    span = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        span[cell] = (farm.toll[cell] == ROCK_TOLL) | (farm.toll[cell] == ROAD_TOLL)
    rocks = roads = rock_price = road_price = cover = open_now = nearly_open = old_roads = ZERO
    for cell in range(FIRST, END):
        rock, road = (
            real(int32(farm.toll[cell] == ROCK_TOLL)),
            real(int32(farm.toll[cell] == ROAD_TOLL)),
        )
        distance, age = real(int32(farm.distance[cell])), real(int32(oldest_near[cell]))
        rocks, roads = rocks + rock, roads + road
        rock_price, road_price = rock_price + rock * distance, road_price + road * distance
        cover, old_roads = cover + (rock + road) * age, old_roads + road * age * age
        open_now += (rock + road) * max(real(4) - age, ZERO)
        nearly_open += (rock + road) * max(real(12) - age, ZERO)
    afford = real(farm.money / (farm.money + 4000))
    obstacles.rocks, obstacles.rock_price = rocks, rock_price
    obstacles.roads, obstacles.road_price = roads, road_price
    obstacles.cover, obstacles.old_roads = cover, old_roads
    obstacles.open_now, obstacles.open_and_affordable = open_now, open_now * afford
    obstacles.nearly_open, obstacles.nearly_open_and_affordable = nearly_open, nearly_open * afford
    obstacles.root_count, obstacles.root_open = math.sqrt(rocks + roads), math.sqrt(open_now)
    widen(farm, span, int64(1))
    describe_surround(farm, span, obstacles.within_1)
    widen(farm, span, int64(1))
    describe_surround(farm, span, obstacles.within_2)
    widen(farm, span, int64(2))
    describe_surround(farm, span, obstacles.within_4)


@kernel
def describe_access(farm: Farm, blueprint: Blueprint, access: Access) -> None:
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
        walk += real(int32(steps[cell] * (farm.toll[cell] != WALL_TOLL)))
        cost = min(cost_of(farm, cell), real(int32(blueprint.distance[cell])))
        promised, promised_old = promised + cost, promised_old + cost * real(int32(farm.age[cell]))
    gates_left = roads_left = 0
    if farm.turn < NETWORK_END:
        for gate in blueprint.gates[: blueprint.gate_count]:
            gates_left += farm.toll[gate] != GATE_TOLL
        for road in range(blueprint.road_count):
            roads_left += not road_is_built(farm, blueprint, road)
    labour = real(farm.labour)
    access.walk, access.walk_turns = walk, walk / labour
    access.promised, access.promised_turns = promised, promised / labour
    access.promised_old_turns = promised_old / labour
    access.gates, access.gates_left, access.roads_left = farm.gate_count, gates_left, roads_left


@inline
def describe(farm: Farm, blueprint: Blueprint, features: Features) -> int:
    """Fill in the features, and return the ceiling."""
    wait, oldest = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    now, standing = np.uint8(min(farm.turn, OLDEST)), int32(0)
    for cell in range(CELLS):
        ahead = np.uint8(max(blueprint.arrival[cell], now) - now)
        wait[cell], oldest[cell] = ahead if farm.age[cell] == 0 else np.uint8(0), farm.age[cell]
        standing = int32(standing + farm.age[cell])
    describe_crop(farm, wait, features.crop)
    describe_deadlines(farm, features.deadlines)
    describe_means(farm, features.means)
    describe_access(farm, blueprint, features.access)
    describe_old_crop(farm, oldest, features.old_crop)
    widen(farm, oldest, int64(1))
    describe_old_crop(farm, oldest, features.old_crop_within_1)
    describe_patches(farm, wait, oldest, features.patches)
    describe_obstacles(farm, oldest, features.obstacles)
    widen(farm, oldest, int64(1))
    describe_old_crop(farm, oldest, features.old_crop_within_2)
    widen(farm, oldest, int64(2))
    describe_old_crop(farm, oldest, features.old_crop_within_4)
    return farm.score + standing + (TURNS - 1 - farm.turn) * (SIDE**2 - farm.gate_count)


@entry
def describe_children(
    farms: Farms,
    blueprints: Blueprints,
    parents: Integers,
    moves: Moves,
    features: Annotated[Array, FEATURES_DTYPE],
    ceilings: Integers,
    signatures: Integers,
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
