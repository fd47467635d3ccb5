"""The batch kernel: one small dish under many DNA programs, two at a time. It checks nothing.

tile    the dish is cut into 4 x 4 equal tiles, one for each byte of half a vector
plane   a vector for each place in a tile, with a halo around them. Neighbours are whole vectors
pair    two programs, one in each half of the vectors, for each half has its own lookup table
print   the sum of a day's vectors. Equal dishes have equal prints, so few days need comparing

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
    store,
    tiles_down,
    tiles_left,
    tiles_right,
    tiles_up,
)
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE
from gridwright.jit import entry, inline, kernel

Integers = NDArray[np.int64]

_TILES = 4  # a side
_HALF = VECTOR_BYTES // 2
_EVEN, _ODD, _START, _LAST, _INSIDE = _PLANES = range(5)


class _Bench(NamedTuple):
    planes: Bytes  # of shape (5, tile height + 2, tile width + 2, 32)
    prints: Bytes  # a vector for each day
    plane_words: NDArray[np.uint64]  # the same memory: (5, vectors, half, 2)
    print_words: NDArray[np.uint64]  # (days + 1, half, 2)
    clamp: Bytes


def run_batch(cells: NDArray[Any], programs: NDArray[Any], days: int) -> tuple[Integers, Integers]:
    """For each row of `programs`: its period, or 0, and the sum of its last day's densities."""
    count = len(programs)
    changes = np.zeros((count + count % 2, DNA_LENGTH), np.uint8)
    changes[:count] = programs + MOST_CHANGE
    periods, totals = np.zeros((2, len(changes)), np.int64)
    _run_pairs(_bench_for(cells, days), changes, periods, totals)
    return periods[:count], totals[:count]


def _bench_for(cells: NDArray[Any], days: int) -> _Bench:
    height, width = (-(-side // _TILES) for side in cells.shape)
    planes = aligned_zeros((len(_PLANES), height + 2, width + 2, VECTOR_BYTES))
    for plane, values in (_START, cells), (_INSIDE, 0xFF):
        padded = np.zeros((_TILES * height, _TILES * width), np.uint8)
        padded[: cells.shape[0], : cells.shape[1]] = values
        tiled = padded.reshape(_TILES, height, _TILES, width).transpose(1, 3, 0, 2)
        planes[plane, 1:-1, 1:-1] = np.tile(tiled.reshape(height, width, _HALF), 2)
    prints = aligned_zeros((days + 1, VECTOR_BYTES))
    return _Bench(
        planes,
        prints,
        planes.view(np.uint64).reshape(len(_PLANES), -1, 2, 2),
        prints.view(np.uint64).reshape(-1, 2, 2),
        np.tile(CLAMPED, 2),
    )


@entry
def _run_pairs(bench: _Bench, changes: Bytes, periods: Integers, totals: Integers) -> None:
    days = len(bench.prints) - 1
    for pair in range(len(changes) // 2):
        _copy(bench, _START, _EVEN, 0)
        _grow(bench, changes, pair, 0, days)
        _copy(bench, days % 2, _LAST, days)
        for half in range(2):
            totals[2 * pair + half] = _total(bench.planes[_LAST], half)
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
    planes, change, clamp = bench.planes, load(changes, pair), load(bench.clamp, 0)
    height, pitch = planes.shape[1] - 2, planes.shape[2]
    size = (height + 2) * pitch
    for day in range(today, last_day):
        source, target = (day & 1) * size, (~day & 1) * size
        summed = load(planes, _INSIDE * size)  # a corner of the halo, which is 0
        for first in range(pitch + 1, size - pitch, pitch):
            left, cells = load(planes, source + first - 1), load(planes, source + first)
            for at in range(first, first + pitch - 2):
                right = load(planes, source + at + 1)
                across = load(planes, source + at - pitch) + load(planes, source + at + pitch)
                totals = left + cells + right + across
                grown = lookup(clamp, lookup(change, totals) + cells)
                grown = grown & load(planes, _INSIDE * size + at)
                store(planes, target + at, grown)
                summed, left, cells = summed + grown, cells, right
        _fill_halo(planes, target)
        store(bench.prints, day + 1, summed)


@inline
def _fill_halo(planes: Bytes, plane: int) -> None:
    """The cells past a tile's edge are those at the far edge of the next tile."""
    height, pitch = planes.shape[1] - 2, planes.shape[2]
    for y in range(1, height + 1):
        row = plane + y * pitch
        store(planes, row, tiles_right(load(planes, row + pitch - 2)))
        store(planes, row + pitch - 1, tiles_left(load(planes, row + 1)))
    for top in range(plane + 1, plane + pitch - 1):
        store(planes, top, tiles_down(load(planes, top + height * pitch)))
        store(planes, top + (height + 1) * pitch, tiles_up(load(planes, top + pitch)))


@kernel
def _copy(bench: _Bench, source: int, target: int, day: int) -> None:
    """Copy a plane, which holds the dish of `day`, and take its print."""
    planes, size = bench.planes, bench.plane_words.shape[1]
    summed: Vector = load(planes, _INSIDE * size)
    for at in range(size):
        cells = load(planes, source * size + at) & load(planes, _INSIDE * size + at)
        store(planes, target * size + at, cells)
        summed = summed + cells
    _fill_halo(planes, target * size)
    store(bench.prints, day, summed)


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


@kernel
def _total(plane: Bytes, half: int) -> int:
    total = 0
    for y in range(1, plane.shape[0] - 1):
        for x in range(1, plane.shape[1] - 1):
            for tile in range(_HALF):
                total += plane[y, x, half * _HALF + tile]
    return total
