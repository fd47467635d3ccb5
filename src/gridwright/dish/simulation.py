"""The library's way in: a dish of any size, for any number of days.

period  the fewest days after which a dish on its cycle returns; it divides every lap
begins  the first day whose dish ever returns
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, overload

from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads
from gridwright.dish.engine.budget import WORK_LIMIT, Budget, check_work
from gridwright.dish.engine.cycles import passes
from gridwright.dish.rules import Dna
from gridwright.errors import checked_integer, checked_limit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from gridwright.dish.engine.sparse import AnyDish, SparseDish
    from gridwright.dish.engine.stepper import Stepper

MOST_COUNTED_DAYS = 10**7
# A run this short is played again day by day, so that no repeat within it is missed.
THOROUGH_DAYS, THOROUGH_WORK = 10**5, 2 * 10**9
_USUAL_LAP = 24  # a tree's passes are powers of two, and would long miss a period of 3

Cells = TypeVar("Cells")


class Cycle(NamedTuple):
    begins: int
    period: int

    def first_day_like(self, day: int) -> int:
        return min(day, self.begins + (day - self.begins) % self.period)


class Growth(NamedTuple, Generic[Cells]):
    cells: Cells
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
    else raises InputError. A large, busy dish uses up to `threads` threads, by default one a core.

    Takes time in proportion to cells x days at most, and less for land or days that repeat.
    Raises BudgetError if the work is past `work_limit` and no repeat shows soon.
    """
    return checked_run(checked_cells(cells), dna, days, threads, work_limit).finish()


@overload
def grow(
    cells: SparseDish,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = ...,
    work_limit: float = ...,
    watch: Callable[[int], None] = ...,
) -> Growth[SparseDish]: ...
@overload
def grow(
    cells: ArrayLike,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = ...,
    work_limit: float = ...,
    watch: Callable[[int], None] = ...,
) -> Growth[NDArray[np.uint8]]: ...
def grow(
    cells: ArrayLike | SparseDish,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
    watch: Callable[[int], None] = lambda day: None,
) -> Growth[Any]:
    """As `simulate`, and with the cycle if one is found. `watch` hears of each day reached.

    A SparseDish grows into a SparseDish.
    """
    from gridwright.dish.engine.sparse import SparseDish

    run = checked_run(checked_dish(cells), dna, days, threads, work_limit)
    for day in run:
        watch(day)
    last = SparseDish.of(run.dish()) if isinstance(cells, SparseDish) else run.finish()
    return Growth(last, run.cycle())


def daily_counts(
    cells: ArrayLike | SparseDish, dna: Iterable[int], days: int, *, work_limit: float = WORK_LIMIT
) -> Iterator[tuple[int, ...]]:
    """For each day from 0 to `days`, how many cells have density 0, 1, 2 and 3.

    No day is skipped, so there may be at most 10^7. The arguments are checked at once. A colony
    that outgrows `work_limit` raises BudgetError later, as the days are taken.
    """
    from gridwright.dish.engine.stepper import Stepper

    start, changes = checked_dish(cells), checked_dna(dna)
    days = checked_integer("the days to count", days, 0, MOST_COUNTED_DAYS)
    budget = Budget(checked_limit("work_limit", work_limit))
    stepper = Stepper(start, changes, threads=1)
    check_work(min(stepper.daily_work(), start.size) * days, work_limit)

    def counts() -> Iterator[tuple[int, ...]]:
        yield stepper.counts()
        for day in range(1, days + 1):
            stepper.advance_by(1)
            budget.charge(min(stepper.daily_work(), start.size), days - day)
            yield stepper.counts()

    return counts()


