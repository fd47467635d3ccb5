"""How wide the beam is on each turn, and how long the polish runs: by the clock or an effort."""

import logging
import math
import time
from collections.abc import Iterator

import numpy as np

from gridwright.errors import checked_integer
from gridwright.farm.solver.prices import HORIZON

# Untuned.
# Shares of the time, by stage. Width pays most from the building of roads to the third harvest.
SHARE_STAGES, SHARES = (0, 40, 70, 200, 260, HORIZON), (0.5, 0.5, 1, 1, 0.8, 0.35)
WIDEST = 1200  # holds the memory down
FIRST_GUESS, LEARNING_SHARE = 1.5e-4, 0.3  # of the seconds that a farm takes


class FixedWidths:
    """One width, so that a search can be repeated. After any deadline, it is 0."""

    def __init__(self, width: int, deadline: float = math.inf) -> None:
        self._width, self._deadline = width, deadline

    def width(self, stage: int) -> int:
        return self._width if time.monotonic() < self._deadline else 0

    def note(self, farms: int, seconds: float) -> None:
        """There is nothing to learn."""


class TimedWidths:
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


Widths = FixedWidths | TimedWidths


# The polish can stop at any moment, so it comes last and takes up whatever the beam leaves.
# Twice the time gains it some 550 plants, and the beam some 2,000.
BEAM_SHARE = 0.76
# What is kept back for the start before our clock and for the exit, which are slow on a machine
# that was slow to load the solver.
RESERVE_SECONDS, RESERVE_SHARE_OF_LOADING = 0.2, 2.25
FINISHING_SECONDS = 0.3  # for the turns after a search that had to be cut short
# On four plans, 500 rounds gained 4,000 from a temperature of 0, 4,100 from 15, and 300 from 45.
TEMPERATURE_A_DOUBLING, COLD_ROUNDS = 5, 128
ROUNDS_A_SECOND = 60


def cooling(rounds: float, spent: float) -> int:
    """The temperature when a share of the polish is spent. A short polish does best with none."""
    return int(TEMPERATURE_A_DOUBLING * math.log2(max(rounds / COLD_ROUNDS, 1)) * (1 - spent))


class Clock:
    def __init__(self, time_limit: float, started: float) -> None:
        """`started` is by `time.monotonic`. The solver has been loaded since."""
        loading = time.monotonic() - started
        self._deadline = started + time_limit - RESERVE_SECONDS - RESERVE_SHARE_OF_LOADING * loading

    def searches(self) -> Iterator[Widths]:
        """A quick game makes sure of a plan, and then a wide one takes its share of the rest."""
        last_turn = self._deadline - FINISHING_SECONDS
        yield FixedWidths(1, last_turn)
        if (now := time.monotonic()) < last_turn:
            yield TimedWidths(now + BEAM_SHARE * (last_turn - now), last_turn)

    def temperatures(self) -> Iterator[int]:
        seconds = self._deadline - time.monotonic()
        while (left := self._deadline - time.monotonic()) > 0:
            logging.getLogger(__name__).info("Polishing for %.0f s more", left)
            yield cooling(seconds * ROUNDS_A_SECOND, 1 - left / seconds)


class Effort:
    """The beam's width, and as many rounds of polish: about the shares that the clock gives."""

    def __init__(self, effort: int) -> None:
        self._effort = checked_integer("`effort`", effort, 1, WIDEST)

    def searches(self) -> Iterator[Widths]:
        return map(FixedWidths, sorted({1, self._effort}))

    def temperatures(self) -> Iterator[int]:
        for done in range(self._effort):
            logging.getLogger(__name__).info("Polishing: round %d of %d", done + 1, self._effort)
            yield cooling(self._effort, done / self._effort)


Budget = Clock | Effort
