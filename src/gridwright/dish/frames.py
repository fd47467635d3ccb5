"""The days that a replay shows, when there are too many to show them all.

frame  one day of a dish, as the codes of a window's blocks, with its population
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.kernel import Box
from gridwright.dish.engine.sparse import AnyDish, bounds_of
from gridwright.dish.engine.stepper import Stepper
from gridwright.dish.rules import Dna
from gridwright.dish.simulation import Cycle
from gridwright.dish.window import Window

MOST_FRAMES, MOST_SHOWN_CELLS = 1001, 2_500_000
WIDEST_EVEN_GAP = 1000  # days; beyond it, even gaps would miss all of the early growth


class Frame(NamedTuple):
    day: int
    codes: NDArray[np.uint8]
    counts: tuple[int, ...]  # of the whole dish, by density


def shown_days(days: int, most: int) -> list[int]:
    """Every day, or else days evenly spread; in a very long run, half go to the first days."""
    if days < most:
        return list(range(days + 1))
    first = most // 2 if days > WIDEST_EVEN_GAP * most else 0
    gaps = most - first - 1
    return [*range(first), *(first + (days - first) * gap // gaps for gap in range(gaps + 1))]


def days_of(shape: tuple[int, ...], days: int, dishes: int = 1) -> list[int]:
    """The days that get a frame. So many `dishes` share the limits."""
    longest = max(Window.whole(shape).shape)
    blocks = math.prod(min(side, longest) for side in shape)  # the most that any window has
    return shown_days(days, min(MOST_FRAMES, MOST_SHOWN_CELLS // blocks) // dishes)


class Film:
    """The shown days of one run, for checked arguments. Each method steps through the run once."""

    def __init__(
        self,
        cells: AnyDish,
        dna: Dna,
        days: int,
        cycle: Cycle | None,
        dishes: int = 1,
        threads: int | None = None,
    ) -> None:
        self._cells, self._dna, self._threads = cells, dna, threads
        shown = days_of(cells.shape, days, dishes)
        self._alike = {day: cycle.first_day_like(day) if cycle else day for day in shown}

    def window(self) -> Window:
        """Of a dish too large to show each cell, the part in which any shown day has life."""
        whole = Window.whole(self._cells.shape)
        if whole.is_exact:
            return whole
        living = None
        for _, stepper in self._each_day():
            if box := bounds_of(stepper.dish()):
                tops, lefts, bottoms, rights = zip(box, living or box)
                living = Box(min(tops), min(lefts), max(bottoms), max(rights))
                if living == whole.box:
                    break
        return Window.about(living, self._cells.shape)

    def frames(self, window: Window) -> list[Frame]:
        seen = {day: (window.codes(each.dish()), each.counts()) for day, each in self._each_day()}
        return [Frame(day, *seen[first]) for day, first in self._alike.items()]

    def _each_day(self) -> Iterator[tuple[int, Stepper]]:
        today, stepper = 0, Stepper(self._cells, self._dna, self._threads)
        for day in sorted(set(self._alike.values())):
            stepper.advance_by(day - today)
            yield (today := day), stepper
