"""The board as a flat map, whose rows are parted by a wall so that neighbours need no test."""

from typing import Annotated, NamedTuple

import numpy as np

from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import lowest_one, sum_products, unequal_bits
from gridwright.native.records import Array, int64

SIDE = 50
STRIDE = SIDE + 1
# Loops over the board run from FIRST to END: a whole number of vectors, with a margin each side.
FIRST, SPAN = 128, 2560
END = FIRST + SPAN
CELLS = END + FIRST
CELL_Y, CELL_X = (part.astype(np.uint8) for part in np.divmod(np.arange(CELLS) - FIRST, STRIDE))
ONES = ((np.arange(CELLS) >= FIRST) & (CELL_X < SIDE) & (CELL_Y < SIDE)).astype(
    np.uint8
)  # on the board
STEPS = (1, -1, STRIDE, -STRIDE)

# A gate's toll and a wall's are never paid; they only tell those cells from the others.
WALL_TOLL, ROAD_TOLL, GATE_TOLL, SOIL_TOLL, ROCK_TOLL = 0, 1, 2, 10, 50

ByteMap = Annotated[Array, np.uint8, CELLS]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def grid_of(cells: Array) -> Array:
    """A flat map seen as `[y, x]`, without its walls."""
    return cells[FIRST : FIRST + SIDE * STRIDE].reshape(SIDE, STRIDE)[:, :SIDE]


@inline
def cell_at(x: int, y: int) -> int:
    return FIRST + y * STRIDE + x


@inline
def place_of(cell: int) -> tuple[int, int]:
    return (cell - FIRST) % STRIDE, (cell - FIRST) // STRIDE


@inline
def length_of(line: Box) -> int:
    return line.right - line.left + line.bottom - line.top + 1


@inline
def is_inside(box: Box, x: int, y: int) -> bool:
    return box.left <= x <= box.right and box.top <= y <= box.bottom


@kernel
def list_differences(cells: Array, others: Array, found: Array) -> int:
    """Put the cells in which two byte maps differ into `found`, in order, and return how many."""
    count = 0
    for first in range(FIRST, END, 64):
        bits = unequal_bits(cells, others, first)
        while bits:
            found[count] = first + lowest_one(bits)
            count, bits = count + 1, bits & (bits - 1)
    return count


@inline
def dot(left: Array, right: Array) -> int:
    """Of two maps of bytes up to 127."""
    return int64(sum_products(left, right, FIRST, END))
