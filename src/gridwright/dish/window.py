"""The part of a dish that a replay shows, and how finely.

window  a rectangle of the dish: all of it, or a crop about a small colony
block   the cells that are drawn as one. Its colour is their mean, so every cell counts
code    a block as a byte. For a single cell: its density, then four bits of total. For more: their
        mean density in LEVELS, rounded up so that only an empty block is 0
"""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.forest import LEAF_LEVEL, LEAF_SIDE
from gridwright.dish.engine.kernel import Box
from gridwright.dish.engine.sparse import AnyDish, Shape, SparseDish, dish_box, root_level
from gridwright.dish.rules import MOST_DENSITY

MOST_SHOWN_SIDE = 256
LEVELS, TOTAL_SHIFT = 20, 2  # levels to a density

_LEAST_CROP, _CROP_MARGIN = 40, 3
_LEAST_BLOCKS = 32  # along a side that has so many cells
_MOST_SPREAD_CELLS = 1 << 24
_MOST_ASPECT = 8  # past this the short side is stretched


class Span(NamedTuple):
    """A window's rows, or its columns."""

    first: int
    end: int
    block: int
    lead: int = 0  # the cells of the first block that lie before `first`

    @property
    def blocks(self) -> int:
        return self.block_of(self.end - 1) + 1

    @property
    def edges(self) -> NDArray[np.int64]:
        """Of its blocks, counted from `first`."""
        return np.clip(
            np.arange(self.blocks + 1) * self.block - self.lead, 0, self.end - self.first
        )

    def block_of(self, cell: int) -> int:
        return (cell - self.first + self.lead) // self.block


class Window(NamedTuple):
    rows: Span
    columns: Span

    @classmethod
    def whole(cls, shape: Shape) -> "Window":
        return cls._of([(0, side) for side in shape], MOST_SHOWN_SIDE)

    @classmethod
    def about(cls, living: Box | None, shape: Shape) -> "Window":
        """A crop that holds a box. Its longer side has no more blocks than the whole dish's."""
        top, left, bottom, right = living or Box(0, 0, *shape)
        bounds = [_crop(top, bottom, shape[0]), _crop(left, right, shape[1])]
        most_blocks = max(cls.whole(shape).shape)
        window = cls._of(bounds, most_blocks)
        if not window.is_vast:
            return window
        # Its blocks are the nodes of one level of the tree, whose cells are already counted.
        corner, block = dish_box(shape, root_level(shape)), LEAF_SIDE
        while True:
            window = cls(
                *(Span(*at, block, (at[0] + by) % block) for at, by in zip(bounds, corner))
            )
            if max(window.shape) <= most_blocks:
                return window
            block *= 2

    @classmethod
    def _of(cls, bounds: list[tuple[int, int]], most_blocks: int) -> "Window":
        sides = [end - first for first, end in bounds]
        block = -(-max(sides) // most_blocks)
        blocks = [min(block, max(1, side // _LEAST_BLOCKS)) for side in sides]
        return cls(*(Span(*bound, block) for bound, block in zip(bounds, blocks)))

    @property
    def box(self) -> Box:
        return Box(self.rows.first, self.columns.first, self.rows.end, self.columns.end)

    @property
    def is_vast(self) -> bool:
        return math.prod(self.box.shape) > _MOST_SPREAD_CELLS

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

    def codes(self, dish: AnyDish) -> NDArray[np.uint8]:
        """A vast SparseDish needs a window from `about`."""
        top, left, bottom, right = self.box
        if self.is_exact:
            shown = dish[top:bottom, left:right]
            walled = np.pad(shown, 1)  # all about a crop is empty too
            totals = (
                shown + walled[:-2, 1:-1] + walled[2:, 1:-1] + walled[1:-1, :-2] + walled[1:-1, 2:]
            )
            codes: NDArray[np.uint8] = shown | totals << np.uint8(TOTAL_SHIFT)
            return codes
        if isinstance(dish, SparseDish) and self.is_vast:
            level = self.rows.block.bit_length() - 1
            densities = dish.living[level - LEAF_LEVEL] @ np.arange(1, MOST_DENSITY + 1)
            sums = densities[dish.grid(self.box, level)[0]]
        else:
            sums = self.sums(dish[top:bottom, left:right])
        areas = np.outer(*(np.diff(span.edges) for span in self))
        return np.ceil(LEVELS * sums / areas).astype(np.uint8)

    def sums(self, shown: NDArray[Any]) -> NDArray[np.int64]:
        """Over each block. A band of rows at a time, so that no wide copy of the dish is made."""
        bands = (shown[top:bottom] for top, bottom in pairwise(self.rows.edges))
        lefts = self.columns.edges[:-1]
        sums = [np.add.reduceat(band.sum(axis=0, dtype=np.uint32), lefts) for band in bands]
        return np.array(sums, np.int64)


def _crop(first: int, end: int, side: int) -> tuple[int, int]:
    margin = max(_CROP_MARGIN, (_LEAST_CROP - (end - first)) // 2)
    return max(0, first - margin), min(side, end + margin)
