"""The library's way in: a dish as an array, of any size, for any number of days."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads
from gridwright.dish.engine.budget import WORK_LIMIT, Budget, check_work
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.recurrence import Cycle, advance_by, exact_cycle, lap_to_last_day
from gridwright.dish.rules import Dna
from gridwright.errors import checked_integer, checked_limit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MOST_COUNTED_DAYS = 10**7
# A run this short is played again day by day, so that no repeat within it is missed.
THOROUGH_DAYS, THOROUGH_WORK = 10**5, 2 * 10**9
_STILL_DAYS = 24  # between two marks, most blinking land comes back to where it was


class Growth(NamedTuple):
    cells: NDArray[np.uint8]
    cycle: Cycle | None  # None if no repeat was found


def simulate(
    cells: ArrayLike,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> NDArray[np.uint8]:
    """The dish after `days` days, as a new array.

    `cells` is a 2-D array of integers from 0 to 3, and `dna` 16 integers from -3 to 3; anything
    else raises InputError. A large dish uses up to `threads` threads, by default one a core.

    Takes time in proportion to the changing area x days, or less if the dish repeats, and under
    3 bytes a cell. Raises BudgetError if the work is past `work_limit` and no repeat shows soon.
    """
    start, changes, days, threads, budget = _checked(cells, dna, days, threads, work_limit)

    from gridwright.dish.engine.stepper import grow_in_vectors  # Numba is slow to import

    return grow_in_vectors(start, changes, days, threads, budget)


def grow(
    cells: ArrayLike,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
    watch: Callable[[int], None] = lambda day: None,
) -> Growth:
    """As `simulate`, and with the cycle if one is found. `watch` hears of each day reached."""
    start, changes, days, threads, budget = _checked(cells, dna, days, threads, work_limit)

    from gridwright.dish.engine.stepper import vector_stepper

    with vector_stepper(start, changes, threads) as stepper:
        lap = day = 0
        for progress in budget.meter(passes(stepper, days), stepper.daily_work):
            watch(day := progress.days_stepped)
            if lap := progress.lap:
                break
        if not lap and days <= min(THOROUGH_DAYS, THOROUGH_WORK // stepper.most_daily_work):
            lap = lap_to_last_day(stepper, days)
        cycle = exact_cycle(stepper, lap, day - lap) if lap else None
        if cycle:
            stepper.restart()
            advance_by(stepper, cycle.first_day_like(days))
        return Growth(stepper.cells(), cycle)


def daily_counts(
    cells: ArrayLike, dna: Iterable[int], days: int, *, work_limit: float = WORK_LIMIT
) -> Iterator[tuple[int, ...]]:
    """For each day from 0 to `days`, how many cells have density 0, 1, 2 and 3.

    No day is skipped, so there may be at most 10^7. The arguments are checked at once. A colony
    that outgrows `work_limit` raises BudgetError later, as the days are taken.
    """
    start, changes = checked_cells(cells), checked_dna(dna)
    days = checked_integer("the days to count", days, 0, MOST_COUNTED_DAYS)
    budget = Budget(checked_limit("work_limit", work_limit))

    from gridwright.dish.engine.stepper import vector_stepper

    with vector_stepper(start, changes, threads=1) as stepper:  # one thread needs no pool
        check_work(min(stepper.daily_work(), start.size) * days, work_limit)

    def counts() -> Iterator[tuple[int, ...]]:
        yield stepper.counts()
        for day in range(1, days + 1):
            budget.charge(min(stepper.daily_work(), start.size), days - day)
            stepper.advance(1)
            if day % _STILL_DAYS == 0 and (day // _STILL_DAYS).bit_count() == 1:
                stepper.mark()  # which lets it change its form
            yield stepper.counts()

    return counts()


def _checked(
    cells: ArrayLike, dna: Iterable[int], days: int, threads: int | None, work_limit: float
) -> tuple[NDArray[Any], Dna, int, int | None, Budget]:
    return (
        checked_cells(cells),
        checked_dna(dna),
        checked_integer("days", days, least=0),
        checked_threads(threads),
        Budget(checked_limit("work_limit", work_limit)),
    )
