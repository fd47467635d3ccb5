"""Describing a farm by its features."""

import math
from typing import Annotated

from gridwright.farm.solver.model.cells import SIDE, dot
from gridwright.farm.solver.model.farm import FARM, TURNS, Farm, Farms
from gridwright.farm.solver.model.moves import Moves
from gridwright.farm.solver.model.turn import play_turn
from gridwright.farm.solver.planning.blueprint import Blueprint, Blueprints
from gridwright.farm.solver.value.crop import (
    describe_crop,
    describe_deadlines,
    describe_old_crop,
    describe_patches,
)
from gridwright.farm.solver.value.features import FEATURES_DTYPE, Features, Means
from gridwright.farm.solver.value.land import describe_access, describe_obstacles
from gridwright.farm.solver.value.maps import MAPS, draw_maps, widen
from gridwright.native.entries import entry
from gridwright.native.kernels import inline
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, Integers, int64


@inline
def describe_means(farm: Farm, means: Means) -> None:
    money, labour = float(farm.money), float(farm.labour)
    level, growup = math.log(labour / 100), math.sqrt(money)
    means.log_labour, means.log_labour_squared, means.inverse_labour = level, level**2, 1 / labour
    means.money, means.growup, means.log_money = money, growup, math.log(money + 200)
    means.growup_share, means.next_growup_share = growup / labour, math.sqrt(money + 1000) / labour
    means.money_to_gate, means.money_to_gate_and_road = min(money, 1000.0), min(money, 1400.0)


@inline
def describe(farm: Farm, blueprint: Blueprint, features: Features) -> int:
    """Fill in the features, and return the ceiling."""
    maps = scratch(MAPS, 1)[0]
    draw_maps(farm, blueprint, maps)
    describe_crop(farm, maps, features)
    describe_deadlines(farm, features.deadlines)
    describe_means(farm, features.means)
    features.means.waiting_by_labour = features.crop.waiting * features.means.log_labour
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
