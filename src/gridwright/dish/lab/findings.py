"""What a survey finds, one program at a time or as arrays.

fate     a program's class, judged on the last day; the dish has repeated if that day equals an
         earlier one
measure  a number that describes the last day, and by which findings can be sorted
finding  a program with its fate and its measures
batch    many findings as arrays, which are quicker to count and to write
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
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


class _Items(NamedTuple):
    dna: Dna
    fate: Fate
    period: int | None
    mean_density: float  # on the last day


class Finding(_Items):
    """It unpacks to four items. As in `os.stat_result`, the rest are attributes only."""

    activity: float = math.nan  # the share of the cells that changed on the last day
    growth: float = math.nan  # the share of the cells alive, less that on the first day
    compressed_bits: float = math.nan  # a cell: from 0 for plain order to 2 for noise

    def _replace(self, **changes: Any) -> Finding:
        changed = super()._replace(**changes)
        vars(changed).update(vars(self))
        return changed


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
        for dna, fate, period, mean_density, *rest in zip(*(column.tolist() for column in self)):
            finding = Finding(tuple(dna), fates[fate], period or None, mean_density)
            finding.activity, finding.growth, finding.compressed_bits = rest
            yield finding

    def select(self, rows: NDArray[Any] | slice) -> Batch:
        return Batch(*(column[rows] for column in self))

    def only(self, wanted: Iterable[Fate]) -> Batch:
        import numpy as np

        return self.select(np.isin(list(Fate), list(wanted))[self.fates])


def best_of(batches: Iterable[Batch], sort: Measure, lowest: bool, top: int) -> Iterator[Batch]:
    """One batch: the `top` highest, or lowest, of them all. Ties keep their order."""
    import numpy as np

    best = None
    for batch in batches:
        both = Batch(*map(np.concatenate, zip(best, batch))) if best else batch
        figures = getattr(both, sort)
        if sort is Measure.PERIOD:
            figures = np.where(figures, figures, np.nan)  # which NumPy sorts last
        best = both.select(np.argsort(figures if lowest else -figures, kind="stable")[:top])
    if best:
        yield best
