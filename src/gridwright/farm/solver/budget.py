"""How the time is shared between the beam and the polish: by the clock, or by a fixed effort."""

import logging
import math
import time
from collections.abc import Iterator

from gridwright.errors import checked_integer
from gridwright.farm.solver.beam.pace import WIDEST, ClockPace, FixedPace, Pace

# The polish can stop at any moment, so it comes last and takes up whatever the beam leaves.
# Twice the time gains it some 550 plants, and the beam some 2,000.
BEAM_SHARE = 0.76
# What is kept back for the start before our clock and for the exit, which are slow on a machine
# that was slow to load the solver.
RESERVE_SECONDS, RESERVE_SHARE_OF_LOADING = 0.2, 2.25
FINISHING_SECONDS = 0.3  # for the turns after a search that had to be cut short
# On four plans, 500 rounds gained 4,000 from a heat of 0, 4,100 from 15, and 300 from 45.
HEAT_A_DOUBLING, COLD_ROUNDS = 5, 128
ROUNDS_A_SECOND = 60


def cooling(rounds: float, spent: float) -> int:
    """The heat when a share of the polish is spent. A short polish does best with none."""
    return int(HEAT_A_DOUBLING * math.log2(max(rounds / COLD_ROUNDS, 1)) * (1 - spent))


class Clock:
    def __init__(self, time_limit: float, started: float) -> None:
        """`started` is by `time.monotonic`. The solver has been loaded since."""
        loading = time.monotonic() - started
        self._deadline = started + time_limit - RESERVE_SECONDS - RESERVE_SHARE_OF_LOADING * loading

    def paces(self) -> Iterator[Pace]:
        """A quick game makes sure of a plan, and then a wide one takes its share of the rest."""
        last_turn = self._deadline - FINISHING_SECONDS
        yield FixedPace(1, last_turn)
        if (now := time.monotonic()) < last_turn:
            yield ClockPace(now + BEAM_SHARE * (last_turn - now), last_turn)

    def heats(self) -> Iterator[int]:
        seconds = self._deadline - time.monotonic()
        while (left := self._deadline - time.monotonic()) > 0:
            logging.getLogger(__name__).info("Polishing for %.0f s more", left)
            yield cooling(seconds * ROUNDS_A_SECOND, 1 - left / seconds)


class Effort:
    """The beam's width, and as many rounds of polish: about the shares that the clock gives."""

    def __init__(self, effort: int) -> None:
        self._effort = checked_integer("`effort`", effort, 1, WIDEST)

    def paces(self) -> Iterator[Pace]:
        return map(FixedPace, sorted({1, self._effort}))

    def heats(self) -> Iterator[int]:
        for done in range(self._effort):
            logging.getLogger(__name__).info("Polishing: round %d of %d", done + 1, self._effort)
            yield cooling(self._effort, done / self._effort)


Budget = Clock | Effort
