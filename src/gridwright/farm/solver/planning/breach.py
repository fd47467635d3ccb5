"""The breach: the rocks to destroy when the gate is all but walled in.

The first harvests pay for everything after them, and there are none without soil near the gate.
"""

import numpy as np

from gridwright.farm.solver.model.distances import update_distances
from gridwright.farm.solver.model.state import ROCK_TOLL, SOIL_TOLL, STEPS, WALL_TOLL
from gridwright.farm.solver.planning.blueprint import LONGEST_BREACH
from gridwright.native.records import Array

# The best of three settings on 29 pockets.
NEAR = 60
LEAST_GAIN = 0.12  # in the logarithm of all nearness, for each rock
NEAREST_ROCKS = 60

NEARNESS_BY_DISTANCE = np.exp(np.arange(30 * NEAR) / -NEAR, dtype=np.float32)


def nearness_of(farms: Array) -> Array:
    """By farm and cell: 1 for soil at no distance, and less the farther it is."""
    fades = NEARNESS_BY_DISTANCE.take(farms["distance"], mode="clip")
    nearness: Array = fades * (farms["toll"] == SOIL_TOLL)
    return nearness


def ways_out(farm: Array) -> list[list[int]]:
    """For each of the nearest rocks, those on the cheapest way to it, itself last."""
    tolls, distances = farm["toll"].tolist(), farm["distance"].tolist()
    rocks_to: dict[int, list[int]] = {}
    ways: list[list[int]] = []
    for cell in np.argsort(farm["distance"], kind="stable").tolist():
        if len(ways) == NEAREST_ROCKS or tolls[cell] == WALL_TOLL:
            break
        before = min((cell + step for step in STEPS), key=distances.__getitem__)
        rocks_to[cell] = rocks_to.get(before, [])
        if tolls[cell] == ROCK_TOLL:
            rocks_to[cell] = [*rocks_to[cell], cell]
            ways.append(rocks_to[cell])
    return [way for way in ways if len(way) <= LONGEST_BREACH]


def plan_breach(farms: Array, blueprints: Array) -> None:
    """For the first of each: the way out that brings most soil near, less a charge a rock."""
    ways = [[], *ways_out(farms[0])]
    trials = np.repeat(farms[:1], len(ways))
    for trial, way in zip(trials, ways):
        trial["toll"][way] = SOIL_TOLL
    update_distances(trials)
    nearness = np.log(nearness_of(trials).sum(axis=1) + 0.1)
    way = ways[(nearness - LEAST_GAIN * np.array([len(way) for way in ways])).argmax()]
    blueprints["breach"][0] = way + [0] * (LONGEST_BREACH - len(way))
