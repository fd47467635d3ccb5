"""Telling a change from noise. SciPy's `special` is used, as its `stats` is slow to load."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

SIGNIFICANCE = 0.05
SHUFFLES = 1999

_ROUNDING = 1e-9  # a share of a number that may be only the error of its arithmetic


class Differences:
    """The mean of paired differences, and how sure it is."""

    def __init__(self, values: Sequence[float]) -> None:
        self.count, self.total = len(values), sum(values)
        shifted = [value - values[0] for value in values]  # exactly, for 64-bit integers too
        centre = sum(shifted) / max(1, self.count)
        self._spread = math.dist(shifted, [centre] * self.count)

    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    def interval(self) -> tuple[float, float] | None:
        """Student's paired t interval, which takes two differences or more."""
        from scipy.special import stdtrit

        if self.count < 2:
            return None
        standard_error = self._spread / math.sqrt(self.count * (self.count - 1))
        margin = float(stdtrit(self.count - 1, 1 - SIGNIFICANCE / 2)) * standard_error
        return self.total / self.count - margin, self.total / self.count + margin

    def direction(self) -> int:
        """1 or -1 for a mean that is more than noise, and otherwise 0."""
        if (interval := self.interval()) is None:
            return 0
        # An interval of no width would call two lucky cases a proof.
        if self._spread <= _ROUNDING * abs(self.total / self.count):
            return sign_test(ups=self.count * (self.total > 0), downs=self.count * (self.total < 0))
        low, high = interval
        return (low > 0) - (high < 0)

    def to_json(self) -> dict[str, Any]:
        low, high = self.interval() or (None, None)
        return {"mean_difference": self.mean(), "interval_low": low, "interval_high": high}


def sign_test(ups: int, downs: int) -> int:
    """The exact sign test: could a fair coin have split them so unevenly?"""
    from scipy.special import bdtr

    if ups == downs or 2 * bdtr(min(ups, downs), ups + downs, 0.5) > SIGNIFICANCE:
        return 0
    return 1 if ups > downs else -1


def strongest_correlation(
    values: Sequence[float], predictors: Sequence[Sequence[float]]
) -> tuple[int, float]:
    """The index of the predictor whose rank correlation with the values is strongest, and its p.

    That is the share of shuffles of the values in which any predictor does as well, so it allows
    for how many were tried (Westfall and Young's max-T). A NaN in a predictor is a missing value.
    """
    import numpy as np

    ranks, matrix = _unit_ranks(values), np.array(list(map(_unit_ranks, predictors)))
    strengths = np.abs(matrix @ ranks)
    shuffled = np.random.default_rng(0).permutation
    chance = [np.abs(matrix @ shuffled(ranks)).max() for _ in range(SHUFFLES)]
    as_strong = np.count_nonzero(np.array(chance) >= strengths.max() - _ROUNDING)
    return int(strengths.argmax()), (1 + int(as_strong)) / (1 + SHUFFLES)


def _unit_ranks(values: Sequence[float]) -> "NDArray[Any]":
    """Ranks with a mean of 0 and a length of 1, so that a dot product is a correlation."""
    import numpy as np

    numbers = np.array(values, dtype=float)
    known = ~np.isnan(numbers)
    _, places, counts = np.unique(numbers[known], return_inverse=True, return_counts=True)
    ranks = np.zeros(len(numbers))
    ranks[known] = (counts.cumsum() - counts / 2)[places] - known.sum() / 2
    return ranks / (np.linalg.norm(ranks) or 1)
