"""Which stage a farm is at. The fit of the value knows how much labour is usual at each one."""

import math

import numpy as np

from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron
from gridwright.native.records import Array

LABOUR_FEATURE = FEATURE_NAMES.index("means.log_labour")
LAG = 0.2  # in the logarithm of labour; 0.1 did best on rocky boards, and 0.25 on pockets


def latest_stage(perceptron: Perceptron, farm: Array) -> int:
    """The last stage for which a farm's labour, with what its money can buy, is not far short."""
    usual = np.maximum.accumulate(perceptron.means[:, LABOUR_FEATURE])
    level = math.log((farm["labour"] + math.sqrt(farm["money"])) / 100) + LAG
    return int(np.interp(level, usual, STAGES_A_ROW * np.arange(len(usual))))


def stage_of(perceptron: Perceptron, farm: Array) -> int:
    """For a farm that somebody else has played so far."""
    turns_at_work = farm["turn"] if farm["score"] else max(int(farm["age"].max()) - 1, 0)
    return min(int(turns_at_work), latest_stage(perceptron, farm))
