"""The breach: the rock to destroy first when the gate is all but walled in.

The first harvests pay for everything after them, and there are none without soil near the gate.
"""

import numpy as np

from gridwright.farm.solver.model import ROCK, SOIL, survey
from gridwright.farm.solver.records import Array

NEAR = 50
LEAST_GAIN = 2  # the factor by which a breach must multiply the soil near the gate


def choose_breach(farms: Array) -> int:
    """A cell of the first farm, or 0 if no breach is worth its turn and its money."""
    farm = farms[0]
    rocks = np.flatnonzero((farm["kind"] == ROCK) & (farm["distance"] <= farm["money"]))
    cells = [0, *rocks.tolist()]
    trials = np.repeat(farms[:1], len(cells))
    trials["kind"][np.arange(1, len(cells)), rocks] = SOIL
    survey(trials)
    near = ((trials["kind"] == SOIL) & (trials["distance"] <= NEAR)).sum(axis=1)
    near[0] *= LEAST_GAIN
    return int(cells[near.argmax()])
