"""The dense kernel: it grows a box of an array, a vector of cells at a time. It checks nothing.

A total is at most 15, so a cell needs only a nibble. The box is folded in two like a sheet of
paper: a byte holds a cell of the upper half, and above it the cell that mirrors it in the lower.
The rules are symmetric, so both halves grow alike, and a neighbour is simply the next byte or row.

plane   the folded rows of one day, with zeros above and beside them. There are two, used in turn
seam    the row below the fold, where each half meets the other
rule    the DNA as lookup tables. It is data, so a new DNA compiles nothing
sweep   one trip down the planes that advances several days, each two rows behind the day before,
        so that a row is fetched from main memory once for all of them
"""

from typing import Annotated, NamedTuple

import numpy as np

from gridwright.dish.engine.vectors import (
    MOST_BYTES,
    Vector,
    aligned_zeros,
    each_byte,
    load,
    lookup,
    shift_down,
    shift_up,
    store,
    vector_bytes,
)
from gridwright.dish.rules import MOST_CHANGE, Dna, clamp_density
from gridwright.native.entries import widest_entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.records import Array, Integers, int64, uint16, unsigned

Bytes = Annotated[Array, np.uint8]
Cells = Annotated[Array, np.uint8, 2]

SWEEP_DAYS = 32
_SWEPT_BYTES = 65536  # of one day before the next takes them up; they stay in the second cache

# The new density, by a cell's density plus its change plus MOST_CHANGE.
CLAMPED = np.array([clamp_density(key - MOST_CHANGE) for key in range(16)], np.uint8)


