"""Drafting an experiment whose tally is as unpredictable as can be.

Sums of many signals are nearly normal, and the entropy of a normal pair (h, v) grows with the
determinant of its covariance. Unlike entropy, that is quick to update when one chain changes its
setting, so it can be annealed. Here h stands for the favourite side: swapping the sides leaves the
determinant as it is. A draft treats chains as if they shared no line; `climbing` mends that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_, or_
from random import Random

from gridwright.bulbs.solver.chains import Chain, Signal, experiment_from
from gridwright.bulbs.solver.grid import Side
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.sample import Sample
from gridwright.bulbs.solver.tally import Experiment

# Tuned on generated rooms.
NOISY_SHARE = 3 / 7  # of the passes
HEAT = 0.25  # the noise at the start, as a share of the determinant

FIRST_NOISE = 1e3  # so large that the first pass deals settings at random
LEAST_RISE = 1e-9  # above the error of floating point
LEAST_VARIANCE = 0.08  # about that of rounding; it keeps the determinant above 0 if h or v is fixed

Pick = tuple[int, int]  # a setting, as the numbers of its two signals; number 0 is no signal

count_bits: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))


def draft_experiments(
    chains: Sequence[Chain], sample: Sample, masks: Masks, passes: int, rng: Random
) -> Iterator[Experiment]:
    """Endless experiments with a high determinant, from independent runs of annealing."""
    settings = [chain.settings(masks) for chain in chains]
    signals = Signals(sample)
    picks = [
        [(signals.number(setting.along), signals.number(setting.across)) for setting in each]
        for each in settings
    ]
    matrix = signals.covariance()
    while True:
        chosen = anneal(matrix, picks, passes, rng)
        yield experiment_from([each[i] for each, i in zip(settings, chosen)], masks)


class Signals:
    """Numbers the signals by their values, which are a bit for each hypothesis of a sample.

    A column's signal is negated, which leaves the determinant as it is and lets a lone lamp's two
    signals share a number.
    """

    def __init__(self, sample: Sample) -> None:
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


def anneal(
    matrix: list[list[float]], picks: list[list[Pick]], passes: int, rng: Random
) -> list[int]:
    """For each chain, the place of one of its picks, such that the determinant is high."""
    chosen, random = [0] * len(picks), rng.random
    with_h = with_v = [0.0] * len(matrix)  # each signal's covariance with h and with v
    var_h, var_v, cov, determinant = LEAST_VARIANCE, LEAST_VARIANCE, 0.0, 0.0
    for done in range(passes):
        heat = HEAT * max(0, 1 - done / (NOISY_SHARE * passes))
        settled = not heat
        for chain, options in enumerate(picks):
            noise = determinant * heat if done else FIRST_NOISE
            old_h, old_v = options[chosen[chain]]
            less_h, less_v = matrix[old_h], matrix[old_v]
            # The moments with this chain switched off.
            bare_h = var_h - 2 * with_h[old_h] + less_h[old_h]
            bare_v = var_v - 2 * with_v[old_v] + less_v[old_v]
            bare_cov = cov - with_v[old_h] - with_h[old_v] + less_h[old_v]
            record, best = determinant + LEAST_RISE + noise * random(), -1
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
                determinant, settled = var_h * var_v - cov * cov, False
        if settled:
            break
    return chosen


def swapped(values: list[float], less: list[float], more: list[float]) -> list[float]:
    if less is more:
        return values
    return [values[i] - less[i] + more[i] for i in range(len(values))]
