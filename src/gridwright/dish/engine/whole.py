"""A dish that is grown whole and in place, which is fastest while it is busy and not too wide."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine import kernel, layout
from gridwright.dish.engine.kernel import Words
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.rules import Dna

# A narrower row takes about as long as one of this width, so it is charged as one.
NARROW_WIDTH = 256
# Enough work in a pass to hide the cost of returning to Python.
_LEAST_PASS_WORK = 1 << 23
_LEAST_PASS_DAYS = 3 * kernel.SWEEP_DAYS  # so that land of period 3 is the same at each mark


class WholeDish:
    def __init__(self, height: int, width: int, dna: Dna) -> None:
        self._width, self._tables = width, kernel.rule_tables(dna)
        self._inside = layout.inside_mask(width, layout.span_of(width))
        self._planes, self._today = layout.empty_planes(height, width), 0
        self._marked = np.zeros(self._rows.shape, np.uint8)
        self._words = _as_words(self._planes), _as_words(self._marked), _as_words(self._inside)
        self.daily_work = height * max(width, NARROW_WIDTH)
        passes = 1 + _LEAST_PASS_WORK // (self.daily_work * _LEAST_PASS_DAYS)
        self.days_per_pass = passes * _LEAST_PASS_DAYS

    @property
    def plane(self) -> Bytes:
        return self._rows[:, 1:-1]

    @property
    def marked(self) -> Bytes:
        return self._marked[:, 1:-1]

    def load(self, cells: NDArray[Any]) -> None:
        layout.pack(cells, self.plane)
        kernel.seal_plane(self._planes[self._today], self._inside, self._width)

    def advance(self, days: int) -> int:
        grown = kernel.advance_to_mark(
            self._planes, self._today, days, self._tables, self._inside, self._width, self._words
        )
        self._today = (self._today + grown) % 2
        return grown

    def mark(self) -> None:
        self._marked[...] = self._rows

    def is_at_mark(self) -> bool:
        return kernel.same_cells(_as_words(self._rows), *self._words[1:])

    def save(self) -> Bytes:
        return self._rows.copy()

    def restore(self, saved: Bytes) -> None:
        self._rows[...] = saved

    def count_living(self) -> tuple[int, ...]:
        return kernel.count_living(_as_words(self._rows), self._words[2])

    def cells(self) -> Bytes:
        cells = np.empty((len(self.plane), self._width), np.uint8)
        layout.unpack(self.plane, cells)
        return cells

    @property
    def _rows(self) -> Bytes:
        """Today's, with their halos."""
        rows: Bytes = self._planes[self._today, 1:-1]
        return rows


def _as_words(rows: Bytes) -> Words:
    """Each row, of shape (vectors, 32), as 64-bit words."""
    return rows.reshape(*rows.shape[:-2], -1).view(np.uint64)
