"""What each of many DNA programs does to one dish.

fate     a program's class, judged on the last day; the dish has repeated if that day equals an
         earlier one
finding  a program with its fate
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.checks import checked_integer
from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads, core_count
from gridwright.dish.engine.budget import WORK_LIMIT, check_work
from gridwright.dish.lab.notation import format_dna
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


class Register:
    """Counts findings as they pass, and keeps the first few of each fate that is wanted."""

    def __init__(self, wanted: Iterable[Fate], most_samples: int) -> None:
        self.tally: Counter[Fate] = Counter()
        self.samples: list[Finding] = []
        self._wanted, self._most_samples = frozenset(wanted), most_samples

    def csv_lines(self, findings: Iterable[Finding], watch: Callable[[int], None]) -> Iterator[str]:
        """The table of the wanted findings. `watch` hears how many programs have been tried."""
        yield "dna,class,period,mean_density\n"
        for tried, finding in enumerate(findings, 1):
            dna, fate, period, mean_density = finding
            self.tally[fate] += 1
            watch(tried)
            if fate in self._wanted:
                if self.tally[fate] <= self._most_samples:
                    self.samples.append(finding)
                yield f"{format_dna(dna)},{fate},{period or ''},{mean_density:.4f}\n"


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
    start, space = checked_cells(cells), _checked_space(dna, vary)
    checked_integer("each side of a surveyed dish", max(start.shape), 1, MOST_SIDE)
    days = checked_integer("the days of a survey", days, 1, MOST_DAYS)
    count = min(checked_integer("the count", count, least=1), space.size)
    seed = checked_integer("the seed", seed, least=0)
    workers = min(checked_threads(threads) or core_count(), core_count())
    check_work(start.size * days * count, work_limit)
    return _findings(start, days, space, count, seed, workers)


def _checked_space(dna: Iterable[int] | None, vary: Iterable[int] | None) -> Space:
    from gridwright.dish.lab.programs import Space

    if dna is None and vary is None:
        return Space()
    if dna is None or not isinstance(vary, Iterable):
        raise InputError("expected a DNA and its entries to vary together, or neither")
    free = {checked_integer("an entry to vary", entry, 0, DNA_LENGTH - 1) for entry in vary}
    return Space(checked_dna(dna), sorted(free))


def _findings(
    start: NDArray[Any], days: int, space: Space, count: int, seed: int, workers: int
) -> Iterator[Finding]:
    from concurrent.futures import ThreadPoolExecutor

    import numpy as np

    from gridwright.dish.engine.batch import run_batch

    size = max(2, min(LARGEST_BATCH, BATCH_WORK // (start.size * days)))

    def examine(first: int) -> Iterator[Finding]:
        ranks = np.arange(first, min(first + size, count), dtype=np.uint64)
        programs = space.programs(ranks if count == space.size else space.shuffled(ranks, seed))
        periods, totals = run_batch(start, programs, days)
        return map(_finding, programs.tolist(), periods.tolist(), (totals / start.size).tolist())

    pool = ThreadPoolExecutor(workers)
    batches: deque[Future[Iterator[Finding]]] = deque()
    try:
        for first in range(0, count, size):
            batches.append(pool.submit(examine, first))
            if len(batches) > 2 * workers:
                yield from batches.popleft().result()
        for batch in batches:
            yield from batch.result()
    finally:
        pool.shutdown(cancel_futures=True)


_STILL_FATES = {0.0: Fate.DIES, float(MOST_DENSITY): Fate.FILLS}


def _finding(dna: list[int], period: int, mean_density: float) -> Finding:
    if period == 1:
        fate = _STILL_FATES.get(mean_density, Fate.FREEZES)
    else:
        fate = Fate.CYCLES if period else Fate.UNREPEATED
    return Finding(tuple(dna), fate, period or None, mean_density)
