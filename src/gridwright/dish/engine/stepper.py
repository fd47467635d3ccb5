"""The vector stepper. It holds the dish in the form that suits how much of it is changing.

A dish that is mostly quiet is held in fine tiles, most of which are skipped. A busy one is held
whole, or in coarse tiles if it is very wide or has several threads. Each time that the dish is
marked, which is whenever the day has doubled, that choice is made again.

Two planes and the mark take half a byte a cell each, and the result takes one byte.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.arguments import core_count
from gridwright.dish.engine import layout
from gridwright.dish.engine.budget import Budget
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.engine.tiles import TiledDish
from gridwright.dish.engine.tiling import WIDEST_ROW, Tiling, with_neighbours
from gridwright.dish.engine.whole import NARROW_WIDTH, WholeDish
from gridwright.dish.rules import Dna

# With fewer, margins and meetings cost more than a thread gains.
_LEAST_THREAD_ROWS, _LEAST_THREAD_CELLS = 256, 1 << 19
# Fine tiles cost about twice as much a cell. The gap keeps a dish from being repacked to and fro.
_QUIET_SHARE, _BUSY_SHARE = 0.35, 0.55
_LEAST_FINE_TILES = 16
_SAMPLE_STRIDE = 32  # rows, in judging how much has changed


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
    most_threads = min(threads or core_count(), max(1, cells.size // _LEAST_THREAD_CELLS))
    with ThreadPoolExecutor(most_threads) as pool:  # which starts none until it is given work
        yield VectorStepper(cells, dna, most_threads, pool)


class VectorStepper:
    def __init__(self, cells: NDArray[Any], dna: Dna, threads: int, pool: Executor) -> None:
        # The rules are symmetric, so a tall, narrow dish can lie on its side and fill the vectors.
        self._on_side = cells.shape[1] < min(cells.shape[0], NARROW_WIDTH)
        self._first_day = cells.T if self._on_side else cells
        height, width = self._first_day.shape
        self._dna, self._pool = dna, pool
        self._threads = max(1, min(threads, height // _LEAST_THREAD_ROWS))
        self.most_daily_work = height * max(width, NARROW_WIDTH)
        self._fine = Tiling.fine(height, width)
        self._may_change_form = math.prod(self._fine.shape) >= _LEAST_FINE_TILES
        self._has_mark = False
        self._hold(self._first_day, self._may_change_form and self._is_quiet(self._first_day))

    @property
    def days_per_pass(self) -> int:
        return self._dish.days_per_pass

    def daily_work(self) -> int:
        """Of the next pass."""
        return min(self._dish.daily_work, self.most_daily_work)

    def restart(self) -> None:
        """Go back to day 0. The mark stays."""
        self._dish.load(self._first_day)

    def advance(self, days: int) -> int:
        return self._dish.advance(days)

    def mark(self) -> None:
        if self._may_change_form and self._has_outgrown_form():
            cells = self._dish.cells()
            del self._dish
            self._hold(cells, not self._is_fine)
        self._dish.mark()
        self._has_mark = True

    def is_at_mark(self) -> bool:
        return self._dish.is_at_mark()

    def save(self) -> Any:
        """From now on the form is fixed, as only it can restore what it saves."""
        self._may_change_form = False
        return self._dish.save()

    def restore(self, saved: Any) -> None:
        self._dish.restore(saved)

    def counts(self) -> tuple[int, ...]:
        """How many cells have each density."""
        living = self._dish.count_living()
        return self._first_day.size - sum(living), *living

    def cells(self) -> Bytes:
        cells = self._dish.cells()
        return np.ascontiguousarray(cells.T) if self._on_side else cells

    def _hold(self, cells: NDArray[Any], is_fine: bool) -> None:
        height, width = cells.shape
        self._is_fine = is_fine
        self._dish: WholeDish | TiledDish
        if is_fine or self._threads > 1 or width > WIDEST_ROW:
            tiling = self._fine if is_fine else Tiling.coarse(height, width, self._threads)
            self._dish = TiledDish(tiling, self._dna, self._threads, self._pool)
        else:
            self._dish = WholeDish(height, width, self._dna)
        self._dish.load(cells)

    def _has_outgrown_form(self) -> bool:
        dish = self._dish
        if not self._has_mark:  # on the first days, even empty land may come alive
            return False
        if self._is_fine and isinstance(dish, TiledDish):
            return bool(dish.awake.mean() > _BUSY_SHARE)
        changed = dish.plane[::_SAMPLE_STRIDE] ^ dish.marked[::_SAMPLE_STRIDE]
        cells = np.empty((len(changed), self._fine.width), np.uint8)
        layout.unpack(changed, cells)
        return self._is_quiet(cells, _SAMPLE_STRIDE)

    def _is_quiet(self, changes: NDArray[Any], stride: int = 1) -> bool:
        return bool(with_neighbours(self._fine.occupied(changes, stride)).mean() < _QUIET_SHARE)
