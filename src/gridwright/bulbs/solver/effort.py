"""How much work each round may take, and the clock that decides it.

Less effort costs experiments, never correctness. An experiment under 85 costs no points, and one
room past the time limit costs 78, so the clock always keeps time to finish at the least effort.
"""

from __future__ import annotations

import sys
from importlib import import_module
from time import process_time
from typing import NamedTuple


class Effort(NamedTuple):
    seconds: float  # that a round usually takes, on the machine of the benchmarks
    flatten_at: int  # the hypothesis set is listed in full once it is this small
    stay_flat_to: int  # and stays flat while it grows to this size
    longest_list: int  # entries in either half
    fill_to: int  # hypotheses to grow to after flattening
    top_up_to: int  # and between flattenings
    lamps_a_ranking: int  # new lamps that are chosen before the lines are ranked again
    sample: int  # hypotheses on which an experiment is chosen
    anneals: int  # drafts of an experiment
    passes: int  # of each anneal over all the lamps, at most
    climb_below: int  # hypotheses under which drafts are improved by hill-climbing
    endgame_at: int  # and at which the climb aims at the answer itself
    climb_steps: int
    paddings: int  # tried on each finalist
    lamp_tries: int = 10_000  # lamps weighed to choose one; where lines lean, that could be all
    votes: bool = True  # whether to learn where in the room the H lamps lie

    @property
    def riders(self) -> int:
        """So many lamps with a known count of H have about as many hypotheses as fill a list."""
        return self.longest_list.bit_length() + 1


# The efforts are tuned on generated rooms. Only PyPy is fast enough for the longest lists.
PYPY_EFFORT = Effort(
    seconds=0.06,
    flatten_at=1 << 16,
    stay_flat_to=1 << 14,
    longest_list=1 << 16,
    fill_to=1 << 32,
    top_up_to=1 << 22,
    lamps_a_ranking=1,
    sample=800,
    anneals=6,
    passes=14,
    climb_below=1 << 33,
    endgame_at=300,
    climb_steps=120,
    paddings=100,
)
CPYTHON_EFFORT = Effort(
    seconds=0.06,
    flatten_at=1 << 14,
    stay_flat_to=1 << 12,
    longest_list=1 << 15,
    fill_to=1 << 29,
    top_up_to=1 << 20,
    lamps_a_ranking=1,
    sample=1000,
    anneals=5,
    passes=14,
    climb_below=1 << 18,
    endgame_at=300,
    climb_steps=200,
    paddings=40,
)
REDUCED_EFFORT = Effort(
    seconds=0.025,
    flatten_at=1 << 12,
    stay_flat_to=1 << 10,
    longest_list=1 << 13,
    fill_to=1 << 25,
    top_up_to=1 << 17,
    lamps_a_ranking=1,
    sample=400,
    anneals=2,
    passes=14,
    climb_below=1 << 10,
    endgame_at=100,
    climb_steps=50,
    paddings=20,
    lamp_tries=100,
)
LEAST_EFFORT = Effort(
    seconds=0.01,
    flatten_at=1 << 9,
    stay_flat_to=1 << 7,
    longest_list=1 << 10,
    fill_to=1 << 19,
    top_up_to=1 << 13,
    lamps_a_ranking=12,
    sample=64,
    anneals=1,
    passes=2,
    climb_below=0,
    endgame_at=0,
    climb_steps=0,
    paddings=8,
    lamp_tries=8,
    votes=False,
)

IS_PYPY = sys.implementation.name == "pypy"
MOST_EFFORT = PYPY_EFFORT if IS_PYPY else CPYTHON_EFFORT

USUAL_START_UP = 0.09  # seconds, for PyPy to load the exported file
USABLE = 0.88  # of the time limit
USUAL_ROUNDS = 40  # at the reduced effort
COMMITTED_ROUNDS = 10  # long lists stay slow for several rounds, and some rounds take thrice others
ROUNDS_A_LINE, LAST_ROUNDS = 0.35, 10  # what is still to come at the least effort, in a bad room


class Clock:
    """Measures the machine's pace, from the start-up on, and grants the effort that it can afford.

    `start_up` is the CPU time that the process has taken so far, if it did nothing but start.
    """

    def __init__(self, time_limit: float, start_up: float = USUAL_START_UP) -> None:
        self._start, self._usable = process_time() - start_up, USABLE * time_limit
        self._usual = USUAL_START_UP  # the seconds that the work granted so far usually takes
        self._deadline = self._usable  # for this round's searches
        self._efforts = [MOST_EFFORT, REDUCED_EFFORT, LEAST_EFFORT]
        if start_up / USUAL_START_UP * USUAL_ROUNDS * REDUCED_EFFORT.seconds > self._usable:
            self._efforts = [LEAST_EFFORT]
            if IS_PYPY:  # at the least effort, compiling takes longer than it saves
                import_module("pypyjit").set_param("off")

    def effort(self, lines_left: int) -> Effort:
        """For the next round."""
        spent = process_time() - self._start
        pace = spent / self._usual
        rounds_left = LAST_ROUNDS + ROUNDS_A_LINE * lines_left
        self._deadline = self._usable - pace * rounds_left * LEAST_EFFORT.seconds
        for effort in self._efforts:
            if spent + pace * COMMITTED_ROUNDS * effort.seconds < self._deadline:
                break
        self._usual += effort.seconds
        return effort

    def is_late(self) -> bool:
        """Whether a search must stop now, with the best that it has."""
        return process_time() - self._start > self._deadline
