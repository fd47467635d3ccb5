"""What a survey finds, one program at a time or as arrays.

fate     a program's class, judged on the last day; the dish has repeated if that day equals an
         earlier one
measure  a number that describes the last day, and by which findings can be kept and sorted
finding  a program with its fate and its measures
batch    many findings as arrays, which are quicker to count and to write
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.dish.rules import Dna

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Fate(StrEnum):
    DIES = "dies"  # stays empty
    FILLS = "fills"  # stays at density 3 everywhere
    FREEZES = "freezes"  # stays as it is in any other way
    CYCLES = "cycles"
    UNREPEATED = "unrepeated"


class Measure(StrEnum):
    PERIOD = "period"
    MEAN_DENSITY = "mean_density"
    ACTIVITY = "activity"
    GROWTH = "growth"
    COMPRESSED_BITS = "compressed_bits"


class Finding(NamedTuple):
    dna: Dna
    fate: Fate
    period: int | None
    mean_density: float  # on the last day
    activity: float  # the share of the cells that changed on the last day
    growth: float  # the share of the cells alive, less that on the first day
    compressed_bits: float  # a cell: from 0 for plain order to 2 for noise


class Condition(NamedTuple):
    measure: Measure
    compare: Callable[[Any, float], Any]
    value: float


class Batch(NamedTuple):
    """A column for the programs, one for their places in Fate, and one for each Measure."""

    programs: NDArray[Any]
    fates: NDArray[Any]
    period: NDArray[Any]  # 0 for none
    mean_density: NDArray[Any]
    activity: NDArray[Any]
    growth: NDArray[Any]
    compressed_bits: NDArray[Any]

    def findings(self) -> Iterator[Finding]:
        fates = list(Fate)
        for dna, fate, period, *measures in zip(*(column.tolist() for column in self)):
            yield Finding(tuple(dna), fates[fate], period or None, *measures)

    def figures(self, measure: Measure) -> NDArray[Any]:
        """No period is NaN, which meets no condition and is sorted last."""
        import numpy as np

        column = getattr(self, measure)
        return np.where(column, column, np.nan) if measure is Measure.PERIOD else column

    def where(self, condition: Condition) -> Batch:
        return self.select(condition.compare(self.figures(condition.measure), condition.value))

    def select(self, rows: NDArray[Any] | slice) -> Batch:
        return Batch(*(column[rows] for column in self))

    def only(self, wanted: Collection[Fate]) -> Batch:
        import numpy as np

        # Not `np.isin`, which can swallow a Ctrl-C while it takes strings out of an array.
        return self.select(np.array([fate in wanted for fate in Fate])[self.fates])


def best_of(batches: Iterable[Batch], sort: Measure, lowest: bool, top: int) -> Iterator[Batch]:
    """One batch: the `top` highest, or lowest, of them all. Ties keep their order."""
    import numpy as np

    best = None
    for batch in batches:
        both = Batch(*map(np.concatenate, zip(best, batch))) if best else batch
        figures = both.figures(sort)
        best = both.select(np.argsort(figures if lowest else -figures, kind="stable")[:top])
    if best:
        yield best
