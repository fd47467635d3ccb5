"""What each of many DNA programs does to one dish.

fate     a program's class, judged on the last day; the dish has repeated if that day equals an
         earlier one
finding  a program with its fate
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.checks import checked_integer
from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads, core_count
from gridwright.dish.engine.budget import WORK_LIMIT, check_work
from gridwright.dish.rules import DNA_LENGTH, MOST_DENSITY, Dna
from gridwright.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from numpy.typing import ArrayLike, NDArray

    from gridwright.dish.lab.programs import Space

# Together they keep one pair of programs under a second, for Ctrl-C waits for a batch to end.
MOST_SIDE, MOST_DAYS = 256, 10**5
BATCH_WORK, LARGEST_BATCH = 10**9, 2048


class Fate(StrEnum):
    DIES = "dies"  # stays empty
    FILLS = "fills"  # stays at density 3 everywhere
    FREEZES = "freezes"  # stays as it is in any other way
    CYCLES = "cycles"
    UNREPEATED = "unrepeated"


class Finding(NamedTuple):
    dna: Dna
    fate: Fate
    period: int | None
    mean_density: float  # on the last day


class Batch(NamedTuple):
    """Findings as arrays, which are quicker to count and to write. A period of 0 is none."""

    programs: NDArray[Any]
    fates: NDArray[Any]  # places in Fate
    periods: NDArray[Any]
    mean_densities: NDArray[Any]

    def findings(self) -> Iterator[Finding]:
        fates = list(Fate)
        for dna, fate, period, mean_density in zip(*(column.tolist() for column in self)):
            yield Finding(tuple(dna), fates[fate], period or None, mean_density)

    def select(self, rows: NDArray[Any]) -> Batch:
        return Batch(*(column[rows] for column in self))


def survey(
    cells: ArrayLike,
    days: int,
    count: int,
    *,
    seed: int = 0,
    dna: Iterable[int] | None = None,
    vary: Iterable[int] | None = None,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> Iterator[Finding]:
    """The findings of `count` programs that all act differently, in an order that `seed` fixes.

    Given `dna`, only its entries in `vary` change; if that leaves `count` programs or fewer, each
    is tried once, in rising order. Memory does not grow with `count`. The arguments are checked at
    once: raises InputError, or BudgetError if cells x days x programs is past `work_limit`.
    """
    batches = survey_in_batches(cells, days, count, seed, dna, vary, threads, work_limit)
    return chain.from_iterable(map(Batch.findings, batches))


def survey_in_batches(
    cells: ArrayLike,
    days: int,
    count: int,
    seed: int,
    dna: Iterable[int] | None,
    vary: Iterable[int] | None,
    threads: int | None,
    work_limit: float,
) -> Iterator[Batch]:
    start, space = checked_cells(cells), _checked_space(dna, vary)
    checked_integer("each side of a surveyed dish", max(start.shape), 1, MOST_SIDE)
    days = checked_integer("the days of a survey", days, 1, MOST_DAYS)
    count = min(checked_integer("the count", count, least=1), space.size)
    seed = checked_integer("the seed", seed, least=0)
    workers = min(checked_threads(threads) or core_count(), core_count())
    check_work(start.size * days * count, work_limit)
    return _batches(start, days, space, count, seed, workers)


def _checked_space(dna: Iterable[int] | None, vary: Iterable[int] | None) -> Space:
    from gridwright.dish.lab.programs import Space

    if dna is None and vary is None:
        return Space()
    if dna is None or not isinstance(vary, Iterable):
        raise InputError("expected a DNA and its entries to vary together, or neither")
    free = {checked_integer("an entry to vary", entry, 0, DNA_LENGTH - 1) for entry in vary}
    return Space(checked_dna(dna), sorted(free))


def _batches(
    start: NDArray[Any], days: int, space: Space, count: int, seed: int, workers: int
) -> Iterator[Batch]:
    from concurrent.futures import ThreadPoolExecutor

    import numpy as np

    from gridwright.dish.engine.batch import run_batch

    size = max(2, min(LARGEST_BATCH, BATCH_WORK // (start.size * days)))

    def examine(first: int) -> Batch:
        ranks = np.arange(first, min(first + size, count), dtype=np.uint64)
        programs = space.programs(ranks if count == space.size else space.shuffled(ranks, seed))
        periods, totals = run_batch(start, programs, days)
        still, full = periods == 1, totals == MOST_DENSITY * start.size
        in_order_of_fate = [still & (totals == 0), still & full, still, periods > 1, periods == 0]
        return Batch(programs, np.argmax(in_order_of_fate, axis=0), periods, totals / start.size)

    pool = ThreadPoolExecutor(workers)
    batches: deque[Future[Batch]] = deque()
    try:
        for first in range(0, count, size):
            batches.append(pool.submit(examine, first))
            if len(batches) > 2 * workers:
                yield batches.popleft().result()
        for batch in batches:
            yield batch.result()
    finally:
        pool.shutdown(cancel_futures=True)
