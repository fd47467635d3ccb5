"""The features of the crop. Their bounds are untuned; the fit decides how much each counts."""

import math

import numpy as np

from gridwright.farm.solver.model.cells import CELLS, END, FIRST, SOIL_TOLL, STRIDE, dot
from gridwright.farm.solver.model.farm import AGES, OLDEST, Farm
from gridwright.farm.solver.policy.load import cost_by_age
from gridwright.farm.solver.value.features import (
    DEADLINE_AGES,
    DUTIES,
    Crop,
    Deadlines,
    Features,
    OldCrop,
    OldCrops,
    Patches,
)
from gridwright.farm.solver.value.maps import MOST, Maps, cap, keep_excess
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, ZERO, Array, int32, int64, real, uint8

SEAM_TURNS = 12


@kernel
def sum_crop(farm: Farm, maps: Maps, weights: Array, crop: Crop) -> None:
    crop.weight, crop.waiting = dot(weights, maps.soil), dot(weights, maps.wait)
    crop.plants, crop.over_10 = dot(weights, farm.age), dot(weights, maps.over_10)
    crop.over_30, crop.over_65 = dot(weights, maps.over_30), dot(weights, maps.over_65)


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
    excess = scratch(np.uint8, CELLS)
    keep_excess(maps.oldest, age, excess)
    old.area, old.pieces = dot(excess, maps.soil), dot(excess, corners)
    old.turns = dot(excess, maps.quarter_cost) / farm.labour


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
    ages, marks, more_marks = (
        scratch(np.uint8, CELLS),
        scratch(np.uint8, CELLS),
        scratch(np.uint8, CELLS),
    )
    for cell in range(CELLS):  # what is not soil makes no seam
        ages[cell] = farm.age[cell] | uint8(MOST * (farm.toll[cell] != SOIL_TOLL))
    for cell in range(FIRST, END):
        marks[cell] = uint8(ages[cell] | maps.wait[cell]) == 0
        more_marks[cell] = maps.oldest[cell] == 0
    patches.bare, patches.deep = dot(marks, maps.soil), dot(marks, more_marks)
    for cell in range(FIRST, END):
        younger = uint8(max(farm.age[cell], uint8(SEAM_TURNS)) - SEAM_TURNS)
        across = uint8(uint8(ages[cell - 1] < younger) + uint8(ages[cell + 1] < younger))
        down = uint8(uint8(ages[cell - STRIDE] < younger) + uint8(ages[cell + STRIDE] < younger))
        marks[cell], more_marks[cell] = across + down, min(across, down)
    patches.seams, patches.corners = dot(marks, maps.soil), dot(more_marks, maps.soil)
    patches.old_seams = dot(marks, maps.over_65)
