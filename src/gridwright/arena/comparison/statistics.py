"""Telling a change from noise, in one pass and constant memory."""

import math
from dataclasses import dataclass

SIGNIFICANCE = 0.05


@dataclass
class Differences:
    """Sums of whole numbers, which are exact, so the variance suffers no cancellation."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, difference: float) -> None:
        self.count += 1
        self.total += difference
        self.squares += difference**2

    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    def interval(self) -> tuple[float, float] | None:
        """Student's paired t interval, which takes two differences or more."""
        from scipy.special import stdtrit  # scipy.stats takes half a second to load

        if self.count < 2:
            return None
        standard_error = math.sqrt(self._spread() / (self.count**2 * (self.count - 1)))
        margin = float(stdtrit(self.count - 1, 1 - SIGNIFICANCE / 2)) * standard_error
        return self.total / self.count - margin, self.total / self.count + margin

    def direction(self) -> int:
        if (interval := self.interval()) is None:
            return 0
        if self._spread() == 0:  # an interval of no width would call two lucky cases a proof
            return sign_test(ups=self.count * (self.total > 0), downs=self.count * (self.total < 0))
        low, high = interval
        return (low > 0) - (high < 0)

    def _spread(self) -> float:
        return max(0, self.count * self.squares - self.total**2)


def sign_test(ups: int, downs: int) -> int:
    """The exact sign test: could a fair coin have split them so unevenly?"""
    from scipy.special import bdtr

    if ups == downs or 2 * bdtr(min(ups, downs), ups + downs, 0.5) > SIGNIFICANCE:
        return 0
    return 1 if ups > downs else -1
