"""Limits on a run. Most DNA never repeats, and then no method can reach day 10^18.

work    the cell updates really made, which leaves out land and days that only repeat
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gridwright.dish.engine.cycles import Progress
from gridwright.errors import GridwrightError, checked_limit

WORK_LIMIT = 1e13  # minutes on the vector kernel
SEARCH_WORK = 1e11  # seconds: how long a run that is past the limit may look for a repeat
_DAILY_SLOWNESS = 10  # of stepping and counting a day at a time


class BudgetError(GridwrightError):
    """The last day cannot be reached within the work limit or the time limit."""


@dataclass
class Budget:
    """What all the cultures of one case may spend together."""

    work_limit: float = WORK_LIMIT
    deadline: float = math.inf  # on the clock of time.monotonic
    work_done: float = 0

    def meter(self, run: Iterator[Progress], daily_work: Callable[[], float]) -> Iterator[Progress]:
        """Pass on the progress of a run while charging for it. Raises BudgetError.

        `daily_work` tells what the last pass cost, and the days to come are taken to cost as much.
        """
        search_ends = min(self.work_done + SEARCH_WORK, self.work_limit)
        days_charged = 0
        for progress in run:
            rate = daily_work()
            self.work_done += (progress.days_stepped - days_charged) * rate
            days_charged = progress.days_stepped
            if progress.days_left:
                if time.monotonic() > self.deadline:
                    raise BudgetError(f"the time limit ran out on day {progress.days_stepped:,}")
                whole_work = self.work_done + progress.days_left * rate
                if self.work_done >= search_ends and whole_work > self.work_limit:
                    raise BudgetError(self._refusal(progress))
            yield progress

    def charge(self, daily_work: float, days_left: int) -> None:
        """For one day of a run that no repeat could shorten. Raises BudgetError."""
        self.work_done += daily_work
        if self.work_done >= min(SEARCH_WORK / _DAILY_SLOWNESS, self.work_limit):
            check_work(self.work_done + days_left * daily_work, self.work_limit)

    def _refusal(self, progress: Progress) -> str:
        return (
            f"no repeat was found in {progress.days_stepped:,} days, and the last day lies "
            + _past(self.work_limit)
        )


def check_work(work: float, work_limit: float) -> None:
    """For work of which nothing can be skipped. Raises BudgetError."""
    if work > checked_limit("work_limit", work_limit):
        raise BudgetError(f"the work of {work:.3g} cell updates lies {_past(work_limit)}")


def _past(work_limit: float) -> str:
    return (
        f"past the work limit of {work_limit:g} cell updates; raise it with `work_limit`"
        " when you solve, run, play or survey"
    )
