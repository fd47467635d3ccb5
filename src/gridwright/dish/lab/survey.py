"""What each of many DNA programs does to one dish."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import chain
from typing import TYPE_CHECKING, Any

from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads, core_count
from gridwright.dish.engine.budget import WORK_LIMIT, check_work
from gridwright.dish.lab.findings import Batch, Fate, Finding, Measure, best_of
from gridwright.dish.lab.notation import parse_condition
from gridwright.dish.rules import DNA_LENGTH, MOST_DENSITY
from gridwright.errors import InputError, checked_choice, checked_integer

if TYPE_CHECKING:
    from concurrent.futures import Future

    from numpy.typing import ArrayLike, NDArray

    from gridwright.dish.lab.programs import Mutants, Space

# Together they keep one pair of programs under a second, for Ctrl-C waits for a batch to end.
MOST_SIDE, MOST_DAYS = 256, 10**5
BATCH_WORK, BATCH_CELLS, LARGEST_BATCH = 10**9, 1 << 20, 2048
USUAL_TOP, MOST_TOP = 100, 100_000


def survey(
    cells: ArrayLike,
    days: int,
    count: int,
    *,
    seed: int = 0,
    dna: Iterable[int] | None = None,
    vary: Iterable[int] | None = None,
    mutants: bool = False,
    only: Iterable[str] | None = None,
    where: Iterable[str] = (),
    sort: str | None = None,
    lowest: bool = False,
    top: int | None = None,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> Iterator[Finding]:
    """The findings of `count` programs that all act differently, in an order that `seed` fixes.

    Given `dna`, only its entries in `vary` change; if that leaves `count` programs or fewer, each
    is tried once, in rising order. Its `mutants` differ from it in just one entry. `only` keeps
    some fates, and `where` those that meet conditions such as "activity>0.1". `sort` names a
    measure, and keeps the `top` highest, or `lowest`: 100 by default.

    Memory does not grow with `count`. The arguments are checked at once: raises InputError, or
    BudgetError if cells x days x programs is past `work_limit`.
    """
    sieve = Sieve(only, where, sort, lowest, top)
    space = checked_space(dna, vary, mutants)
    batches = survey_in_batches(cells, days, count, seed, space, threads, work_limit)
    return chain.from_iterable(map(Batch.findings, sieve.sift(batches)))


class Sieve:
    """Which findings are kept, and in what order. It counts them all."""

    def __init__(
        self,
        only: Iterable[str] | None,
        where: Iterable[str],
        sort: str | None,
        lowest: bool,
        top: int | None,
    ) -> None:
        if sort is None and (lowest or top is not None):
            raise InputError("expected `lowest` and `top` only with `sort`")
        fates = Fate if only is None else [only] if isinstance(only, str) else only
        self.wanted = [checked_choice("a fate", fate, Fate) for fate in fates]
        self.conditions = list(map(parse_condition, [where] if isinstance(where, str) else where))
        self.sort = None if sort is None else checked_choice("`sort`", sort, Measure)
        self.lowest = lowest
        self.top = USUAL_TOP if top is None else checked_integer("`top`", top, 1, MOST_TOP)
        self.tally: Counter[Fate] = Counter()

    def sift(
        self, batches: Iterable[Batch], watch: Callable[[int], None] = lambda tried: None
    ) -> Iterator[Batch]:
        """`watch` hears how many programs have been tried."""
        kept = self._counted(batches, watch)
        return best_of(kept, self.sort, self.lowest, self.top) if self.sort else kept

    def _counted(self, batches: Iterable[Batch], watch: Callable[[int], None]) -> Iterator[Batch]:
        for batch in batches:
            for place, fate in enumerate(Fate):
                self.tally[fate] += int((batch.fates == place).sum())
            watch(self.tally.total())
            yield reduce(Batch.where, self.conditions, batch.only(self.wanted))


def checked_space(
    dna: Iterable[int] | None, vary: Iterable[int] | None, mutants: bool
) -> Space | Mutants:
    from gridwright.dish.lab.programs import Mutants, Space

    if dna is None and vary is None and not mutants:
        return Space()
    entries = range(DNA_LENGTH) if mutants and vary is None else vary
    if dna is None or not isinstance(entries, Iterable):
        raise InputError("expected `dna` and `vary` together, or `dna` and `mutants`, or none")
    free = {checked_integer("an entry to vary", entry, 0, DNA_LENGTH - 1) for entry in entries}
    return (Mutants if mutants else Space)(checked_dna(dna), sorted(free))


def survey_in_batches(
    cells: ArrayLike,
    days: int,
    count: int,
    seed: int,
    space: Space | Mutants,
    threads: int | None,
    work_limit: float,
) -> Iterator[Batch]:
    start = checked_cells(cells)
    checked_integer("each side of a surveyed dish", max(start.shape), 1, MOST_SIDE)
    days = checked_integer("the days of a survey", days, 1, MOST_DAYS)
    count = min(checked_integer("the count", count, least=1), space.size)
    seed = checked_integer("`seed`", seed, least=0)
    workers = min(checked_threads(threads) or core_count(), core_count())
    check_work(start.size * days * count, work_limit)
    return _batches(start, days, space, count, seed, workers)


def _batches(
    start: NDArray[Any], days: int, space: Space | Mutants, count: int, seed: int, workers: int
) -> Iterator[Batch]:
    from concurrent.futures import ThreadPoolExecutor

    import numpy as np

    size = max(2, min(LARGEST_BATCH, min(BATCH_WORK // days, BATCH_CELLS) // start.size))

    def examine(first: int) -> Batch:
        ranks = np.arange(first, min(first + size, count), dtype=np.uint64)
        ranks = ranks if count == space.size else space.shuffled(ranks, seed)
        return _examined(start, space.programs(ranks), days)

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


def _examined(start: NDArray[Any], programs: NDArray[Any], days: int) -> Batch:
    import numpy as np

    from gridwright.dish.engine.batch import run_batch
    from gridwright.dish.lab.measures import compressed_bits, mean_of

    periods, day_before, last = run_batch(start, programs, days)
    density, still = mean_of(last), periods == 1
    dies, fills = still & (density == 0), still & (density == MOST_DENSITY)
    return Batch(
        programs,
        np.argmax([dies, fills, still, periods > 1, periods == 0], axis=0),  # in the order of Fate
        periods,
        density,
        activity=mean_of(last != day_before),
        growth=mean_of(last > 0) - mean_of(start[None] > 0),
        compressed_bits=compressed_bits(last),
    )
