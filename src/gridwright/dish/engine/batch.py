"""The batch kernel: one small dish under many DNA programs, two at a time. It checks nothing.

patch   the dish is cut into 4 x 4 equal patches, one for each byte of half a vector
plane   a vector for each place in a patch. Neighbours are whole vectors
pair    two programs, one in each half of the vectors, for each half has its own lookup table
hash    a weighted sum of a plane's first row. Equal dishes have equal hashes

A dish has repeated if its last day equals an earlier one. Where the hashes allow that, the run is
played again and whole dishes are compared, so the period is exact.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.kernel import CLAMPED, Bytes, Cells
from gridwright.dish.engine.vectors import (
    USUAL_BYTES,
    Vector,
    aligned_zeros,
    load,
    lookup,
    move_patches,
    store,
)
from gridwright.dish.rules import CONTEST_SIDE, DNA_LENGTH, MOST_CHANGE
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.records import Array, Integers

_PATCHES = 4  # a side
_CONTEST_PATCH = CONTEST_SIDE // _PATCHES
_HALF = USUAL_BYTES // 2
_EVEN, _ODD, _START, _LAST, _INSIDE = _PLANES = range(5)


class _Memory(NamedTuple):
    planes: Annotated[Array, np.uint8, 4]  # of shape (5, patch height, patch width, 32)
    hashes: Cells  # a vector for each day
    plane_words: Annotated[Array, np.uint64, 4]  # the same bytes: (5, vectors, half, 2)
    hash_words: Annotated[Array, np.uint64, 3]  # (days + 1, half, 2)
    clamp: Bytes
    is_contest_size: int


def run_batch(
    cells: NDArray[Any], programs: NDArray[Any], days: int
) -> tuple[Integers, Bytes, Bytes]:
    """For each row of `programs`: its period, or 0, its last dish but one, and its last."""
    count, memory = len(programs), _memory_for(cells, days)
    changes = np.zeros((count + count % 2, DNA_LENGTH), np.uint8)
    changes[:count] = programs + MOST_CHANGE
    periods = np.zeros(len(changes), np.int64)
    ends = aligned_zeros(len(changes) // 2, 2, *memory.planes.shape[1:])
    _run_pairs(memory, changes, periods, ends.reshape(-1, USUAL_BYTES))
    even, odd = (_joined(ends[:, plane], cells.shape)[:count] for plane in (_EVEN, _ODD))
    return (periods[:count], even, odd) if days % 2 else (periods[:count], odd, even)


def _joined(planes: Bytes, shape: tuple[int, ...]) -> Bytes:
    """The two dishes of each plane."""
    pairs, height, width, _ = planes.shape
    patched = planes.reshape(pairs, height, width, 2, _PATCHES, _PATCHES).transpose(
        0, 3, 4, 1, 5, 2
    )
    return patched.reshape(2 * pairs, _PATCHES * height, _PATCHES * width)[
        :, : shape[0], : shape[1]
    ]


def _memory_for(cells: NDArray[Any], days: int) -> _Memory:
    height, width = (-(-side // _PATCHES) for side in cells.shape)
    planes = aligned_zeros(len(_PLANES), height, width, USUAL_BYTES)
    for plane, values in (_START, cells), (_INSIDE, 0xFF):
        padded = np.zeros((_PATCHES * height, _PATCHES * width), np.uint8)
        padded[: cells.shape[0], : cells.shape[1]] = values
        patched = padded.reshape(_PATCHES, height, _PATCHES, width).transpose(1, 3, 0, 2)
        planes[plane] = np.tile(patched.reshape(height, width, _HALF), 2)
    hashes = aligned_zeros(days + 1, USUAL_BYTES)
    return _Memory(
        planes,
        hashes,
        planes.view(np.uint64).reshape(len(_PLANES), -1, 2, 2),
        hashes.view(np.uint64).reshape(-1, 2, 2),
        np.tile(CLAMPED, 2),
        cells.shape == (CONTEST_SIDE, CONTEST_SIDE),
    )


@entry
def _run_pairs(memory: _Memory, changes: Cells, periods: Integers, ends: Cells) -> None:
    """`ends` gets the even and the odd plane of each pair."""
    days, vectors = len(memory.hashes) - 1, 2 * memory.plane_words.shape[1]
    for pair in range(len(changes) // 2):
        _copy(memory, _START, _EVEN, 0)
        _grow(memory, changes, pair, 0, days)
        _copy(memory, days % 2, _LAST, days)
        for at in range(vectors):
            _put(ends, pair * vectors + at, _get(memory.planes, at))
        _find_periods(memory, changes, pair, periods[2 * pair : 2 * pair + 2])


@kernel
def _find_periods(memory: _Memory, changes: Cells, pair: int, periods: Integers) -> None:
    days = len(memory.hashes) - 1
    _copy(memory, _START, _EVEN, 0)
    today = 0
    for half in range(2):
        first_equal = -1
        for day in range(days + 1):
            if day == days and first_equal < 0:
                break
            if not _same_hash(memory, day, days, half):
                continue
            if day < today:
                _copy(memory, _START, _EVEN, 0)
                today = 0
            _grow(memory, changes, pair, today, day)
            today = day
            if _is_last_dish(memory, day % 2, half):
                if first_equal >= 0:
                    periods[half] = day - first_equal
                    break
                first_equal = day


@kernel
def _grow(memory: _Memory, changes: Cells, pair: int, today: int, last_day: int) -> None:
    change = _get(changes, pair)
    _, height, width, _ = memory.planes.shape
    # With its size a constant, the contest's dish gets the same loops unrolled, at twice the speed.
    if memory.is_contest_size:
        for day in range(today, last_day):
            _step(memory, change, day, _CONTEST_PATCH, _CONTEST_PATCH, False)
    else:
        for day in range(today, last_day):
            _step(memory, change, day, height, width, True)


@inline
def _step(memory: _Memory, change: Vector, day: int, height: int, width: int, walled: bool) -> None:
    """Without `walled`, the patches must cover the dish exactly.

    The cells past a patch's edge are those at the far edge of the next patch.
    """
    planes, clamp, size = memory.planes, _get(memory.clamp, 0), height * width
    source, target = (day & 1) * size, (~day & 1) * size
    for y in range(height):
        row = source + y * width
        first = _get(planes, row)
        left, cells = move_patches(_get(planes, row + width - 1), 0, 1), first
        for x in range(width):
            at = row + x
            right = _get(planes, at + 1) if x + 1 < width else move_patches(first, 0, -1)
            up = _get(planes, at - width + (0 if y else size))
            down = _get(planes, at + width - (0 if y + 1 < height else size))
            up = up if y else move_patches(up, 1, 0)
            down = down if y + 1 < height else move_patches(down, -1, 0)
            grown = lookup(clamp, lookup(change, left + cells + right + up + down) + cells)
            if walled:
                grown = grown & _get(planes, _INSIDE * size + y * width + x)
            _put(planes, target + y * width + x, grown)
            left, cells = cells, right
    _take_hash(memory, target, width, day + 1)


@inline
def _take_hash(memory: _Memory, plane: int, width: int, day: int) -> None:
    summed = _get(memory.planes, plane)
    for x in range(1, width):
        summed = summed + summed + _get(memory.planes, plane + x)
    _put(memory.hashes, day, summed)


@kernel
def _copy(memory: _Memory, source: int, target: int, day: int) -> None:
    """Copy a plane, which holds the dish of `day`, and take its hash."""
    planes, size = memory.planes, memory.plane_words.shape[1]
    for at in range(size):
        _put(planes, target * size + at, _get(planes, source * size + at))
    _take_hash(memory, target * size, planes.shape[2], day)


@inline
def _same_hash(memory: _Memory, day: int, other: int, half: int) -> bool:
    words = memory.hash_words
    same: bool = (words[day, half, 0] == words[other, half, 0]) and (
        words[day, half, 1] == words[other, half, 1]
    )
    return same


@kernel
def _is_last_dish(memory: _Memory, plane: int, half: int) -> bool:
    words = memory.plane_words
    for at in range(words.shape[1]):
        for word in range(2):
            if words[plane, at, half, word] != words[_LAST, at, half, word]:
                return False
    return True


@inline
def _get(vectors: Array, at: int) -> Vector:
    return load(vectors, at * USUAL_BYTES)


@inline
def _put(vectors: Array, at: int, vector: Vector) -> None:
    store(vectors, at * USUAL_BYTES, vector)
