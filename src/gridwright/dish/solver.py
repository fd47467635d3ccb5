"""The solver: each culture goes to the stepper that will finish first, start-up included."""

import math
import time
from collections.abc import Iterator
from typing import Annotated

from gridwright.dish.arguments import as_array, checked_cells, checked_dna, checked_threads
from gridwright.dish.engine.big_integer import BigIntegerStepper
from gridwright.dish.engine.budget import WORK_LIMIT, Budget
from gridwright.dish.engine.cycles import passes
from gridwright.dish.formats import format_answer
from gridwright.dish.rules import Case, Culture, Dish
from gridwright.dish.simulation import Run
from gridwright.errors import checked_limit

# The standard library makes about this many cell updates in the time that the engine takes to load.
LIGHT_CASE_UPDATES = 10**8
# A heavier case is given this many all the same, because most dishes that repeat do so early.
PROBE_UPDATES = 10**7


def solve(
    case: Case,
    *,
    time_limit: Annotated[float | None, "Give up after this many seconds."] = None,
    work_limit: Annotated[
        float, "Refuse more cell updates than this unless the dish repeats; inf for no limit."
    ] = WORK_LIMIT,
    threads: Annotated[int | None, "Most threads for a large dish; by default one a core."] = None,
) -> str:
    """The pictures of the dishes on their last days. Raises BudgetError past either limit."""
    seconds = math.inf if time_limit is None else checked_limit("`time_limit`", time_limit)
    budget = Budget(checked_limit("the work limit", work_limit), time.monotonic() + seconds)
    return format_answer(final_dishes(case, budget, checked_threads(threads)))


def final_dishes(case: Case, budget: Budget, threads: int | None = None) -> Iterator[Dish]:
    is_light = case.cell_updates <= LIGHT_CASE_UPDATES
    probe_days = PROBE_UPDATES // sum(culture.area for culture in case.cultures)
    for culture in case.cultures:
        dish = _try_big_integer(culture, culture.days if is_light else probe_days, budget)
        yield dish or _use_engine(culture, budget, threads)


def _try_big_integer(culture: Culture, most_days: int, budget: Budget) -> Dish | None:
    """The last day's dish, or None if stepping `most_days` days does not reveal it."""
    if most_days < min(culture.days, BigIntegerStepper.days_per_pass):
        return None
    stepper = BigIntegerStepper(culture.dish, culture.dna)
    for progress in budget.meter(passes(stepper, culture.days), lambda: culture.area):
        if progress.days_stepped >= most_days and progress.days_left:
            return None
    return stepper.dish()


def _use_engine(culture: Culture, budget: Budget, threads: int | None) -> Dish:
    cells = checked_cells(as_array(culture.dish))
    grown = Run(cells, checked_dna(culture.dna), culture.days, threads, budget).finish()
    return tuple(row.tobytes() for row in grown)
