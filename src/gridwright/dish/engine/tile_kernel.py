"""The compiled loops over tiles. Each is copied out with its margin, grown, and copied back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine.kernel import Words, count_words, describe_row, read_rule, seal, sweep
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.engine.vectors import load, load_at, store, store_at
from gridwright.jit import entry

Numbers = NDArray[np.int64]


class Geometry(NamedTuple):
    """What compiled code needs of a `Tiling`."""

    row_cuts: Numbers
    windows: Numbers
    window_widths: Numbers
    inside: Bytes
    own: Bytes


@entry
def advance_tiles(
    old: Bytes,
    new: Bytes,
    scratch: Bytes,
    tiles: Numbers,
    days: int,
    tables: Bytes,
    geometry: Geometry,
    changes: Bytes,
) -> None:
    """Grow some tiles from one plane into the other. Only one thread may work on a row of tiles.

    `changes` gets three vectors a tile: the bits that changed in its first `days` rows, in any
    row, and in its last `days` rows.
    """
    rule, (height, span, row_bytes), zero = read_rule(tables), old.shape, load(scratch, 0)
    for number in range(len(tiles)):
        tile_row, column = tiles[number, 0], tiles[number, 1]
        top, bottom = geometry.row_cuts[tile_row], geometry.row_cuts[tile_row + 1]
        first, end = max(top - days, 0), min(bottom + days, height)
        row = describe_row(geometry.inside[column], geometry.window_widths[column])
        window, own = geometry.windows[column], geometry.own[column]
        plane_size = scratch.shape[1] * row.pitch

        for y in range(first, end):
            at = (y - first + 1) * row.pitch + 1
            for x in range(span):
                store(scratch, at + x, load_at(old, (y * span + x) * row_bytes + window))
            seal(scratch, at, row)
        for at in range((end - first + 1) * row.pitch, (end - first + 2) * row.pitch):
            store(scratch, at, zero)
            store(scratch, plane_size + at, zero)

        sweep(scratch, end - first, 0, days, row, rule, first > 0, end < height)

        above = anywhere = below = zero
        for y in range(top, bottom):
            at, changed = (days & 1) * plane_size + (y - first + 1) * row.pitch + 1, zero
            for x in range(span):
                place, mask = (y * span + x) * row_bytes + window, load(own, 1 + x)
                grown, stale = load(scratch, at + x), load_at(new, place)
                changed = changed | ((grown ^ load_at(old, place)) & mask)
                store_at(new, place, stale ^ ((stale ^ grown) & mask))
            anywhere = anywhere | changed
            if y < top + days:
                above = above | changed
            if y >= bottom - days:
                below = below | changed
        store(changes, 3 * number, above)
        store(changes, 3 * number + 1, anywhere)
        store(changes, 3 * number + 2, below)


@entry
def count_tiles(
    plane: Bytes, tiles: Numbers, geometry: Geometry, row: Words, living: Numbers
) -> None:
    """Note in `living` how many cells of each tile have density 1, 2 and 3. `row` is scratch."""
    _, span, row_bytes = plane.shape
    for number in range(len(tiles)):
        tile_row, column = tiles[number, 0], tiles[number, 1]
        window, own = geometry.windows[column], geometry.own[column]
        ones = twos = threes = 0
        for y in range(geometry.row_cuts[tile_row], geometry.row_cuts[tile_row + 1]):
            for x in range(span):
                cells = load_at(plane, (y * span + x) * row_bytes + window)
                store(row, x, cells & load(own, 1 + x))
            one, two, three = count_words(row, row)
            ones, twos, threes = ones + one, twos + two, threes + three
        living[tile_row, column, 0] = ones
        living[tile_row, column, 1] = twos
        living[tile_row, column, 2] = threes
