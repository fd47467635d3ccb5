"""Which stage a farm is at. The fit of the value knows what is usual at each one."""

import math

import numpy as np

from gridwright.farm.solver.model.cells import ROCK_TOLL
from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron
from gridwright.native.records import Array

LABOUR_FEATURE = FEATURE_NAMES.index("means.log_labour")
ROCKS_FEATURE = FEATURE_NAMES.index("obstacles.rocks")
CLEARING_STAGE, SPARE_ROCKS = 155, 200  # untuned
LAG = 0.2  # in the logarithm of labour; 0.1 did best on rocky boards, and 0.25 on pockets


def latest_stage(perceptron: Perceptron, farm: Array) -> int:
    """The last stage for which a farm has nearly the usual labour, and not far too much rock.

    Its labour counts what its money can buy. No amount of rock keeps it from the clearing.
    """
    stages = STAGES_A_ROW * np.arange(len(perceptron.means))
    labour, rocks = perceptron.means[:, LABOUR_FEATURE], perceptron.means[:, ROCKS_FEATURE]
    level = math.log((farm["labour"] + math.sqrt(farm["money"])) / 100) + LAG
    by_labour = np.interp(level, np.maximum.accumulate(labour), stages)
    excess = np.count_nonzero(farm["toll"] == ROCK_TOLL) - SPARE_ROCKS
    by_rocks = stages[rocks >= excess].max(initial=CLEARING_STAGE)
    return int(min(by_labour, by_rocks))


def stage_of(perceptron: Perceptron, farm: Array) -> int:
    """For a farm that somebody else has played so far."""
    turns_at_work = farm["turn"] if farm["score"] else max(int(farm["age"].max()) - 1, 0)
    return min(int(turns_at_work), latest_stage(perceptron, farm))
