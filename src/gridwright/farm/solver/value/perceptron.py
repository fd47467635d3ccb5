"""The multilayer perceptron that turns features into a value.

Standardised features feed one layer of rectified units, and a linear readout takes both. The
standardisation and the readout change with the stage, so the fit also knows what is usual at each
stage, and which one a farm is at. `tools/train_farm.py` fits all of it.
"""

import json
import math
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from gridwright.errors import InputError
from gridwright.farm.solver.data import read_data
from gridwright.farm.solver.model.state import ROCK_TOLL
from gridwright.farm.solver.value.features import FEATURE_NAMES, FEATURES
from gridwright.native.entries import entry
from gridwright.native.primitives import scratch
from gridwright.native.records import ZERO, Array, Matrix, Reals, real

# Untuned.
UNITS = 96
STAGES_A_ROW = 5  # stages between the rows of a table
UNUSUAL = 4  # standard deviations
OUTLIER = real(6)  # standard deviations; beyond them a feature tells no more


class Perceptron(NamedTuple):
    means: Array  # [row, feature]
    scales: Array  # [row, feature]
    layer: Array  # [feature, unit]
    biases: Array  # [unit]
    readout: Array  # [row, feature and then unit]


def fitted_perceptron() -> Perceptron:
    return parse_perceptron(read_data("value.json"))


def parse_perceptron(text: str) -> Perceptron:
    """Raises InputError if it was fitted to other features than today's."""
    tables = json.loads(text)
    for fitted, named in zip_longest(tables.get("features", []), FEATURE_NAMES):
        if fitted != named:
            reason = f"expected weights for the feature {named}, found {fitted}; fit them again"
            raise InputError(reason, source="value.json")
    return Perceptron(*(np.array(tables[name], np.float32) for name in Perceptron._fields))


def row_at(table: Array, stage: int) -> Array:
    row, part = divmod(stage, STAGES_A_ROW)
    before, after = table[row], table[min(row + 1, len(table) - 1)]
    between: Array = before + part / STAGES_A_ROW * (after - before)
    return between


def values_of(
    perceptron: Perceptron, stage: int, features: Array, like: Array | None = None
) -> Array:
    """What to add to each farm's ceiling, to compare farms at one stage.

    If they are all `like` one farm that is unusual, they are judged as if it lay at the edge of the
    usual, where the fit's slopes still tell them apart.
    """
    values = np.empty(len(features), np.float32)
    means, scales, readout = (
        row_at(table, stage) for table in (perceptron.means, perceptron.scales, perceptron.readout)
    )
    if like is not None:
        z_scores = (like - means) * scales
        means = means + (z_scores - z_scores.clip(-UNUSUAL, UNUSUAL)) / np.maximum(scales, 1e-20)
    run_perceptron(features, means, scales, perceptron.layer, perceptron.biases, readout, values)
    return values


@entry
def run_perceptron(
    features: Matrix,
    means: Reals,
    scales: Reals,
    layer: Matrix,
    biases: Reals,
    readout: Reals,
    values: Reals,
) -> None:
    """Compiled, because NumPy would hand the product to several threads."""
    units = scratch(np.float32, UNITS)
    for farm in range(len(features)):
        value = ZERO
        for unit in range(UNITS):
            units[unit] = biases[unit]
        for feature in range(FEATURES):
            level = (features[farm, feature] - means[feature]) * scales[feature]
            level = min(max(level, -OUTLIER), OUTLIER)
            value += level * readout[feature]
            for unit in range(UNITS):
                units[unit] += level * layer[feature, unit]
        for unit in range(UNITS):
            value += max(units[unit], ZERO) * readout[FEATURES + unit]
        values[farm] = value


LABOUR_FEATURE = FEATURE_NAMES.index("resources.log_labour")
ROCKS_FEATURE = FEATURE_NAMES.index("obstacles.rocks")
CLEARING_STAGE, SPARE_ROCKS = 155, 200  # untuned
LAG = 0.35  # in the logarithm of labour; at 0.2, a farm that had dug out could let its crop petrify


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
