"""The breach: the rock to destroy first when the gate is all but walled in.

The first harvests pay for everything after them, and there are none without soil near the gate.
"""

import numpy as np

from gridwright.farm.solver.model.cells import ROCK_TOLL, SOIL_TOLL
from gridwright.farm.solver.model.distances import update_distances
from gridwright.native.records import Array

# Untuned.
NEAR = 50
LEAST_GAIN = 2  # the factor by which a breach must multiply the soil near the gate


def choose_breach(farms: Array) -> int:
    """A cell of the first farm, or 0 if no breach is worth its turn and its money."""
    farm = farms[0]
    rocks = np.flatnonzero((farm["toll"] == ROCK_TOLL) & (farm["distance"] <= farm["money"]))
    cells = [0, *rocks.tolist()]
    trials = np.repeat(farms[:1], len(cells))
    trials["toll"][np.arange(1, len(cells)), rocks] = SOIL_TOLL
    update_distances(trials)
    near = ((trials["toll"] == SOIL_TOLL) & (trials["distance"] <= NEAR)).sum(axis=1)
    near[0] *= LEAST_GAIN
    return int(cells[near.argmax()])
