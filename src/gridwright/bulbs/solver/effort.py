"""How much work each step may take. Less effort costs experiments, never correctness."""

from __future__ import annotations

import sys
from time import process_time
from typing import NamedTuple


class Effort(NamedTuple):
    flatten_at: int  # the hypothesis set is listed in full once it is this small
    stay_flat_to: int  # and stays flat while it grows to this size
    longest_list: int  # entries in either half
    fill_to: int  # hypotheses to grow to after flattening
    top_up_to: int  # and between flattenings
    sample: int  # hypotheses on which an experiment is chosen
    anneals: int  # drafts of an experiment
    climb_below: int  # hypotheses under which drafts are improved by hill-climbing
    endgame_at: int  # and at which the climb aims at the answer itself
    climb_steps: int
    paddings: int  # tried on each finalist

    @property
    def riders(self) -> int:
        """So many lamps with a known count of H have about as many hypotheses as fill a list."""
        return self.longest_list.bit_length() + 1


# The efforts are tuned on generated rooms. Only PyPy is fast enough for the longest lists.
PYPY_EFFORT = Effort(
    flatten_at=1 << 16,
    stay_flat_to=1 << 14,
    longest_list=1 << 16,
    fill_to=1 << 32,
    top_up_to=1 << 22,
    sample=800,
    anneals=6,
    climb_below=1 << 33,
    endgame_at=300,
    climb_steps=120,
    paddings=100,
)
CPYTHON_EFFORT = Effort(
    flatten_at=1 << 14,
    stay_flat_to=1 << 12,
    longest_list=1 << 15,
    fill_to=1 << 29,
    top_up_to=1 << 20,
    sample=1000,
    anneals=5,
    climb_below=1 << 18,
    endgame_at=300,
    climb_steps=200,
    paddings=40,
)
REDUCED_EFFORT = Effort(
    flatten_at=1 << 12,
    stay_flat_to=1 << 10,
    longest_list=1 << 13,
    fill_to=1 << 25,
    top_up_to=1 << 17,
    sample=400,
    anneals=2,
    climb_below=1 << 10,
    endgame_at=100,
    climb_steps=50,
    paddings=20,
)
LEAST_EFFORT = Effort(
    flatten_at=1 << 9,
    stay_flat_to=1 << 7,
    longest_list=1 << 10,
    fill_to=1 << 19,
    top_up_to=1 << 13,
    sample=128,
    anneals=1,
    climb_below=0,
    endgame_at=0,
    climb_steps=0,
    paddings=8,
)

# Each effort, with the share of the time limit up to which it is made.
SCHEDULE = [
    (PYPY_EFFORT if sys.implementation.name == "pypy" else CPYTHON_EFFORT, 0.65),
    (REDUCED_EFFORT, 0.8),
]
USUAL_ROUNDS = 35
ROUND_RESERVE = 0.01  # of the time limit: about what a round at a lower effort takes a slow machine


class Clock:
    """Lowers the effort as the CPU time runs out, so that a slow machine still finishes."""

    def __init__(self, time_limit: float) -> None:
        self._start, self._time_limit = process_time(), time_limit
        self._rounds, self._committed = 0, 0.0

    def effort(self) -> Effort:
        """For the next round. It never rises, and falls sooner the more rounds are to come."""
        spent = (process_time() - self._start) / self._time_limit
        reserve = ROUND_RESERVE * max(0, USUAL_ROUNDS - self._rounds)
        self._rounds += 1
        self._committed = max(self._committed, spent + reserve)
        return next((effort for effort, until in SCHEDULE if self._committed < until), LEAST_EFFORT)
