"""Which stage a farm is at. The fit of the value knows what is usual at each one."""

import math

import numpy as np

from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron
from gridwright.native.records import Array

LABOUR = FEATURE_NAMES.index("means.log_labour")
LAG = 0.25


def latest_stage(perceptron: Perceptron, farm: Array) -> int:
    """The last stage for which a farm's labour, with what its money can buy, is not far short."""
    usual = np.maximum.accumulate(perceptron.means[:, LABOUR])
    level = math.log((farm["labour"] + math.sqrt(farm["money"])) / 100) + LAG
    return int(np.interp(level, usual, STAGES_A_ROW * np.arange(len(usual))))
