"""The features of rock, roads and gates. Their bounds are untuned."""

import math

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    ONES,
    ROAD_TOLL,
    ROCK_TOLL,
    STRIDE,
    dot,
)
from gridwright.farm.solver.model.farm import Farm
from gridwright.farm.solver.planning.blueprint import NETWORK_END, Blueprint, road_is_built
from gridwright.farm.solver.value.features import Access, Obstacles, Surround
from gridwright.farm.solver.value.maps import MOST, Maps, cap, keep_excess, widen
from gridwright.native.kernels import kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, int16, int64, uint8

JUST_HARVESTED, LATELY_HARVESTED, WORTH_HARVESTING, OLD_ROAD = 4, 12, 8, 50  # ages
HALF_AFFORDABLE = 4000  # the money at which an open obstacle counts for half


@kernel
def describe_surround(farm: Farm, maps: Maps, span: Array, surround: Surround) -> None:
    ages, marks = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    for cell in range(FIRST, END):
        ages[cell] = farm.age[cell] & span[cell]
        marks[cell] = span[cell] > uint8(span[cell - 1] | span[cell - STRIDE])
    surround.area, surround.pieces = dot(span, ONES), dot(marks, ONES)
    surround.root_area, surround.plants = math.sqrt(surround.area), dot(ages, ONES)
    cap(ages, int64(WORTH_HARVESTING), marks)
    surround.turns = dot(marks, maps.cost) / farm.labour
    surround.old_turns = dot(ages, maps.cost) / farm.labour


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
        rock[cell], road[cell], span[cell] = is_rock, is_road, MOST * (is_rock | is_road)
        weights[cell] = min(int16(farm.distance[cell] >> 1), int16(MOST))
    obstacles.rocks, obstacles.rock_price = dot(rock, ONES), dot(rock, weights)
    obstacles.roads, obstacles.road_price = dot(road, ONES), dot(road, weights)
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
    access.walk, access.promised = dot(farm.walk, ONES), dot(promised, ONES)
    access.walk_turns = access.walk / farm.labour
    access.walk_old_turns = dot(farm.walk, farm.age) / farm.labour
    access.walk_oldest_turns = dot(farm.walk, maps.over_65) / farm.labour
    access.promised_turns = access.promised / farm.labour
    access.promised_old_turns = dot(promised, farm.age) / farm.labour
    gates_left = roads_left = 0
    if farm.stage < NETWORK_END:
        for gate in blueprint.gates[: blueprint.gate_count]:
            gates_left += farm.toll[gate] != GATE_TOLL
        for road in range(blueprint.road_count):
            roads_left += not road_is_built(farm, blueprint, road)
    access.gates, access.gates_left, access.roads_left = farm.gate_count, gates_left, roads_left
