"""Drafting an experiment whose tally is as unpredictable as can be.

mode    how a lamp takes part: off, counted in h, counted in v, or in both; to count it on one side
        only, its line on the other side is hidden
spread  the determinant of the covariance of (h, v) over the hypotheses

Sums of many lamps are nearly normal, and the entropy of a normal pair grows with its spread. Unlike
entropy, spread is quick to update when one lamp changes mode, so it can be annealed. A draft treats
lamps as if they shared no line; `polish` mends that.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import add, sub
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.experiment import Experiment
from gridwright.bulbs.solver.grid import Lamp
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.table import Table

NOISY_SWEEPS, MOST_SWEEPS = 6, 14
LEAST_VARIANCE = 0.08  # about that of rounding; it gives a tally with h or v fixed some spread

count_bits: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))


class Mode(NamedTuple):
    in_h: int
    in_v: int


OFF, IN_H, IN_V, IN_BOTH = Mode(0, 0), Mode(1, 0), Mode(0, 1), Mode(1, 1)


def draft_experiments(
    lamps: Sequence[Lamp], sample: Table, masks: Masks, count: int, rng: Random
) -> list[Experiment]:
    """Experiments of wide spread, from independent runs of annealing."""
    matrix = covariance(lamps, sample)
    options = [modes_open_to(lamp, masks) for lamp in lamps]
    return [realise(lamps, anneal(matrix, options, rng), masks) for _ in range(count)]


def modes_open_to(lamp: Lamp, masks: Masks) -> list[Mode]:
    allowed = {
        OFF: True,
        IN_H: masks.can_show(lamp.row) and masks.can_hide(lamp.column),
        IN_V: masks.can_hide(lamp.row) and masks.can_show(lamp.column),
        IN_BOTH: masks.can_show(lamp.row) and masks.can_show(lamp.column),
    }
    return [mode for mode in allowed if allowed[mode]]


def realise(lamps: Sequence[Lamp], modes: Sequence[Mode], masks: Masks) -> Experiment:
    on = frozenset(lamp for lamp, mode in zip(lamps, modes) if mode != OFF)
    hidden_rows = {lamp.row for lamp, mode in zip(lamps, modes) if mode == IN_V}
    hidden_columns = {lamp.column for lamp, mode in zip(lamps, modes) if mode == IN_H}
    return Experiment(on, masks.core | hidden_rows | hidden_columns)


def covariance(lamps: Sequence[Lamp], sample: Table) -> list[list[float]]:
    """The covariance, for each pair of lamps, of their being H."""
    width, count = max(sample.slots.values()) + 1, len(sample)
    digits = "".join([bin(each | 1 << width)[3:] for each in sample.hypotheses])
    columns = [int(digits[width - 1 - sample.slots[lamp] :: width], 2) for lamp in lamps]
    means = [count_bits(column) / count for column in columns]
    matrix = [
        [count_bits(column & columns[j]) / count - means[i] * means[j] for j in range(i + 1)]
        for i, column in enumerate(columns)
    ]
    for i, row in enumerate(matrix):
        row.extend([later[i] for later in matrix[i + 1 :]])
    return matrix


def anneal(matrix: list[list[float]], options: list[list[Mode]], rng: Random) -> list[Mode]:
    """A mode for each lamp, from its options, such that the spread is high.

    Here v counts H lamps too: that flips its sign, which leaves the spread as it is.
    """
    modes, random = [OFF] * len(matrix), rng.random
    with_h = with_v = [0.0] * len(matrix)  # each lamp's covariance with h and with v
    var_h, var_v, cov, spread = LEAST_VARIANCE, LEAST_VARIANCE, 0.0, 0.0
    for sweep in range(MOST_SWEEPS):
        settled = sweep >= NOISY_SWEEPS
        heat = max(0, NOISY_SWEEPS - sweep) / (4 * NOISY_SWEEPS)
        for i, row in enumerate(matrix):
            noise = spread * heat if sweep else 1e3  # the first sweep deals modes at random
            old, variance = modes[i], row[i]
            record, best = spread + 1e-9 + noise * random(), None
            for mode in options[i]:
                if mode is not old:
                    dh, dv = mode.in_h - old.in_h, mode.in_v - old.in_v
                    new_h = var_h + dh * (2 * with_h[i] + dh * variance)
                    new_v = var_v + dv * (2 * with_v[i] + dv * variance)
                    new_cov = cov + dh * with_v[i] + dv * with_h[i] + dh * dv * variance
                    score = new_h * new_v - new_cov * new_cov + noise * random()
                    if score > record:
                        record, best = score, (mode, dh, dv, new_h, new_v, new_cov)
            if best:
                modes[i], dh, dv, var_h, var_v, cov = best
                with_h, with_v = shifted(with_h, dh, row), shifted(with_v, dv, row)
                spread, settled = var_h * var_v - cov * cov, False
        if settled:
            break
    return modes


def shifted(values: list[float], sign: int, row: list[float]) -> list[float]:
    """values + sign * row, for a sign of -1, 0 or 1."""
    return list(map(add if sign > 0 else sub, values, row)) if sign else values
