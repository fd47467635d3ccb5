"""How wide the beam may be on each turn, so that the search ends on time on any machine."""

import time

import numpy as np

from gridwright.farm.solver.policy.prices import HORIZON

# Untuned.
# Shares of the time, by turn. Width pays most from the building of roads to the third harvest.
SHARE_TURNS, SHARES = (0, 40, 70, 200, 260, HORIZON), (0.5, 0.5, 1, 1, 0.8, 0.35)
WIDEST = 1200  # holds the memory down
FIRST_GUESS, LEARNING_SHARE = 5e-4, 0.3  # of the seconds that a farm takes


class FixedPace:
    """Ignores the clock, so that a search can be repeated."""

    def __init__(self, width: int) -> None:
        self._width = width

    def width(self, turn: int) -> int:
        return self._width

    def note(self, farms: int, seconds: float) -> None:
        """There is nothing to learn."""


class ClockPace:
    def __init__(self, deadline: float) -> None:
        self.deadline = deadline  # by time.monotonic
        self._shares = np.interp(np.arange(HORIZON), SHARE_TURNS, SHARES)
        self._seconds_a_farm = FIRST_GUESS

    def width(self, turn: int) -> int:
        share = self._shares[turn] / self._shares[turn:].sum()
        affordable = (self.deadline - time.monotonic()) * share / self._seconds_a_farm
        return int(min(max(affordable, 1), WIDEST))

    def note(self, farms: int, seconds: float) -> None:
        """Learn from a turn's time."""
        self._seconds_a_farm += LEARNING_SHARE * (seconds / farms - self._seconds_a_farm)


Pace = FixedPace | ClockPace
