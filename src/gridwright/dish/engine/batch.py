"""The batch kernel: one small dish under many DNA programs, two at a time. It checks nothing.

patch   the dish is cut into 4 x 4 equal patches, one for each byte of half a vector
plane   a vector for each place in a patch. Neighbours are whole vectors
pair    two programs, one in each half of the vectors, for each half has its own lookup table
print   a weighted sum of a plane's first row. Equal dishes have equal prints

A dish has repeated if its last day equals an earlier one. Where the prints allow that, the run is
played again and whole dishes are compared, so the period is exact.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.kernel import CLAMPED
from gridwright.dish.engine.layout import Bytes, aligned_zeros
from gridwright.dish.engine.vectors import (
    VECTOR_BYTES,
    Vector,
    load,
    lookup,
    patches_down,
    patches_left,
    patches_right,
    patches_up,
    store,
)
from gridwright.dish.rules import CONTEST_SIDE, DNA_LENGTH, MOST_CHANGE
from gridwright.jit import entry
from gridwright.native.kernels import inline, kernel

Integers = NDArray[np.int64]

_PATCHES = 4  # a side
_CONTEST_PATCH = CONTEST_SIDE // _PATCHES
_HALF = VECTOR_BYTES // 2
_EVEN, _ODD, _START, _LAST, _INSIDE = _PLANES = range(5)


class _Bench(NamedTuple):
    planes: Bytes  # of shape (5, patch height, patch width, 32)
    prints: Bytes  # a vector for each day
    plane_words: NDArray[np.uint64]  # the same memory: (5, vectors, half, 2)
    print_words: NDArray[np.uint64]  # (days + 1, half, 2)
    clamp: Bytes
    is_contest_size: bool


def run_batch(
    cells: NDArray[Any], programs: NDArray[Any], days: int
) -> tuple[Integers, Bytes, Bytes]:
    """For each row of `programs`: its period, or 0, its last dish but one, and its last."""
    count, bench = len(programs), _bench_for(cells, days)
    changes = np.zeros((count + count % 2, DNA_LENGTH), np.uint8)
    changes[:count] = programs + MOST_CHANGE
    periods = np.zeros(len(changes), np.int64)
    ends = aligned_zeros((len(changes) // 2, 2, *bench.planes.shape[1:]))
    _run_pairs(bench, changes, periods, ends.reshape(-1, VECTOR_BYTES))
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


def _bench_for(cells: NDArray[Any], days: int) -> _Bench:
    height, width = (-(-side // _PATCHES) for side in cells.shape)
    planes = aligned_zeros((len(_PLANES), height, width, VECTOR_BYTES))
    for plane, values in (_START, cells), (_INSIDE, 0xFF):
        padded = np.zeros((_PATCHES * height, _PATCHES * width), np.uint8)
        padded[: cells.shape[0], : cells.shape[1]] = values
        patched = padded.reshape(_PATCHES, height, _PATCHES, width).transpose(1, 3, 0, 2)
        planes[plane] = np.tile(patched.reshape(height, width, _HALF), 2)
    prints = aligned_zeros((days + 1, VECTOR_BYTES))
    return _Bench(
        planes,
        prints,
        planes.view(np.uint64).reshape(len(_PLANES), -1, 2, 2),
        prints.view(np.uint64).reshape(-1, 2, 2),
        np.tile(CLAMPED, 2),
        cells.shape == (CONTEST_SIDE, CONTEST_SIDE),
    )


@entry
def _run_pairs(bench: _Bench, changes: Bytes, periods: Integers, ends: Bytes) -> None:
    """`ends` gets the even and the odd plane of each pair."""
    days, vectors = len(bench.prints) - 1, 2 * bench.plane_words.shape[1]
    for pair in range(len(changes) // 2):
        _copy(bench, _START, _EVEN, 0)
        _grow(bench, changes, pair, 0, days)
        _copy(bench, days % 2, _LAST, days)
        for at in range(vectors):
            store(ends, pair * vectors + at, load(bench.planes, at))
        _find_periods(bench, changes, pair, periods[2 * pair : 2 * pair + 2])


@kernel
def _find_periods(bench: _Bench, changes: Bytes, pair: int, periods: Integers) -> None:
    days = len(bench.prints) - 1
    _copy(bench, _START, _EVEN, 0)
    today = 0
    for half in range(2):
        first_equal = -1
        for day in range(days + 1):
            if day == days and first_equal < 0:
                break
            if not _same_print(bench, day, days, half):
                continue
            if day < today:
                _copy(bench, _START, _EVEN, 0)
                today = 0
            _grow(bench, changes, pair, today, day)
            today = day
            if _is_last_dish(bench, day % 2, half):
                if first_equal >= 0:
                    periods[half] = day - first_equal
                    break
                first_equal = day


@kernel
def _grow(bench: _Bench, changes: Bytes, pair: int, today: int, last_day: int) -> None:
    change = load(changes, pair)
    _, height, width, _ = bench.planes.shape
    # With its size a constant, the contest's dish gets the same loops unrolled, at twice the speed.
    if bench.is_contest_size:
        for day in range(today, last_day):
            _step(bench, change, day, _CONTEST_PATCH, _CONTEST_PATCH, False)
    else:
        for day in range(today, last_day):
            _step(bench, change, day, height, width, True)


@inline
def _step(bench: _Bench, change: Vector, day: int, height: int, width: int, walled: bool) -> None:
    """Without `walled`, the patches must cover the dish exactly.

    The cells past a patch's edge are those at the far edge of the next patch.
    """
    planes, clamp, size = bench.planes, load(bench.clamp, 0), height * width
    source, target = (day & 1) * size, (~day & 1) * size
    for y in range(height):
        row = source + y * width
        first = load(planes, row)
        left, cells = patches_right(load(planes, row + width - 1)), first
        for x in range(width):
            at = row + x
            right = load(planes, at + 1) if x + 1 < width else patches_left(first)
            up = load(planes, at - width) if y else patches_down(load(planes, at + size - width))
            down = (
                load(planes, at + width) if y + 1 < height else patches_up(load(planes, source + x))
            )
            grown = lookup(clamp, lookup(change, left + cells + right + up + down) + cells)
            if walled:
                grown = grown & load(planes, _INSIDE * size + y * width + x)
            store(planes, target + y * width + x, grown)
            left, cells = cells, right
    _take_print(bench, target, width, day + 1)


@inline
def _take_print(bench: _Bench, plane: int, width: int, day: int) -> None:
    summed = load(bench.planes, plane)
    for x in range(1, width):
        summed = summed + summed + load(bench.planes, plane + x)
    store(bench.prints, day, summed)


@kernel
def _copy(bench: _Bench, source: int, target: int, day: int) -> None:
    """Copy a plane, which holds the dish of `day`, and take its print."""
    planes, size = bench.planes, bench.plane_words.shape[1]
    for at in range(size):
        store(planes, target * size + at, load(planes, source * size + at))
    _take_print(bench, target * size, planes.shape[2], day)


@inline
def _same_print(bench: _Bench, day: int, other: int, half: int) -> bool:
    words = bench.print_words
    same: bool = (words[day, half, 0] == words[other, half, 0]) and (
        words[day, half, 1] == words[other, half, 1]
    )
    return same


@kernel
def _is_last_dish(bench: _Bench, plane: int, half: int) -> bool:
    words = bench.plane_words
    for at in range(words.shape[1]):
        for word in range(2):
            if words[plane, at, half, word] != words[_LAST, at, half, word]:
                return False
    return True
