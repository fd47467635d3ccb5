"""Cheap measures of many dishes at once. Each takes arrays of shape (dishes, height, width)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.rules import MOST_DENSITY

Dishes = NDArray[np.uint8]
Figures = NDArray[np.float64]

_DENSITIES = MOST_DENSITY + 1


def mean_of(values: NDArray[Any]) -> Figures:
    means: Figures = values.reshape(len(values), -1).sum(axis=1, dtype=np.uint32) / values[0].size
    return means


def compressed_bits(dishes: Dishes) -> Figures:
    """Bits a cell for an ideal coder that predicts each from the cells to its left and above.

    That is a conditional entropy: 0 for a solid dish, near 0 for stripes and near 2 for noise.
    The first row and column are given free.
    """
    cell, left, above = dishes[:, 1:, 1:], dishes[:, 1:, :-1], dishes[:, :-1, 1:]
    if not cell.size:
        return np.zeros(len(dishes))
    triples = ((above * np.uint8(_DENSITIES) + left) * np.uint8(_DENSITIES) + cell).reshape(
        len(dishes), -1
    )
    bins = triples + _DENSITIES**3 * np.arange(len(dishes))[:, None]
    counts = np.bincount(bins.ravel(), minlength=_DENSITIES**3 * len(dishes))
    counts = counts.reshape(len(dishes), -1, _DENSITIES)
    bits = _weighted_logs(counts @ np.ones(_DENSITIES, np.int64)) - _weighted_logs(counts)
    each: Figures = np.maximum(bits, 0) / triples.shape[1]
    return each


def _weighted_logs(counts: NDArray[Any]) -> Figures:
    """For each dish, the sum of n log n over its counts."""
    numbers = np.arange(counts.max() + 1)
    table = numbers * np.log2(np.maximum(numbers, 1))
    sums: Figures = table[counts].reshape(len(counts), -1).sum(axis=1)
    return sums