class Run:
    """One dish on its way to its last day. Iterating grows it, and yields each day reached."""

    def __init__(
        self, start: AnyDish, dna: Dna, days: int, threads: int | None, budget: Budget
    ) -> None:
        from gridwright.dish.engine.stepper import Stepper

        self._start, self._dna, self._days, self._threads = start, dna, days, threads
        self._stepper = Stepper(start, dna, threads)
        self._passes = budget.meter(passes(self._stepper, days), self._stepper.daily_work)
        self.day = self._lap = self._day_on_cycle = 0
        self._last: AnyDish | None = None

    def __iter__(self) -> Iterator[int]:
        for stepped, left, lap in self._passes:
            if lap and not self._lap:
                self._lap, self._day_on_cycle = lap, stepped - lap
            self.day = self._days - left
            yield self.day

    def dish(self) -> AnyDish:
        """On `day`."""
        if self._last is None and self.day == self._days:
            self._last = self._stepper.dish()
        return self._stepper.dish() if self._last is None else self._last

    def finish(self) -> NDArray[np.uint8]:
        """The last day's dish, as an array of the caller's own."""
        import numpy as np

        for _ in self:
            pass
        return np.array(self.dish(), order="C", copy=None if self._days else True)

    def cycle(self) -> Cycle | None:
        """Once the last day is reached."""
        from gridwright.dish.engine.stepper import Stepper

        last, lap, day_on_cycle = self.dish(), self._lap, self._day_on_cycle
        thorough_days = min(THOROUGH_DAYS, THOROUGH_WORK // self._stepper.most_daily_work)
        if not lap and 0 < self._days <= thorough_days:
            daily = Stepper(last, self._dna, self._threads, is_daily=True)
            day_on_cycle = _days_to_mark(daily, self._start, self._days)
            lap = self._days - day_on_cycle
        elif not lap and self._days >= _USUAL_LAP and self._stepper.is_tree:
            lap, day_on_cycle = _USUAL_LAP * _returns_after(self._stepper, _USUAL_LAP), self._days
        if not lap:
            return None
        stepper = Stepper(last, self._dna, self._threads)
        period = _period(stepper, lap)
        return Cycle(_first_day_on_cycle(stepper, self._start, period, day_on_cycle), period)


def checked_run(
    start: AnyDish, dna: Iterable[int], days: int, threads: int | None, work_limit: float
) -> Run:
    changes, days = checked_dna(dna), checked_integer("days", days, least=0)
    budget = Budget(checked_limit("work_limit", work_limit))
    return Run(start, changes, days, checked_threads(threads), budget)


def checked_dish(cells: ArrayLike | SparseDish) -> AnyDish:
    from gridwright.dish.engine.sparse import SparseDish

    return cells if isinstance(cells, SparseDish) else checked_cells(cells)


def _days_to_mark(stepper: Stepper, start: AnyDish, most: int) -> int:
    stepper.load(start)
    day = 0
    while day < most and not stepper.is_at_mark():
        day += stepper.advance(min(most - day, stepper.days_per_pass))
    return day


def _period(stepper: Stepper, lap: int) -> int:
    """Given a stepper that is on the cycle."""
    period = lap
    for prime in _prime_factors(lap):
        if _returns_after(stepper, period // prime):
            period //= prime
    return period


def _first_day_on_cycle(stepper: Stepper, start: AnyDish, period: int, day_on_cycle: int) -> int:
    """By bisection: the dish of day `before` never returns, and that of `day_on_cycle` does."""
    before, saved = -1, start
    while day_on_cycle - before > 1:
        middle = (before + day_on_cycle) // 2
        stepper.load(saved)
        stepper.advance_by(middle - max(before, 0))
        probed = stepper.dish()
        if _returns_after(stepper, period):
            day_on_cycle = middle
        else:
            before, saved = middle, probed
    return day_on_cycle


def _returns_after(stepper: Stepper, days: int) -> bool:
    stepper.mark()
    stepper.advance_by(days)
    return stepper.is_at_mark()


def _prime_factors(number: int) -> Iterator[int]:
    """Each as often as it divides."""
    factor = 2
    while factor * factor <= number:
        if number % factor:
            factor += 1
        else:
            number //= factor
            yield factor
    if number > 1:
        yield number
