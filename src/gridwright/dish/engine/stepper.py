"""The engine's stepper. It holds a dish as a tree, or as an array while little of it repeats."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.arguments import core_count, fits_in_memory
from gridwright.dish.engine import kernel
from gridwright.dish.engine.hashlife import COPYING_DAYS, TreeStepper
from gridwright.dish.engine.kernel import SWEEP_DAYS, Box, Bytes, Cells
from gridwright.dish.engine.sparse import AnyDish
from gridwright.dish.engine.vectors import MOST_BYTES
from gridwright.dish.rules import Dna

SMALL_CELLS = 1 << 16  # no tree could gain much on so few

_ARRAY_BYTES_A_CELL = 5  # two days, the mark, and two more dishes in the search for a cycle's start
_NARROW_WIDTH = 256  # a narrower row takes about as long as one of this width
_LEAST_PASS_WORK = 1 << 25  # enough to hide the cost of returning to Python
_LEAST_PASSES = 6  # enough to hide the cost of folding a whole dish
_PASS_DAYS = 3 * SWEEP_DAYS  # land of period 3 is the same after a pass, too
_TILE_ROWS, _TILE_COLUMNS = 4096, 3072  # wider rows would crowd the nearest caches
# With fewer, margins and meetings cost more than a thread gains.
_LEAST_THREAD_ROWS, _LEAST_THREAD_CELLS = 256, 1 << 19
_SAMPLES, _SAMPLE_SIDE, _QUIET_SHARE = 12, 32, 0.15


class Stepper:
    """With `is_daily`, no day on which the dish is at the mark is passed over."""

    def __init__(
        self, dish: AnyDish, dna: Dna, threads: int | None = None, is_daily: bool = False
    ) -> None:
        self._dna, self._threads, self._is_daily = dna, threads or core_count(), is_daily
        self._size, self._days_stepped, self._next_sample = dish.size, 0, 0
        self.most_daily_work = max(dish.size, min(dish.shape) * _NARROW_WIDTH)
        is_busy = isinstance(dish, np.ndarray) and not _is_quiet(_sample(dish), [])
        is_array = dish.size <= SMALL_CELLS or (is_busy and self._fits_as_array())
        self._form = self._as_array(dish) if is_array else TreeStepper(dish, dna)

    @property
    def days_per_pass(self) -> int:
        form = self._form
        is_whole = isinstance(form, ArrayStepper) and form.is_whole
        return 1 if self._is_daily and not is_whole else form.days_per_pass

    @property
    def is_tree(self) -> bool:
        return isinstance(self._form, TreeStepper)

    def daily_work(self) -> float:
        """Of the last pass."""
        most = self.most_daily_work
        return min(self._form.daily_work, most) if self.is_tree else most

    def advance(self, days: int) -> int:
        form = self._form
        if isinstance(form, TreeStepper):
            grown = form.advance(days)
            array_work = self._size * (days + COPYING_DAYS // 2)
            if grown and form.daily_work * days > array_work and self._fits_as_array():
                self._move_to(self._as_array(form.marked()))
        elif self._size > SMALL_CELLS and self._days_stepped >= self._next_sample:
            before, grown = _sample(form.dish()), form.advance(days)
            self._next_sample = 2 * self._days_stepped + _PASS_DAYS
            if _is_quiet(_sample(form.dish()), before):
                self._move_to(TreeStepper(form.marked(), self._dna))
        else:
            grown = form.advance(days)
        self._days_stepped += grown
        return grown

    def advance_by(self, days: int) -> None:
        while days:
            days -= self.advance(min(days, self.days_per_pass))

    def load(self, dish: AnyDish) -> None:
        """The mark stays."""
        self._form.load(dish)

    def mark(self) -> None:
        self._form.mark()

    def is_at_mark(self) -> bool:
        return self._form.is_at_mark()

    def dish(self) -> AnyDish:
        """Later days leave it as it is."""
        return self._form.dish()

    def counts(self) -> tuple[int, ...]:
        """How many cells have each density."""
        living = self._form.count_living()
        return self._size - sum(living), *living

    def _fits_as_array(self) -> bool:
        return fits_in_memory(_ARRAY_BYTES_A_CELL * self._size)

    def _as_array(self, dish: AnyDish) -> "ArrayStepper | TreeStepper":
        return ArrayStepper(dish, self._dna, self._threads, 1 if self._is_daily else SWEEP_DAYS)

    def _move_to(self, form: "ArrayStepper | TreeStepper") -> None:
        """A form that holds the marked dish."""
        form.load(self._form.dish())
        self._form = form


def _sample(cells: NDArray[Any]) -> list[bytes]:
    tops, lefts = (
        np.linspace(0, side - 1, _SAMPLES, dtype=int) // _SAMPLE_SIDE * _SAMPLE_SIDE
        for side in cells.shape
    )
    corners = product({*tops.tolist()}, {*lefts.tolist()})
    return [cells[y : y + _SAMPLE_SIDE, x : x + _SAMPLE_SIDE].tobytes() for y, x in corners]


def _is_quiet(sample: list[bytes], earlier: list[bytes]) -> bool:
    return len({*sample} - {*earlier}) < _QUIET_SHARE * len(sample)


class ArrayStepper:
    """It grows every cell. A large dish is cut into tiles, which the threads share."""

    _today: Cells
    _mark: Cells

    def __init__(self, dish: AnyDish, dna: Dna, threads: int, stride: int) -> None:
        # The rules are symmetric, so a tall, narrow dish can lie on its side and fill the vectors.
        self._on_side = dish.shape[1] < min(dish.shape[0], _NARROW_WIDTH)
        self._tables, self._stride = kernel.rule_tables(dna), stride
        self.load(dish)
        self.mark()
        height, width = self._today.shape
        threads = max(
            1, min(threads, height // _LEAST_THREAD_ROWS, dish.size // _LEAST_THREAD_CELLS)
        )
        tops = _cuts(height, threads * -(-height // (threads * _TILE_ROWS)), 1)
        lefts = _cuts(width, -(-width // _TILE_COLUMNS), MOST_BYTES)
        self._tiles = [Box(y, x, bottom, right) for y, bottom in tops for x, right in lefts]
        self.is_whole, self.daily_work = len(self._tiles) == 1, dish.size
        pass_work = height * max(width, _NARROW_WIDTH) * _PASS_DAYS
        passes = _LEAST_PASSES + _LEAST_PASS_WORK // pass_work
        self.days_per_pass = _PASS_DAYS * (passes if self.is_whole else 1)
        room = np.max([tile.shape for tile in self._tiles], axis=0) + 2 * _PASS_DAYS
        self._planes = [kernel.planes_for(*room) for _ in range(threads)]
        self._pool = ThreadPoolExecutor(threads)  # its threads start on demand, and end with it

    def advance(self, days: int) -> int:
        today, later, tiles = self._today, np.empty_like(self._today), iter(self._tiles)

        def grow_tiles(planes: Bytes) -> None:
            for tile in tiles:
                kernel.grow_part(today, later, tile, days, self._tables, planes)

        if self.is_whole:
            rule = self._stride, self._tables, self._planes[0]
            days = kernel.grow_to_mark(today, later, self._mark, days, *rule)
        else:
            helpers = [self._pool.submit(grow_tiles, planes) for planes in self._planes[1:]]
            grow_tiles(self._planes[0])
            for helper in helpers:
                helper.result()
        self._today = later
        return days

    def load(self, dish: AnyDish) -> None:
        self._today = np.ascontiguousarray(self._turned(np.asarray(dish)), np.uint8)

    def mark(self) -> None:
        self._mark = self._today

    def is_at_mark(self) -> bool:
        """From the middle row, at which a busy dish nearly always differs."""
        today, mark, middle = self._today, self._mark, len(self._today) // 2
        return np.array_equal(today[middle], mark[middle]) and np.array_equal(today, mark)

    def dish(self) -> Cells:
        return self._turned(self._today)

    def marked(self) -> Cells:
        return self._turned(self._mark)

    def count_living(self) -> list[int]:
        counts = np.zeros(3, np.int64)
        kernel.count_cells(self._today.reshape(-1), counts)
        living: list[int] = counts.tolist()
        return living

    def _turned(self, cells: NDArray[Any]) -> NDArray[Any]:
        return cells.T if self._on_side else cells


def _cuts(length: int, parts: int, unit: int) -> list[tuple[int, int]]:
    """Ranges of about equal length, each of which starts at a multiple of the unit."""
    return list(
        pairwise([*(length * part // parts // unit * unit for part in range(parts)), length])
    )
