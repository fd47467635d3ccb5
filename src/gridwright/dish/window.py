"""The part of a dish that a replay shows, and how finely.

window  a rectangle of the dish: all of it, or a crop about a small colony
block   the cells that are drawn as one. Its colour is their mean, so every cell counts
code    a block as a byte. For a single cell: its density, then four bits of total. For more: their
        mean density in LEVELS, rounded up so that only an empty block is 0
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_SHOWN_SIDE = 256
LEVELS, TOTAL_SHIFT = 20, 2  # levels to a density

_LEAST_CROP, _CROP_MARGIN = 40, 3
_LEAST_BLOCKS = 32  # along a side that has so many cells
_MOST_ASPECT = 8  # past this the short side is stretched


class Span(NamedTuple):
    """A window's rows, or its columns."""

    first: int
    end: int
    block: int

    @property
    def blocks(self) -> int:
        return -((self.first - self.end) // self.block)

    def block_of(self, cell: Any) -> Any:
        return (cell - self.first) // self.block


class Window(NamedTuple):
    rows: Span
    columns: Span

    @classmethod
    def whole(cls, shape: tuple[int, ...]) -> "Window":
        return cls._of([(0, side) for side in shape], MOST_SHOWN_SIDE)

    @classmethod
    def about(cls, living_rows: NDArray[np.bool_], living_columns: NDArray[np.bool_]) -> "Window":
        """A crop that holds every living row and column. Its longer side has no more blocks."""
        whole = cls.whole((len(living_rows), len(living_columns)))
        if not living_rows.any():
            return whole
        return cls._of([_crop(living_rows), _crop(living_columns)], max(whole.shape))

    @classmethod
    def _of(cls, bounds: list[tuple[int, int]], most_blocks: int) -> "Window":
        sides = [end - first for first, end in bounds]
        block = -(-max(sides) // most_blocks)
        blocks = [min(block, max(1, side // _LEAST_BLOCKS)) for side in sides]
        return cls(*(Span(*bound, block) for bound, block in zip(bounds, blocks)))

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.blocks, self.columns.blocks

    @property
    def is_exact(self) -> bool:
        return self.rows.block == self.columns.block == 1

    @property
    def stretch(self) -> tuple[int, int]:
        """How many times to draw each row, and each column, so that a thin dish can be read."""
        rows, columns = self.shape
        return max(1, columns // (_MOST_ASPECT * rows)), max(1, rows // (_MOST_ASPECT * columns))

    def codes(self, cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
        shown = cells[self.rows.first : self.rows.end, self.columns.first : self.columns.end]
        if self.is_exact:
            walled = np.pad(shown, 1)  # all about a crop is empty too
            totals = (
                shown + walled[:-2, 1:-1] + walled[2:, 1:-1] + walled[1:-1, :-2] + walled[1:-1, 2:]
            )
            codes: NDArray[np.uint8] = shown | totals << np.uint8(TOTAL_SHIFT)
            return codes
        areas = np.outer(
            *(np.diff(self._starts(span), append=span.end - span.first) for span in self)
        )
        return np.ceil(LEVELS * self.sums(shown) / areas).astype(np.uint8)

    def sums(self, shown: NDArray[Any]) -> NDArray[np.int64]:
        """Over each block. A band of rows at a time, so that no wide copy of the dish is made."""
        bands = (shown[top : top + self.rows.block] for top in self._starts(self.rows))
        lefts = self._starts(self.columns)
        sums = [np.add.reduceat(band.sum(axis=0, dtype=np.uint32), lefts) for band in bands]
        return np.array(sums, np.int64)

    @staticmethod
    def _starts(span: Span) -> NDArray[np.int64]:
        return np.arange(0, span.end - span.first, span.block)


def _crop(living: NDArray[np.bool_]) -> tuple[int, int]:
    first, end = int(living.argmax()), len(living) - int(living[::-1].argmax())
    margin = max(_CROP_MARGIN, (_LEAST_CROP - (end - first)) // 2)
    return max(0, first - margin), min(len(living), end + margin)
