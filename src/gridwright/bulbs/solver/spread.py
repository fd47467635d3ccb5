"""Drafting an experiment whose tally is as unpredictable as can be.

spread  the determinant of the covariance of (h, v) over the hypotheses
pick    a setting, as the numbers of its two signals; number 0 is no signal

Sums of many signals are nearly normal, and the entropy of a normal pair grows with its spread.
Unlike entropy, spread is quick to update when one chain changes its setting, so it can be annealed.
Here h stands for the favourite side: swapping the sides leaves the spread as it is. A draft treats
chains as if they shared no line; `polish` mends that.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_, or_
from random import Random

from gridwright.bulbs.solver.chains import Chain, Signal, realise
from gridwright.bulbs.solver.experiment import Experiment
from gridwright.bulbs.solver.grid import Side
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.table import Table

NOISY_SWEEPS, MOST_SWEEPS = 6, 14
HEAT = 0.25
LEAST_VARIANCE = 0.08  # about that of rounding; it gives a tally with h or v fixed some spread

Pick = tuple[int, int]

count_bits: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))


def draft_experiments(
    chains: Sequence[Chain], sample: Table, masks: Masks, count: int, rng: Random
) -> list[Experiment]:
    """Experiments of wide spread, from independent runs of annealing."""
    settings = [chain.settings(masks) for chain in chains]
    signals = Signals(sample)
    picks = [
        [(signals.number(setting.along), signals.number(setting.across)) for setting in each]
        for each in settings
    ]
    matrix = signals.covariance()
    return [
        realise([each[i] for each, i in zip(settings, anneal(matrix, picks, rng))], masks)
        for _ in range(count)
    ]


class Signals:
    """Numbers the signals by their values, which are a bit for each hypothesis of a sample.

    A column's signal is negated, which leaves the spread as it is and lets a lone lamp's two
    signals share a number.
    """

    def __init__(self, sample: Table) -> None:
        self._count = len(sample)
        width = max(sample.slots.values()) + 1
        digits = "".join([bin(each | 1 << width)[3:] for each in sample.hypotheses])
        self._horizontal = {
            lamp: int(digits[width - 1 - slot :: width], 2) for lamp, slot in sample.slots.items()
        }
        self._numbers = {0: 0}

    def number(self, signal: Signal | None) -> int:
        if signal is None:
            return 0
        lamps = [self._horizontal[lamp] for lamp in signal.lamps]
        values = reduce(or_ if signal.line.side is Side.ROWS else and_, lamps)
        return self._numbers.setdefault(values, len(self._numbers))

    def covariance(self) -> list[list[float]]:
        values, count = list(self._numbers), self._count
        means = [count_bits(each) / count for each in values]
        matrix = [
            [count_bits(each & values[j]) / count - means[i] * means[j] for j in range(i + 1)]
            for i, each in enumerate(values)
        ]
        for i, row in enumerate(matrix):
            row.extend([later[i] for later in matrix[i + 1 :]])
        return matrix


def anneal(matrix: list[list[float]], picks: list[list[Pick]], rng: Random) -> list[int]:
    """For each chain, the place of one of its picks, such that the spread is high."""
    chosen, random = [0] * len(picks), rng.random
    with_h = with_v = [0.0] * len(matrix)  # each signal's covariance with h and with v
    var_h, var_v, cov, spread = LEAST_VARIANCE, LEAST_VARIANCE, 0.0, 0.0
    for sweep in range(MOST_SWEEPS):
        settled = sweep >= NOISY_SWEEPS
        heat = HEAT * max(0, 1 - sweep / NOISY_SWEEPS)
        for chain, options in enumerate(picks):
            noise = spread * heat if sweep else 1e3  # the first sweep deals settings at random
            old_h, old_v = options[chosen[chain]]
            less_h, less_v = matrix[old_h], matrix[old_v]
            # The moments with this chain switched off.
            bare_h = var_h - 2 * with_h[old_h] + less_h[old_h]
            bare_v = var_v - 2 * with_v[old_v] + less_v[old_v]
            bare_cov = cov - with_v[old_h] - with_h[old_v] + less_h[old_v]
            record, best = spread + 1e-9 + noise * random(), -1
            for place in range(len(options)):
                if place != chosen[chain]:
                    h, v = options[place]
                    new_h = bare_h + 2 * (with_h[h] - less_h[h]) + matrix[h][h]
                    new_v = bare_v + 2 * (with_v[v] - less_v[v]) + matrix[v][v]
                    new_cov = (
                        bare_cov + with_v[h] - less_v[h] + with_h[v] - less_h[v] + matrix[h][v]
                    )
                    score = new_h * new_v - new_cov * new_cov + noise * random()
                    if score > record:
                        record, best, var_h, var_v, cov = score, place, new_h, new_v, new_cov
            if best >= 0:
                chosen[chain], (h, v) = best, options[best]
                with_h, with_v = (
                    swapped(with_h, less_h, matrix[h]),
                    swapped(with_v, less_v, matrix[v]),
                )
                spread, settled = var_h * var_v - cov * cov, False
        if settled:
            break
    return chosen


def swapped(values: list[float], less: list[float], more: list[float]) -> list[float]:
    if less is more:
        return values
    return [values[i] - less[i] + more[i] for i in range(len(values))]
