"""How wide the beam may be on each turn, so that the search ends on time on any machine."""

import math
import time

import numpy as np

from gridwright.farm.solver.policy.prices import HORIZON

# Untuned.
# Shares of the time, by stage. Width pays most from the building of roads to the third harvest.
SHARE_STAGES, SHARES = (0, 40, 70, 200, 260, HORIZON), (0.5, 0.5, 1, 1, 0.8, 0.35)
WIDEST = 1200  # holds the memory down
FIRST_GUESS, LEARNING_SHARE = 2.5e-4, 0.3  # of the seconds that a farm takes


class FixedPace:
    """One width, so that a search can be repeated. After any deadline, it is 0."""

    def __init__(self, width: int, deadline: float = math.inf) -> None:
        self._width, self._deadline = width, deadline

    def width(self, stage: int) -> int:
        return self._width if time.monotonic() < self._deadline else 0

    def note(self, farms: int, seconds: float) -> None:
        """There is nothing to learn."""


class ClockPace:
    """Aims to end at one time, and gives a width of 0 after another; both by `time.monotonic`."""

    def __init__(self, aim: float, deadline: float) -> None:
        self._aim, self._deadline = aim, deadline
        self._shares = np.interp(np.arange(HORIZON), SHARE_STAGES, SHARES)
        self._seconds_a_farm = FIRST_GUESS

    def width(self, stage: int) -> int:
        share = self._shares[stage] / self._shares[stage:].sum()
        affordable = (self._aim - time.monotonic()) * share / self._seconds_a_farm
        return int(min(max(affordable, 1), WIDEST)) if time.monotonic() < self._deadline else 0

    def note(self, farms: int, seconds: float) -> None:
        """Learn from a turn's time."""
        self._seconds_a_farm += LEARNING_SHARE * (seconds / farms - self._seconds_a_farm)


Pace = FixedPace | ClockPace
