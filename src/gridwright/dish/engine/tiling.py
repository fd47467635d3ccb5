"""Cutting a dish into tiles that can each be grown alone for a pass.

tile    a rectangle of the dish: some rows, and some bytes of each row of the plane
plane   the whole dish as bytes of shape (rows, span, bytes). Nibble `l` of `plane[y, x]` is column
        `l * span + x`, so any 32 bytes of each `plane[y, x]` make a row that `kernel` can step
margin  the cells about a tile that are stepped with it. A cut spoils one more of them each day, so
        a margin as wide as the pass is long leaves the tile exact
window  the 32 bytes that hold a tile's columns with their margins
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine import layout
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.engine.vectors import LANES, VECTOR_BYTES

Flags = NDArray[np.bool_]  # one for each tile

# Passes are multiples of 24 days, over which land of period 1, 2, 3, 4, 6, 8 or 12 looks still.
_FINE_DAYS, _FINE_SPAN, _FINE_ROWS = 24, 4, 208
_COARSE_DAYS, _COARSE_ROWS = 96, 4096
# Four rows of a wider dish would crowd the first-level cache.
WIDEST_ROW = 6000


class Run(NamedTuple):
    """Tiles side by side, which are quicker to copy together."""

    row: int
    first: int
    end: int


@dataclass(frozen=True)
class Tiling:
    height: int
    width: int
    days: int  # of a pass
    span: int
    tile_rows: int  # each has at least `days` rows, unless there is only one

    @classmethod
    def fine(cls, height: int, width: int) -> "Tiling":
        """Small tiles, to follow a colony closely."""
        return cls(height, width, _FINE_DAYS, _FINE_SPAN, -(-height // _FINE_ROWS))

    @classmethod
    def coarse(cls, height: int, width: int, threads: int) -> "Tiling":
        """Large tiles, which waste little on margins, in rows that the threads share evenly."""
        span, days = layout.span_of(width), _COARSE_DAYS
        if width > WIDEST_ROW:  # the fewest windows, and as long a pass as a byte of margin allows
            step = VECTOR_BYTES - 2
            windows = -(-width * VECTOR_BYTES // (WIDEST_ROW * step))
            span = -(-width // (2 * (windows * step + 2)))
            days = 2 * span // _FINE_DAYS * _FINE_DAYS
        return cls(height, width, days, span, threads * -(-height // (threads * _COARSE_ROWS)))

    @property
    def margin_bytes(self) -> int:
        return -(-self.days // (2 * self.span))

    @cached_property
    def row_cuts(self) -> NDArray[np.int64]:
        return self.height * np.arange(self.tile_rows + 1) // self.tile_rows

    @cached_property
    def windows(self) -> NDArray[np.int64]:
        """The first byte of each."""
        beyond_first = -(-self.width // (2 * self.span)) - VECTOR_BYTES
        if beyond_first <= 0:
            return np.zeros(1, np.int64)
        step = VECTOR_BYTES - 2 * self.margin_bytes
        return np.arange(0, beyond_first + step, step)

    @cached_property
    def byte_cuts(self) -> NDArray[np.int64]:
        """A wall needs no margin, so the outer tiles reach to the ends of their windows."""
        return np.array([0, *self.windows[1:] + self.margin_bytes, self.windows[-1] + VECTOR_BYTES])

    @property
    def shape(self) -> tuple[int, int]:
        return self.tile_rows, len(self.windows)

    @cached_property
    def window_widths(self) -> NDArray[np.int64]:
        return np.minimum(self.width - 2 * self.span * self.windows, LANES * self.span)

    def lane_masks(self) -> tuple[Bytes, Bytes]:
        """For each window, a row with every bit set in the dish; and one with those in the tile."""
        inside = np.full((len(self.windows), self.span + 2, VECTOR_BYTES), 255, np.uint8)
        inside[-1] = layout.inside_mask(int(self.window_widths[-1]), self.span)
        places = self.windows[:, None] + np.arange(VECTOR_BYTES)
        is_own = (places >= self.byte_cuts[:-1, None]) & (places < self.byte_cuts[1:, None])
        return inside, inside * is_own[:, None, :]

    def in_plane(self, run: Run) -> tuple[slice, slice, slice]:
        rows = slice(*self.row_cuts[run.row : run.row + 2])
        return rows, slice(None), slice(self.byte_cuts[run.first], self.byte_cuts[run.end])

    def in_cells(self, run: Run) -> tuple[slice, slice]:
        rows, _, row_bytes = self.in_plane(run)
        return rows, slice(2 * self.span * row_bytes.start, 2 * self.span * row_bytes.stop)

    def occupied(self, cells: NDArray[Any], stride: int = 1) -> Flags:
        """The tiles with a cell that is not 0. `cells` may hold only every so-manyth row."""
        cuts, starts = -(-self.row_cuts // stride), 2 * self.span * self.byte_cuts[:-1]
        columns = (cells[top:bottom].max(axis=0, initial=0) for top, bottom in pairwise(cuts))
        return np.array([np.maximum.reduceat(each, starts) > 0 for each in columns])


def runs_of(tiles: Flags) -> list[Run]:
    rows, edges = np.diff(tiles, prepend=False, append=False).nonzero()
    return list(map(Run, rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist()))


def with_neighbours(tiles: Flags) -> Flags:
    padded = np.pad(tiles, 1)
    across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]
