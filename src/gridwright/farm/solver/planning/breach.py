"""The breach: the rocks to destroy first when the gate is all but walled in.

The first harvests pay for everything after them, and there are none without soil near the gate.
"""

import numpy as np

from gridwright.farm.solver.model.cells import ROCK_TOLL, SOIL_TOLL, STEPS
from gridwright.farm.solver.model.distances import update_distances
from gridwright.native.records import Array

NEAR = 60
LEAST_GAIN = 0.12
FARTHEST = 300


def nearness_of(farms: Array) -> Array:
    nearness: Array = (
        np.exp(farms["distance"] / np.float32(-NEAR)) * (farms["toll"] == SOIL_TOLL)
    ).sum(axis=1)
    return nearness


def choose_breach(farms: Array) -> list[int]:
    """For the first farm: the rocks on the way to some rock, if they bring enough soil near."""
    tolls, distances = farms["toll"][0], farms["distance"][0].tolist()
    reached = np.argsort(distances)[: int((farms["distance"][0] <= FARTHEST).sum())].tolist()
    rocks_to: dict[int, list[int]] = {}
    for cell in reached:
        before = min((cell + step for step in STEPS), key=distances.__getitem__)
        rocks_to[cell] = rocks_to.get(before, []) + [cell] * int(tolls[cell] == ROCK_TOLL)
    ways = [rocks_to[cell] for cell in reached if tolls[cell] == ROCK_TOLL][:80]
    trials = np.repeat(farms[:1], len(ways) + 1)
    for trial, way in zip(trials[1:], ways):
        trial["toll"][way] = SOIL_TOLL
    update_distances(trials)
    nearness = np.log(nearness_of(trials))
    gains = (nearness[1:] - nearness[0]) / [len(way) for way in ways]
    return ways[gains.argmax()] if len(ways) and gains.max() >= LEAST_GAIN else []
