"""The vector stepper: the dish is cut into bands of rows, and each band has its own thread.

band        some rows of the dish, in planes of their own
ghost rows  a band's copy of the rows just past its ends. A cut spoils one more of them each day,
            so with as many as a pass has days, bands need to meet only between passes

Two planes and the mark take half a byte a cell each, and the result takes one byte.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.arguments import core_count
from gridwright.dish.engine import kernel, layout
from gridwright.dish.engine.budget import Budget
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.kernel import Words
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.rules import Dna

GHOST_ROWS = kernel.SWEEP_DAYS
# In a smaller band, ghost rows and meetings cost more than a thread gains.
LEAST_BAND_ROWS = 8 * GHOST_ROWS
LEAST_BAND_CELLS = 1 << 19
# A narrower row takes about as long as one of this width, so it is charged as one.
NARROW_WIDTH = 256
# Enough work in a pass to hide the cost of returning to Python.
LEAST_PASS_WORK = 1 << 23


def grow_in_vectors(
    cells: NDArray[Any], dna: Dna, days: int, threads: int | None, budget: Budget
) -> Bytes:
    """The dish after `days` days. Raises BudgetError."""
    with vector_stepper(cells, dna, threads) as stepper:
        for _ in budget.meter(passes(stepper, days), stepper.daily_work):
            pass
        return stepper.cells()


@contextmanager
def vector_stepper(cells: NDArray[Any], dna: Dna, threads: int | None) -> Iterator["VectorStepper"]:
    """A stepper with as many bands as are worth a thread."""
    # The rules are symmetric, so a tall, narrow dish can lie on its side and fill the vectors.
    on_side = cells.shape[1] < min(cells.shape[0], NARROW_WIDTH)
    rows = len(cells.T if on_side else cells)
    worthwhile = min(rows // LEAST_BAND_ROWS, cells.size // LEAST_BAND_CELLS)
    band_count = max(1, min(threads or core_count(), worthwhile))
    with ThreadPoolExecutor(band_count) as pool:
        yield VectorStepper(cells, dna, band_count, pool, on_side)


class Band:
    def __init__(self, cells: NDArray[Any], rows: slice, dna: Dna) -> None:
        height, self._width = cells.shape
        top, bottom = max(rows.start - GHOST_ROWS, 0), min(rows.stop + GHOST_ROWS, height)
        self._first_day, self._rows_in_dish = cells[top:bottom], rows
        self._own = slice(1 + rows.start - top, 1 + rows.stop - top)
        self._tables = kernel.rule_tables(dna)
        self._inside = layout.inside_mask(self._width)
        self._planes = layout.empty_planes(bottom - top, self._width)
        self._today = 0
        self._marked = np.zeros(self._own_words.shape, np.uint64)
        self._inside_words = _as_words(self._inside)

    @property
    def plane(self) -> Bytes:
        """Today's, with its ghost rows."""
        plane: Bytes = self._planes[self._today]
        return plane

    def restart(self) -> None:
        layout.pack(self._first_day, self.plane[1:-1])
        kernel.seal_plane(self.plane, self._inside, self._width)

    def advance(self, days: int) -> None:
        kernel.advance(self._planes, self._today, days, self._tables, self._inside, self._width)
        self._today = (self._today + days) % 2

    def advance_to_mark(self, days: int) -> int:
        """For a band that is the whole dish."""
        words = _as_words(self._planes), self._marked, self._inside_words
        grown = kernel.advance_to_mark(
            self._planes, self._today, days, self._tables, self._inside, self._width, words
        )
        self._today = (self._today + grown) % 2
        return grown

    def trade_ghost_rows(self, below: "Band") -> None:
        self.plane[self._own.stop : -1] = below.plane[below._own][:GHOST_ROWS]
        below.plane[1 : below._own.start] = self.plane[self._own][-GHOST_ROWS:]

    def mark(self) -> None:
        self._marked[...] = self._own_words

    def is_at_mark(self) -> bool:
        return kernel.same_cells(self._own_words, self._marked, self._inside_words)

    def count_living(self) -> tuple[int, int, int]:
        return kernel.count_living(self._own_words, self._inside_words)

    def unpack(self, cells: Bytes) -> None:
        layout.unpack(self.plane[self._own], cells[self._rows_in_dish])

    @property
    def _own_words(self) -> Words:
        return _as_words(self.plane[self._own])


class VectorStepper:
    """If there are several bands, each must have at least GHOST_ROWS rows."""

    def __init__(
        self, cells: NDArray[Any], dna: Dna, band_count: int, pool: Executor, on_side: bool = False
    ) -> None:
        self._shape, self._on_side, self._pool = cells.shape, on_side, pool
        lying = cells.T if self._on_side else cells
        height, width = lying.shape
        cuts = [height * band // band_count for band in range(band_count + 1)]
        self._bands = [Band(lying, slice(top, bottom), dna) for top, bottom in pairwise(cuts)]
        self.daily_work = height * max(width, NARROW_WIDTH)
        sweeps = 1 + LEAST_PASS_WORK // (self.daily_work * kernel.SWEEP_DAYS)
        self.days_per_pass = GHOST_ROWS if band_count > 1 else sweeps * kernel.SWEEP_DAYS
        self.restart()

    def restart(self) -> None:
        """Go back to day 0."""
        self._in_parallel(Band.restart)

    def advance(self, days: int) -> int:
        if len(self._bands) == 1:
            return self._bands[0].advance_to_mark(days)
        self._in_parallel(lambda band: band.advance(days))
        for above, below in pairwise(self._bands):
            above.trade_ghost_rows(below)
        return days

    def mark(self) -> None:
        for band in self._bands:
            band.mark()

    def is_at_mark(self) -> bool:
        return all(band.is_at_mark() for band in self._bands)

    def save(self) -> list[Bytes]:
        return [band.plane.copy() for band in self._bands]

    def restore(self, saved: list[Bytes]) -> None:
        for band, plane in zip(self._bands, saved):
            band.plane[...] = plane

    def counts(self) -> tuple[int, ...]:
        """How many cells have each density."""
        living = [sum(each) for each in zip(*map(Band.count_living, self._bands))]
        return math.prod(self._shape) - sum(living), *living

    def cells(self) -> Bytes:
        cells = np.empty(self._shape, np.uint8)
        self._in_parallel(lambda band: band.unpack(cells.T if self._on_side else cells))
        return cells

    def _in_parallel(self, task: Callable[[Band], None]) -> None:
        """This thread takes the first band, so a single band starts no thread at all."""
        others = [self._pool.submit(task, band) for band in self._bands[1:]]
        task(self._bands[0])
        for future in others:
            future.result()


def _as_words(rows: Bytes) -> Words:
    """Each row, of shape (vectors, 32), as 64-bit words."""
    return rows.reshape(*rows.shape[:-2], -1).view(np.uint64)
