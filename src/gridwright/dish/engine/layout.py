"""Where each cell lies in memory. A total is at most 15, so a cell needs only a nibble.

span    the vectors that hold a row. Lane `l` of vector `x` is column `l * span + x`, so the left
        and right neighbours of a whole vector are simply the vectors beside it
halo    one more vector at each end of a row, with the neighbours of its first and last vectors
wall    the first column outside the dish, which is kept at 0. Columns past it hold junk
plane   the rows of one day, between two rows of zeros: bytes of shape (rows + 2, span + 2, 32)
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.vectors import LANES, VECTOR_BYTES

Bytes = NDArray[np.uint8]

_CACHE_LINE = 64
_BLOCK_CELLS = 1 << 17  # converted at a time, so that temporaries stay in the cache


def span_of(width: int) -> int:
    return -(-width // LANES)


def empty_planes(height: int, width: int) -> Bytes:
    """Two planes, one for the even days and one for the odd."""
    return aligned_zeros((2, height + 2, span_of(width) + 2, VECTOR_BYTES))


def aligned_zeros(shape: tuple[int, ...]) -> Bytes:
    """Memory in which no vector straddles a cache line."""
    size = math.prod(shape)
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].reshape(shape)


def inside_mask(width: int, span: int) -> Bytes:
    """A row with every bit set in the lanes of the dish, and none in the wall, junk or halos."""
    rows = np.zeros((1, span + 2, VECTOR_BYTES), np.uint8)
    pack(np.full((1, width), 15), rows[:, 1:-1])
    return rows.reshape(-1, VECTOR_BYTES)


def pack(cells: NDArray[Any], rows: Bytes) -> None:
    """Write densities into rows without halos, of any number of bytes."""
    width = cells.shape[1]
    for block, padded, even_lanes, odd_lanes in _blocks(*rows.shape):
        padded[:, :width] = cells[block]
        rows[block] = (even_lanes | odd_lanes * np.uint8(16)).swapaxes(1, 2)


def unpack(rows: Bytes, cells: Bytes) -> None:
    """Read the densities out of such rows."""
    width = cells.shape[1]
    for block, padded, even_lanes, odd_lanes in _blocks(*rows.shape):
        pairs = rows[block].swapaxes(1, 2).copy()
        even_lanes[...], odd_lanes[...] = pairs & 15, pairs >> 4
        cells[block] = padded[:, :width]


def _blocks(height: int, span: int, row_bytes: int) -> Iterator[tuple[slice, Bytes, Bytes, Bytes]]:
    """A few rows at a time: their slice, scratch rows of whole bytes, and two views of those."""
    most_rows = min(height, max(1, _BLOCK_CELLS // (2 * row_bytes * span)))
    scratch = np.zeros((most_rows, 2 * row_bytes, span), np.uint8)
    for top in range(0, height, most_rows):
        lanes = scratch[: height - top]
        padded = lanes.reshape(len(lanes), -1)
        yield slice(top, top + len(lanes)), padded, lanes[:, 0::2], lanes[:, 1::2]
