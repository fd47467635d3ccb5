"""The learned value: how many plants a farm will lose from here on, up to a constant of the turn.

Standardised features feed one layer of rectified units, and a linear readout takes both. The
standardisation and the readout change with the turn. `tools/train_farm.py` fits all of it.
"""

import json
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.data import read_data
from gridwright.farm.solver.features import FEATURES
from gridwright.farm.solver.records import ZERO, Array, real, scratch
from gridwright.jit import entry

UNITS = 64
VALUE_STEP = 5  # turns between the rows of a table
OUTLIER = real(6)  # standard deviations; beyond them a feature tells no more


class Value(NamedTuple):
    means: Array  # [row, feature]
    scales: Array  # [row, feature]
    layer: Array  # [feature, unit]
    biases: Array  # [row, unit]
    readout: Array  # [row, feature and then unit]


def fitted_value() -> Value:
    return parse_value(read_data("value.json"))


def parse_value(text: str) -> Value:
    tables = json.loads(text)
    return Value(*(np.array(tables[name], np.float32) for name in Value._fields))


def row_at(table: Array, turn: int) -> Array:
    row, part = divmod(turn, VALUE_STEP)
    before, after = table[row], table[min(row + 1, len(table) - 1)]
    between: Array = before + part / VALUE_STEP * (after - before)
    return between


def outlook_of(value: Value, turn: int, features: Array) -> Array:
    """What to add to each farm's ceiling, to compare farms that have played `turn` turns."""
    outlooks = np.empty(len(features))
    means, scales, biases, readout = (
        row_at(table, turn) for table in (value.means, value.scales, value.biases, value.readout)
    )
    run_network(features, means, scales, value.layer, biases, readout, outlooks)
    return outlooks


@entry
def run_network(
    features: Array,
    means: Array,
    scales: Array,
    layer: Array,
    biases: Array,
    readout: Array,
    outlooks: Array,
) -> None:
    """Compiled, because NumPy would hand the product to several threads."""
    units = scratch(np.float32, UNITS)
    for farm in range(len(features)):
        outlook = ZERO
        for unit in range(UNITS):
            units[unit] = biases[unit]
        for feature in range(FEATURES):
            level = (features[farm, feature] - means[feature]) * scales[feature]
            level = min(max(level, -OUTLIER), OUTLIER)
            outlook += level * readout[feature]
            for unit in range(UNITS):
                units[unit] += level * layer[feature, unit]
        for unit in range(UNITS):
            outlook += max(units[unit], ZERO) * readout[FEATURES + unit]
        outlooks[farm] = outlook
