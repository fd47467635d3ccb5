"""The days and the cells that a replay shows, when there are too many to show them all.

frame    one day of a dish, with its population
spacing  only every so-manyth row and column is shown
code     a shown cell as a byte: its density, then four bits of total, then WRONG
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.recurrence import Cycle, advance_by
from gridwright.dish.engine.stepper import vector_stepper
from gridwright.dish.rules import Dna

MOST_FRAMES, MOST_SHOWN_SIDE, MOST_SHOWN_CELLS = 1001, 256, 2_500_000
WIDEST_EVEN_GAP = 1000  # days; beyond it, even gaps would miss all of the early growth
TOTAL_SHIFT, WRONG = 2, 64


class Frame(NamedTuple):
    day: int
    codes: NDArray[np.uint8]
    counts: tuple[int, ...]  # of the whole dish, by density


def spacing_for(cells: NDArray[Any]) -> int:
    return int(-(-max(cells.shape) // MOST_SHOWN_SIDE))


def shown_days(days: int, most: int) -> list[int]:
    """Every day, or else days evenly spread; in a very long run, half go to the first days."""
    if days < most:
        return list(range(days + 1))
    first = most // 2 if days > WIDEST_EVEN_GAP * most else 0
    gaps = most - first - 1
    return [*range(first), *(first + (days - first) * gap // gaps for gap in range(gaps + 1))]


def days_of(cells: NDArray[Any], days: int, dishes: int = 1) -> list[int]:
    """The days that get a frame."""
    spacing = spacing_for(cells)
    most = min(MOST_FRAMES, MOST_SHOWN_CELLS // cells[::spacing, ::spacing].size) // dishes
    return shown_days(days, most)


def frames_of(
    cells: NDArray[Any], dna: Dna, days: int, cycle: Cycle | None, dishes: int = 1
) -> Iterator[Frame]:
    """For checked arguments. So many `dishes` share the limits. Steps through the run once."""
    spacing = spacing_for(cells)
    shown = days_of(cells, days, dishes)
    alike = {day: cycle.first_day_like(day) if cycle else day for day in shown}
    seen, today = {}, 0
    with vector_stepper(cells, dna, threads=None) as stepper:
        for day in sorted(set(alike.values())):
            advance_by(stepper, day - today)
            seen[day], today = (_codes(stepper.cells(), spacing), stepper.counts()), day
    return (Frame(day, *seen[first]) for day, first in alike.items())


def _codes(cells: NDArray[np.uint8], spacing: int) -> NDArray[np.uint8]:
    height, width = cells.shape
    ys, xs = np.ogrid[:height:spacing, :width:spacing]
    totals = np.zeros_like(cells[ys, xs])
    for y, x in (ys, xs), (ys - 1, xs), (ys + 1, xs), (ys, xs - 1), (ys, xs + 1):
        inside = (y >= 0) & (y < height) & (x >= 0) & (x < width)
        totals += cells[y % height, x % width] * inside
    codes: NDArray[np.uint8] = cells[ys, xs] | totals << np.uint8(TOTAL_SHIFT)
    return codes
