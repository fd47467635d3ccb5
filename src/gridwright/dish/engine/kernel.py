"""The compiled loops, on the planes of `layout`. They step 64 cells at a time and check nothing.

rule    the DNA as lookup tables. It is data, so a new DNA compiles nothing
seal    clear a row's wall and refresh its halos, which readies it for the next day
sweep   one trip down the planes that advances several days, each a row behind the day before,
        so that a row is fetched from main memory once for all of them

Positions count vectors from the start of the planes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.layout import Bytes
from gridwright.dish.engine.vectors import (
    Vector,
    count_bits,
    lanes_down,
    lanes_up,
    load,
    lookup,
    low_nibbles,
    shift_nibbles,
    store,
)
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, Dna, clamp_density
from gridwright.jit import entry
from gridwright.native.kernels import inline, kernel

SWEEP_DAYS = 32
_ROWS_AT_ONCE = 4
_LOW_BITS = np.uint64(0x1111_1111_1111_1111)

Words = NDArray[np.uint64]

# The new density, by a cell's density plus its change plus MOST_CHANGE.
CLAMPED = np.array([clamp_density(key - MOST_CHANGE) for key in range(DNA_LENGTH)], np.uint8)


class _Rule(NamedTuple):
    change: Vector  # by total; raised by MOST_CHANGE so that it is never negative
    clamp_low: Vector  # by density plus raised change: the new density
    clamp_high: Vector  # the same in the high nibble


class _Row(NamedTuple):
    span: int
    pitch: int  # from one row to the next
    wall_at: int  # which of a row's vectors holds the wall
    wall_mask: Vector


def rule_tables(dna: Dna) -> Bytes:
    """The three vectors of a rule, as `read_rule` takes them."""
    change = [value + MOST_CHANGE for value in dna]
    return np.tile(np.array([change, CLAMPED, CLAMPED << 4], np.uint8), 2)


@kernel
def sweep(
    planes: Bytes,
    height: int,
    today: int,
    days: int,
    row: _Row,
    rule: _Rule,
    is_cut_above: bool,
    is_cut_below: bool,
) -> None:
    """Grow the first rows of `planes[today]`, which leaves them in `planes[(today + days) % 2]`.

    Where they were cut out of a larger dish, each day leaves out one more row, which is spoilt.
    """
    plane_size = planes.shape[1] * row.pitch
    for first_day in range(0, days, SWEEP_DAYS):
        depth = min(SWEEP_DAYS, days - first_day)
        for front in range(0, height + depth - 1, _ROWS_AT_ONCE):
            for lag in range(depth):
                day = first_day + lag
                top = max(front - lag, (day + 1) * is_cut_above)
                bottom = min(front - lag + _ROWS_AT_ONCE, height - (day + 1) * is_cut_below)
                start, parity = (top + 1) * row.pitch + 1, (today + day) & 1
                source, target = start + parity * plane_size, start + (1 - parity) * plane_size
                _step_rows(planes, source, target, bottom - top, row, rule)


@entry
def seal_plane(plane: Bytes, inside: Bytes, width: int) -> None:
    row = describe_row(inside, width)
    for y in range(1, len(plane) - 1):
        seal(plane, y * row.pitch + 1, row)


@entry
def same_cells(rows: Words, others: Words, inside: Words) -> bool:
    """Whether two blocks of rows agree inside the dish. Stops at the first row that differs."""
    for y in range(len(rows)):
        difference = np.uint64(0)
        for x in range(len(inside)):
            difference |= (rows[y, x] ^ others[y, x]) & inside[x]
        if difference:
            return False
    return True


@entry
def advance_to_mark(
    planes: Bytes,
    today: int,
    days: int,
    tables: Bytes,
    inside: Bytes,
    width: int,
    words: tuple[Words, Words, Words],
) -> int:
    """Grow a whole dish, but stop after any sweep that reaches the mark. Returns the days grown.

    `words` are the planes, the mark and `inside`, as `same_cells` takes them.
    """
    plane_words, marked, inside_words = words
    row, rule, grown = describe_row(inside, width), read_rule(tables), 0
    while grown < days:
        depth = min(SWEEP_DAYS, days - grown)
        sweep(planes, len(marked), today + grown, depth, row, rule, False, False)
        grown += depth
        if same_cells(plane_words[(today + grown) & 1, 1:-1], marked, inside_words):
            break
    return grown


@entry
def count_living(rows: Words, inside: Words) -> tuple[int, int, int]:
    """How many cells of the dish have density 1, 2 and 3."""
    ones = twos = threes = 0
    for y in range(len(rows)):
        one, two, three = count_words(rows[y], inside)
        ones, twos, threes = ones + one, twos + two, threes + three
    return ones, twos, threes


@inline
def count_words(words: Words, inside: Words) -> tuple[int, int, int]:
    odd = high = both = 0
    for x in range(len(inside)):
        cells = words[x] & inside[x]
        ones, twos = cells & _LOW_BITS, (cells >> np.uint64(1)) & _LOW_BITS
        odd += count_bits(ones)
        high += count_bits(twos)
        both += count_bits(ones & twos)
    return odd - both, high - both, both


@inline
def read_rule(tables: Bytes) -> _Rule:
    return _Rule(load(tables, 0), load(tables, 1), load(tables, 2))


@inline
def describe_row(inside: Bytes, width: int) -> _Row:
    pitch = len(inside)
    span = pitch - 2
    wall_at = width % span
    return _Row(span, pitch, wall_at, load(inside, 1 + wall_at))


@inline
def _step_rows(planes: Bytes, source: int, target: int, count: int, row: _Row, rule: _Rule) -> None:
    if count == _ROWS_AT_ONCE:
        _step_four_rows(planes, source, target, row, rule)
    else:
        for y in range(count):
            _step_one_row(planes, source + y * row.pitch, target + y * row.pitch, row, rule)
    for y in range(count):
        seal(planes, target + y * row.pitch, row)


@inline
def _step_one_row(planes: Bytes, source: int, target: int, row: _Row, rule: _Rule) -> None:
    for x in range(row.span):
        at = source + x
        up_left = load(planes, at - row.pitch) + load(planes, at - 1)
        down = load(planes, at + row.pitch)
        _step_vector(planes, at, target + x, load(planes, at), up_left, down, rule)


@inline
def _step_four_rows(planes: Bytes, source: int, target: int, row: _Row, rule: _Rule) -> None:
    """Rows a to d, left to right, in registers.

    A cell's `down + right` is the `up + left` of its diagonal neighbour, so each such pair is
    added once and used twice.
    """
    to_b, to_c, to_d, to_below = row.pitch, 2 * row.pitch, 3 * row.pitch, 4 * row.pitch
    a, b = load(planes, source), load(planes, source + to_b)
    c, d = load(planes, source + to_c), load(planes, source + to_d)
    up_left_a = load(planes, source - row.pitch) + load(planes, source - 1)
    up_left_b = a + load(planes, source + to_b - 1)
    up_left_c = b + load(planes, source + to_c - 1)
    up_left_d = c + load(planes, source + to_d - 1)
    for x in range(row.span):
        at, out = source + x, target + x
        pair_above = a + load(planes, at - row.pitch + 1)
        a, pair_a = _step_vector(planes, at, out, a, up_left_a, b, rule)
        b, pair_b = _step_vector(planes, at + to_b, out + to_b, b, up_left_b, c, rule)
        c, pair_c = _step_vector(planes, at + to_c, out + to_c, c, up_left_c, d, rule)
        below = load(planes, at + to_below)
        d, _ = _step_vector(planes, at + to_d, out + to_d, d, up_left_d, below, rule)
        up_left_a, up_left_b, up_left_c, up_left_d = pair_above, pair_a, pair_b, pair_c


@inline
def _step_vector(
    planes: Bytes, at: int, out: int, cells: Vector, up_left: Vector, down: Vector, rule: _Rule
) -> tuple[Vector, Vector]:
    """Store tomorrow's `cells` at `out`. Returns their `right`, and `down + right`, for reuse."""
    right = load(planes, at + 1)
    down_right = down + right
    store(planes, out, _grown(cells, up_left + cells + down_right, rule))
    return right, down_right


@inline
def _grown(cells: Vector, totals: Vector, rule: _Rule) -> Vector:
    # Densities need no mask: a stray one in the high nibble keeps a key below 128.
    low = lookup(rule.change, low_nibbles(totals)) + cells
    high = lookup(rule.change, low_nibbles(shift_nibbles(totals))) + shift_nibbles(cells)
    return lookup(rule.clamp_low, low) | lookup(rule.clamp_high, high)


@inline
def seal(planes: Bytes, first: int, row: _Row) -> None:
    wall, last = first + row.wall_at, first + row.span - 1
    store(planes, wall, load(planes, wall) & row.wall_mask)
    store(planes, first - 1, lanes_up(load(planes, last)))
    store(planes, last + 1, lanes_down(load(planes, first)))
