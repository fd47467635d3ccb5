"""Describing a farm by its features: those of the crop, then those of rock, roads and gates.

Nearly every feature is the dot product of two maps of bytes, which takes 40 nanoseconds. The bounds
are untuned, as the fit decides how much each feature counts.
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.state import (
    AGES,
    CELLS,
    END,
    FARM,
    FIRST,
    GATE_TOLL,
    OLDEST,
    ONES,
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    STRIDE,
    TURNS,
    ByteMap,
    Farm,
    Farms,
    Moves,
    dot,
    dots,
)
from gridwright.farm.solver.model.turn import play_turn
from gridwright.farm.solver.planning.blueprint import (
    NETWORK_END,
    Blueprint,
    Blueprints,
    road_is_built,
)
from gridwright.farm.solver.policy.harvests import cost_by_age
from gridwright.farm.solver.value.features import (
    DEADLINE_AGES,
    DUTIES,
    FEATURES_DTYPE,
    Access,
    Crop,
    Deadlines,
    Features,
    Obstacles,
    OldCrop,
    OldCrops,
    Patches,
    Resources,
    Surround,
)
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import (
    ONE,
    ZERO,
    Array,
    Integers,
    dtype_of,
    int16,
    int32,
    int64,
    real,
    uint8,
)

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
    greatest_age: int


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
    greatest = uint8(0)
    for cell in range(CELLS):
        age, wait = farm.age[cell], maps.wait[cell]
        maps.oldest[cell], maps.wait[cell] = age, wait if age == 0 else uint8(0)
        greatest = max(greatest, age)
    maps.greatest_age = greatest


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


SEAM_TURNS = 12


@kernel
def sum_crop(farm: Farm, maps: Maps, weights: Array, crop: Crop) -> None:
    crop.weight, crop.waiting, crop.plants = dots(weights, (maps.soil, maps.wait, farm.age))
    crop.over_10, crop.over_30, crop.over_65 = dots(
        weights, (maps.over_10, maps.over_30, maps.over_65)
    )


@inline
def describe_crop(farm: Farm, maps: Maps, features: Features) -> None:
    capped = scratch(np.uint8, CELLS)
    sum_crop(farm, maps, maps.soil, features.crop)
    cap(maps.cost, int64(6), capped)
    sum_crop(farm, maps, capped, features.crop_by_cost_to_6)
    cap(maps.cost, int64(25), capped)
    sum_crop(farm, maps, capped, features.crop_by_cost_to_25)
    sum_crop(farm, maps, maps.cost, features.crop_by_cost_to_127)
    sum_crop(farm, maps, maps.quarter_cost, features.crop_by_cost_to_508)
    cost, turns, share = features.crop_by_cost_to_508, features.crop_by_turns, 1 / farm.labour
    turns.weight, turns.waiting = share * cost.weight, share * cost.waiting
    turns.plants, turns.over_10 = share * cost.plants, share * cost.over_10
    turns.over_30, turns.over_65 = share * cost.over_30, share * cost.over_65


@kernel
def sum_old_crop(farm: Farm, maps: Maps, corners: Array, age: int, old: OldCrop) -> None:
    old.area = old.pieces = old.turns = 0
    if maps.greatest_age > age:
        excess = scratch(np.uint8, CELLS)
        keep_excess(maps.oldest, age, excess)
        old.area, old.pieces, cost = dots(excess, (maps.soil, corners, maps.quarter_cost))
        old.turns = cost / farm.labour


@kernel
def describe_old_crop(farm: Farm, maps: Maps, old: OldCrops) -> None:
    corners = scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        before = max(maps.oldest[cell - 1], maps.oldest[cell - STRIDE])
        corners[cell] = min(uint8(max(maps.oldest[cell], before) - before), uint8(SEAM_TURNS))
    sum_old_crop(farm, maps, corners, int64(40), old.over_40)
    sum_old_crop(farm, maps, corners, int64(75), old.over_75)
    sum_old_crop(farm, maps, corners, int64(92), old.over_92)


@kernel
def describe_deadlines(farm: Farm, deadlines: Deadlines) -> None:
    costs, owed = scratch(np.float32, AGES), scratch(np.float32, AGES)
    cost_by_age(farm, costs)
    total = squares = ZERO
    for age in range(OLDEST, -1, -1):
        total += costs[age]
        owed[age] = total * real(1 / farm.labour)
        squares += owed[age] * owed[age]
    deadlines.owed_norm = math.sqrt(squares)
    for index in range(len(DEADLINE_AGES)):
        deadlines.owed[index] = math.log(ONE + real(0.3) * owed[DEADLINE_AGES[index]])
    for index in range(len(DUTIES)):
        late, duty = ZERO, real(DUTIES[index])
        for age in range(AGES):
            late = max(late, owed[age] - duty * real(int32(AGES - age)))
        deadlines.late[index] = math.log(ONE + real(0.1) * late)


@kernel
def describe_patches(farm: Farm, maps: Maps, patches: Patches) -> None:
    ages, flags, more_flags = (
        scratch(np.uint8, CELLS),
        scratch(np.uint8, CELLS),
        scratch(np.uint8, CELLS),
    )
    for cell in range(CELLS):  # what is not soil makes no seam
        ages[cell] = farm.age[cell] | uint8(MOST * (farm.toll[cell] != SOIL_TOLL))
    for cell in range(FIRST, END):
        flags[cell] = uint8(ages[cell] | maps.wait[cell]) == 0
        more_flags[cell] = maps.oldest[cell] == 0
    patches.bare, patches.deep = dot(flags, maps.soil), dot(flags, more_flags)
    for cell in range(FIRST, END):
        younger = uint8(max(farm.age[cell], uint8(SEAM_TURNS)) - SEAM_TURNS)
        across = uint8(uint8(ages[cell - 1] < younger) + uint8(ages[cell + 1] < younger))
        down = uint8(uint8(ages[cell - STRIDE] < younger) + uint8(ages[cell + STRIDE] < younger))
        flags[cell], more_flags[cell] = across + down, min(across, down)
    patches.seams, patches.corners = dot(flags, maps.soil), dot(more_flags, maps.soil)
    patches.old_seams = dot(flags, maps.over_65)


JUST_HARVESTED, LATELY_HARVESTED, WORTH_HARVESTING, OLD_ROAD = 4, 12, 8, 50  # ages
HALF_AFFORDABLE = 4000  # the money at which an open obstacle counts for half


@kernel
def describe_surround(farm: Farm, maps: Maps, span: Array, surround: Surround) -> None:
    ages, flags = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        ages[cell] = farm.age[cell] & span[cell]
        flags[cell] = span[cell] > uint8(span[cell - 1] | span[cell - STRIDE])
    surround.area, surround.pieces, surround.plants = dots(ONES, (span, flags, ages))
    surround.root_area = math.sqrt(surround.area)
    cap(ages, int64(WORTH_HARVESTING), flags)
    cost, old_cost = dots(maps.cost, (flags, ages))
    surround.turns, surround.old_turns = cost / farm.labour, old_cost / farm.labour


@kernel
def count_open(maps: Maps, span: Array, age: int) -> float:
    """Obstacles, each by how far the crop beside it is under an age."""
    youth = scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        youth[cell] = uint8(age) - min(maps.oldest[cell], uint8(age))
    return dot(span, youth) / MOST


@kernel
def describe_obstacles(farm: Farm, maps: Maps, obstacles: Obstacles) -> None:
    rock, road = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    span, weights = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        is_rock, is_road = farm.toll[cell] == ROCK_TOLL, farm.toll[cell] == ROAD_TOLL
        rock[cell], road[cell] = is_rock, is_road
        span[cell] = uint8(MOST) if is_rock | is_road else uint8(0)
    for cell in range(FIRST, END):
        weights[cell] = min(int16(farm.distance[cell] >> 1), int16(MOST))
    obstacles.rocks, obstacles.rock_price = dots(rock, (ONES, weights))
    obstacles.roads, obstacles.road_price = dots(road, (ONES, weights))
    keep_excess(maps.oldest, int64(OLD_ROAD), weights)
    obstacles.cover, obstacles.old_roads = dot(span, maps.oldest), dot(road, weights)
    open_now = count_open(maps, span, int64(JUST_HARVESTED))
    nearly_open = count_open(maps, span, int64(LATELY_HARVESTED))
    afford = farm.money / (farm.money + HALF_AFFORDABLE)
    obstacles.open_now, obstacles.open_and_affordable = open_now, open_now * afford
    obstacles.nearly_open, obstacles.nearly_open_and_affordable = nearly_open, nearly_open * afford
    obstacles.root_count = math.sqrt(obstacles.rocks + obstacles.roads)
    obstacles.root_open = math.sqrt(open_now)
    widen(span, int64(1))
    describe_surround(farm, maps, span, obstacles.within_1)
    widen(span, int64(1))
    describe_surround(farm, maps, span, obstacles.within_2)
    widen(span, int64(2))
    describe_surround(farm, maps, span, obstacles.within_4)


@kernel
def describe_access(farm: Farm, maps: Maps, blueprint: Blueprint, access: Access) -> None:
    promised = scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        promised[cell] = min(maps.cost[cell], blueprint.distance[cell])
    access.walk, walk_old, walk_oldest = dots(farm.walk, (ONES, farm.age, maps.over_65))
    access.promised, promised_old = dots(promised, (ONES, farm.age))
    share = 1 / farm.labour
    access.walk_turns, access.promised_turns = share * access.walk, share * access.promised
    access.walk_old_turns, access.walk_oldest_turns = share * walk_old, share * walk_oldest
    access.promised_old_turns = share * promised_old
    gates_left = roads_left = 0
    if farm.stage < NETWORK_END:
        for gate in blueprint.gates[: blueprint.gate_count]:
            gates_left += farm.toll[gate] != GATE_TOLL
        for road in range(blueprint.road_count):
            roads_left += not road_is_built(farm, blueprint, road)
    access.gates, access.gates_left, access.roads_left = farm.gate_count, gates_left, roads_left


@inline
def describe_resources(farm: Farm, resources: Resources) -> None:
    money, labour = float(farm.money), float(farm.labour)
    level, growup = math.log(labour / 100), math.sqrt(money)
    resources.log_labour, resources.log_labour_squared, resources.inverse_labour = (
        level,
        level**2,
        1 / labour,
    )
    resources.money, resources.growup, resources.log_money = money, growup, math.log(money + 200)
    resources.growup_share, resources.next_growup_share = (
        growup / labour,
        math.sqrt(money + 1000) / labour,
    )
    resources.money_to_gate, resources.money_to_gate_and_road = (
        min(money, 1000.0),
        min(money, 1400.0),
    )


@inline
def describe(farm: Farm, blueprint: Blueprint, features: Features) -> int:
    """Fill in the features, and return the ceiling."""
    maps = scratch(MAPS, 1)[0]
    draw_maps(farm, blueprint, maps)
    describe_crop(farm, maps, features)
    describe_deadlines(farm, features.deadlines)
    describe_resources(farm, features.resources)
    features.resources.waiting_by_labour = features.crop.waiting * features.resources.log_labour
    describe_access(farm, maps, blueprint, features.access)
    describe_old_crop(farm, maps, features.old_crop)
    widen(maps.oldest, int64(1))
    describe_old_crop(farm, maps, features.old_crop_within_1)
    describe_patches(farm, maps, features.patches)
    describe_obstacles(farm, maps, features.obstacles)
    widen(maps.oldest, int64(1))
    describe_old_crop(farm, maps, features.old_crop_within_2)
    widen(maps.oldest, int64(2))
    describe_old_crop(farm, maps, features.old_crop_within_4)
    standing = dot(farm.age, maps.soil)
    return farm.score + standing + (TURNS - 1 - farm.turn) * (SIDE**2 - farm.gate_count)


@entry
def describe_children(
    farms: Farms,
    blueprints: Blueprints,
    parents: Integers,
    moves: Moves,
    features: Annotated[Array, FEATURES_DTYPE],
    ceilings: Integers,
    hashes: Integers,
) -> None:
    """Describe the farm that each move makes of its parent.

    Duplicates, which agree in score, money and labour, get one hash: the beam keeps only the best
    of them, so that near copies do not crowd it.
    """
    child = scratch(FARM, 1)[0]
    for index in range(len(moves)):
        copy_record(child, farms[parents[index]])
        play_turn(child, moves[index])
        ceilings[index] = describe(child, blueprints[child.blueprint], features[index])
        hashes[index] = child.score << 40 ^ child.money << 18 ^ child.labour