class Box(NamedTuple):
    """A rectangle of cells. It ends just before the row `bottom` and the column `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left


class _Rule(NamedTuple):
    change: Vector  # by total; raised by MOST_CHANGE so that it is never negative
    clamp_low: Vector  # by density plus raised change: the new density
    clamp_high: Vector  # the same in the high nibble
    next_low: Vector  # with AVX-512, by 16 x density plus the neighbours' sum: the new density
    next_high: Vector


class _Fold(NamedTuple):
    """How a box lies in the planes."""

    planes: Bytes
    box: Box
    height: int
    width: int
    rows: int  # of a plane
    pitch: int  # bytes from one row to the next


def rule_tables(dna: Dna) -> Bytes:
    """The vectors of a `_Rule`."""
    change = np.tile(np.array(dna) + MOST_CHANGE, 4)
    density, around = np.divmod(np.arange(MOST_BYTES), 16)
    clamped, grown = np.tile(CLAMPED, 4), CLAMPED[density + change[density + around]]
    return np.concatenate([change, clamped, clamped << 4, grown, grown << 4]).astype(np.uint8)


def planes_for(height: int, width: int) -> Bytes:
    """Room for any box up to this size."""
    return aligned_zeros((height + 8) * (width + 2 * MOST_BYTES))


@widest_entry
def grow_part(
    today: Cells, later: Cells, wanted: Box, days: int, tables: Bytes, planes: Bytes
) -> None:
    grow_box(today, later, Box(0, 0, *today.shape), wanted, days, tables, planes)


@widest_entry
def grow_to_mark(
    today: Cells, later: Cells, mark: Cells, days: int, stride: int, tables: Bytes, planes: Bytes
) -> int:
    """Grow a whole dish, but stop after any `stride` days that reach the mark. Returns the days."""
    dish, grown = Box(0, 0, *today.shape), int64(0)
    fold = _folded(today, dish, planes)
    while grown < days:
        more = min(stride, days - grown)
        _grow(fold, dish, grown, more, tables)
        grown += more
        if _holds(fold, grown, mark):
            break
    _unfold(fold, grown, later, dish)
    return grown


@widest_entry
def count_cells(cells: Bytes, counts: Integers) -> None:
    """Those of density 1, 2 and 3."""
    for first in range(0, len(cells), 1 << 15):  # so few that narrow sums, which are quicker, do
        odd = high = both = uint16(0)
        for density in cells[first : first + (1 << 15)]:
            odd, high = uint16(odd + (density & 1)), uint16(high + (density >> 1))
            both = uint16(both + (density == 3))
        counts[0] += odd - both
        counts[1] += high - both
        counts[2] += both


@kernel
def grow_box(
    today: Cells, later: Cells, dish: Box, wanted: Box, days: int, tables: Bytes, planes: Bytes
) -> None:
    """Nothing travels faster than a cell a day, so a margin of `days` leaves `wanted` exact."""
    fold = _folded(today, overlap(widened(wanted, days), dish), planes)
    _grow(fold, wanted, int64(0), days, tables)
    _unfold(fold, days, later, wanted)


@inline
def overlap(box: Box, other: Box) -> Box:
    top, left = max(box.top, other.top), max(box.left, other.left)
    return Box(top, left, min(box.bottom, other.bottom), min(box.right, other.right))


@inline
def widened(box: Box, margin: int) -> Box:
    return Box(box.top - margin, box.left - margin, box.bottom + margin, box.right + margin)


@inline
def square(top: int, left: int, side: int) -> Box:
    return Box(top, left, top + side, left + side)


@inline
def is_void(box: Box) -> bool:
    return box.top >= box.bottom or box.left >= box.right


@inline
def _row_at(fold: _Fold, day: int, row: int) -> int:
    """Each plane has a row of zeros above, and two rows below for the seam and a spare."""
    return ((day & 1) * (fold.rows + 3) + 1 + row) * fold.pitch + MOST_BYTES


@inline
def _folded(cells: Cells, box: Box, planes: Bytes) -> _Fold:
    height, width = box.bottom - box.top, box.right - box.left
    pitch = (width + 2 * vector_bytes() - 1) & -vector_bytes()
    fold = _Fold(planes, box, height, width, (height + 1) // 2, pitch)
    for day in range(2):
        for x in range(0, width, vector_bytes()):
            store(planes, _row_at(fold, day, -1) + x, each_byte(0))
        for row in range(fold.rows):
            planes[_row_at(fold, day, row) - 1] = planes[_row_at(fold, day, row) + width] = 0
    whole = width - width % vector_bytes()
    for row in range(fold.rows):
        upper, lower = cells[box.top + row, box.left :], cells[box.bottom - 1 - row, box.left :]
        at = _row_at(fold, 0, row)
        for x in range(0, whole, vector_bytes()):
            store(planes, at + x, load(upper, x) | shift_up(load(lower, x), 4))
        for x in range(whole, width):
            planes[at + x] = upper[x] | lower[x] << 4
    _sew_seam(fold, 0)
    return fold


@inline
def _unfold(fold: _Fold, day: int, cells: Cells, wanted: Box) -> None:
    width = wanted.right - wanted.left
    whole = width - width % vector_bytes()
    for y in range(wanted.top, wanted.bottom):
        above, below = y - fold.box.top, fold.box.bottom - 1 - y
        at = _row_at(fold, day, min(above, below)) + wanted.left - fold.box.left
        row = cells[y, wanted.left :]
        for x in range(0, whole, vector_bytes()):
            pairs = load(fold.planes, at + x)
            store(row, x, (shift_down(pairs, 4) if below < above else pairs) & each_byte(15))
        for x in range(whole, width):
            row[x] = fold.planes[at + x] >> 4 * (below < above) & 15


@inline
def _holds(fold: _Fold, day: int, cells: Cells) -> bool:
    """From the fold outwards, since a colony is most often in the middle."""
    for row in range(fold.rows - 1, -1, -1):
        pairs = fold.planes[_row_at(fold, day, row) :]
        upper, lower, difference = cells[row], cells[fold.height - 1 - row], 0
        for x in range(fold.width):
            difference |= pairs[x] ^ (upper[x] | lower[x] << 4)
        if difference:
            return False
    return True


@inline
def _grow(fold: _Fold, wanted: Box, today: int, days: int, tables: Bytes) -> None:
    """Each day leaves out the rows and the vectors that can no longer reach `wanted`."""
    rule = _Rule(
        load(tables, 0),
        load(tables, MOST_BYTES),
        load(tables, 2 * MOST_BYTES),
        load(tables, 3 * MOST_BYTES),
        load(tables, 4 * MOST_BYTES),
    )
    box, band = fold.box, 2 + _SWEPT_BYTES // fold.pitch & ~1
    first_row = min(wanted.top - box.top, box.bottom - wanted.bottom)
    for swept in range(0, days, SWEEP_DAYS):
        depth = min(SWEEP_DAYS, days - swept)
        for front in range(0, fold.rows + 2 * depth, band):
            for lag in range(depth):
                day, reach = today + swept + lag, days - 1 - swept - lag
                top = max(0, front - 2 * lag, first_row - reach & ~1)
                bottom = min(front - 2 * lag + band, fold.rows)
                left = max(0, wanted.left - box.left - reach & -vector_bytes())
                right = min(wanted.right - box.left + reach, fold.width)
                for row in range(top, bottom, 2):
                    _grow_two_rows(fold, day, row, left, right, rule)
                if top < bottom == fold.rows:
                    _sew_seam(fold, day + 1)


@inline
def _grow_two_rows(fold: _Fold, day: int, row: int, left: int, right: int, rule: _Rule) -> None:
    planes, pitch = fold.planes, fold.pitch
    source, target = _row_at(fold, day, row), _row_at(fold, day + 1, row)
    for x in range(left, right, vector_bytes()):
        upper_at, lower_at = source + x, source + x + pitch
        upper, lower = load(planes, upper_at), load(planes, lower_at)
        above = load(planes, upper_at - pitch) + _beside(planes, upper_at)
        below = load(planes, lower_at + pitch) + _beside(planes, lower_at)
        store(planes, target + x, _grown(upper, lower, above, rule))
        store(planes, target + x + pitch, _grown(lower, upper, below, rule))
    wall = target + fold.width
    planes[unsigned(wall)] = planes[unsigned(wall + pitch)] = 0


@inline
def _beside(planes: Bytes, at: int) -> Vector:
    return load(planes, at - 1) + load(planes, at + 1)


@inline
def _grown(cells: Vector, partners: Vector, others: Vector, rule: _Rule) -> Vector:
    """`partners` are the neighbours in the other of two rows, and `others` the sum of the rest."""
    if vector_bytes() == MOST_BYTES:
        around = partners + others
        low = around & each_byte(15) | shift_up(cells, 4) & each_byte(0xF0)
        high = shift_down(around, 4) & each_byte(15) | cells & each_byte(0xF0)
        return lookup(rule.next_low, low) | lookup(rule.next_high, high)
    totals = cells + partners + others  # the first sum serves both rows
    # Densities need no mask: a stray one in the high nibble keeps a key below 128.
    low = lookup(rule.change, totals & each_byte(15)) + cells
    high = lookup(rule.change, shift_down(totals, 4) & each_byte(15)) + shift_down(cells, 4)
    return lookup(rule.clamp_low, low) | lookup(rule.clamp_high, high)


@inline
def _sew_seam(fold: _Fold, day: int) -> None:
    """With an odd height, the last row holds the middle one twice, and the row above it is met."""
    met, seam = _row_at(fold, day, fold.height // 2 - 1), _row_at(fold, day, fold.rows)
    for x in range(0, fold.width, vector_bytes()):
        pairs = load(fold.planes, met + x)
        swapped = shift_down(pairs, 4) & each_byte(15) | shift_up(pairs & each_byte(15), 4)
        store(fold.planes, seam + x, swapped)
