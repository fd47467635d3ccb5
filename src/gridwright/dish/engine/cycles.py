"""Reaching a far day by noticing that the dish repeats: Brent's method, with one saved dish.

pass    the days that a stepper advances at a time; between passes Python, and so Ctrl-C, runs
mark    the saved dish, renewed whenever the day has doubled
lap     the days from the mark to its return: a multiple of the period

Whole dishes are compared, never hashes, so the result is exact. A dish that enters a cycle on day
S with period P is caught within a few times S + lcm(P, C) days, if it is compared every C days.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol


class Stepper(Protocol):
    """A growing dish."""

    @property
    def days_per_pass(self) -> int:
        """The most that `advance` may be asked for."""

    def advance(self, days: int) -> int:
        """Grow for `days`, at most a pass, or stop early. Returns the days grown, perhaps 0."""

    def mark(self) -> None:
        """Save the dish as it is now."""

    def is_at_mark(self) -> bool:
        """Whether the dish equals the one last saved."""


class Progress(NamedTuple):
    days_stepped: int
    days_left: int  # falls to less than a lap when a repeat is found
    lap: int = 0  # in the pass that finds a repeat


def passes(stepper: Stepper, days: int) -> Iterator[Progress]:
    """Take the stepper `days` days on, yielding after each pass."""
    stepped, left, marked_day = 0, days, 0
    while left:
        span = stepper.advance(min(stepper.days_per_pass, left))
        stepped, left, lap = stepped + span, left - span, 0
        if 0 < marked_day < stepped and stepper.is_at_mark():
            lap = stepped - marked_day
            left %= lap
        elif left and stepped >= 2 * marked_day:
            stepper.mark()
            marked_day = stepped
        yield Progress(stepped, left, lap)
