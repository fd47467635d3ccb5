"""The vector stepper: the dish is cut into bands of rows, and each band has its own thread.

band        some rows of the dish, in planes of their own
ghost rows  a band's copy of the rows just past its ends. A cut spoils one more of them each day,
            so with as many as a pass has days, bands need to meet only between passes

Two planes and the mark take half a byte a cell each, and the result takes one byte.
"""

import os
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine import kernel, layout
from gridwright.dish.engine.budget import Budget
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.rules import Dna

GHOST_ROWS = 2 * kernel.SWEEP_DAYS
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
    result = np.empty(cells.shape, np.uint8)
    # The rules are symmetric, so a tall, narrow dish can lie on its side and fill the vectors.
    on_side = cells.shape[1] < min(cells.shape[0], NARROW_WIDTH)
    start, end = (cells.T, result.T) if on_side else (cells, result)
    worthwhile = min(len(start) // LEAST_BAND_ROWS, start.size // LEAST_BAND_CELLS)
    band_count = max(1, min(threads or _core_count(), worthwhile))
    with ThreadPoolExecutor(band_count) as pool:
        stepper = VectorStepper(start, dna, band_count, pool)
        for _ in budget.meter(passes(stepper, days), stepper.daily_work):
            pass
        stepper.unpack(end)
    return result


class Band:
    def __init__(self, cells: NDArray[Any], rows: slice, dna: Dna) -> None:
        height, self._width = cells.shape
        top, bottom = max(rows.start - GHOST_ROWS, 0), min(rows.stop + GHOST_ROWS, height)
        self._rows_in_dish = rows
        self._own = slice(1 + rows.start - top, 1 + rows.stop - top)
        self._tables = kernel.rule_tables(dna)
        self._inside = layout.inside_mask(self._width)
        self._planes = layout.empty_planes(bottom - top, self._width)
        self._today = 0
        self._marked = np.empty_like(self._own_rows)
        layout.pack(cells[top:bottom], self._plane[1:-1])
        kernel.seal_plane(self._plane, self._inside, self._width)

    def advance(self, days: int) -> None:
        kernel.advance(self._planes, self._today, days, self._tables, self._inside, self._width)
        self._today = (self._today + days) % 2

    def trade_ghost_rows(self, below: "Band") -> None:
        self._plane[self._own.stop : -1] = below._own_rows[:GHOST_ROWS]
        below._plane[1 : below._own.start] = self._own_rows[-GHOST_ROWS:]

    def mark(self) -> None:
        self._marked[...] = self._own_rows

    def is_at_mark(self) -> bool:
        inside = self._inside.reshape(-1).view(np.uint64)
        return kernel.same_cells(_as_words(self._own_rows), _as_words(self._marked), inside)

    def unpack(self, cells: Bytes) -> None:
        layout.unpack(self._own_rows, cells[self._rows_in_dish])

    @property
    def _plane(self) -> Bytes:
        plane: Bytes = self._planes[self._today]
        return plane

    @property
    def _own_rows(self) -> Bytes:
        return self._plane[self._own]


class VectorStepper:
    """If there are several bands, each must have at least GHOST_ROWS rows."""

    def __init__(self, cells: NDArray[Any], dna: Dna, band_count: int, pool: Executor) -> None:
        height, width = cells.shape
        cuts = [height * band // band_count for band in range(band_count + 1)]
        self._bands = [Band(cells, slice(top, bottom), dna) for top, bottom in pairwise(cuts)]
        self._pool = pool
        self.daily_work = height * max(width, NARROW_WIDTH)
        # A power of two, which adds the least to the lap of the usual even periods.
        sweeps = 1 << (LEAST_PASS_WORK // (self.daily_work * kernel.SWEEP_DAYS)).bit_length()
        self.days_per_pass = GHOST_ROWS if band_count > 1 else sweeps * kernel.SWEEP_DAYS

    def advance(self, days: int) -> None:
        self._in_parallel(lambda band: band.advance(days))
        for above, below in pairwise(self._bands):
            above.trade_ghost_rows(below)

    def mark(self) -> None:
        for band in self._bands:
            band.mark()

    def is_at_mark(self) -> bool:
        return all(band.is_at_mark() for band in self._bands)

    def unpack(self, cells: Bytes) -> None:
        for band in self._bands:
            band.unpack(cells)

    def _in_parallel(self, task: Callable[[Band], None]) -> None:
        """This thread takes the first band, so a single band starts no thread at all."""
        others = [self._pool.submit(task, band) for band in self._bands[1:]]
        task(self._bands[0])
        for future in others:
            future.result()


def _as_words(rows: Bytes) -> NDArray[np.uint64]:
    return rows.reshape(len(rows), -1).view(np.uint64)


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
