"""Hashed quadtrees, in which equal squares are stored once. These kernels check nothing.

node    a square of 2^level cells a side, known by the number of its row in the table
leaf    a node of level 5. Each of its rows of cells is one word, as `to_bits` makes it
branch  any higher node. Its key is its quarters: NW, NE, SW and SE
row     a key of six numbers, a value, and the next row in its bucket. Besides nodes, the table
        holds the results that `hashlife` remembers

The empty square of each level has the level for its number. A forest only grows. Once it is full
it halts: its kernels then return 0, which is no node, and add nothing more.
"""

from typing import Annotated, NamedTuple

import numpy as np

from gridwright.dish.engine.kernel import Box, Cells, is_void, overlap, square
from gridwright.dish.engine.vectors import count_bits, from_bits, to_bits
from gridwright.native.entries import widest_entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, Integers, int64, unsigned

LEAF_LEVEL, TOP_LEVEL = 5, 31
LEAF_SIDE = 1 << LEAF_LEVEL
# A leaf's value is its place in `leaves`, and a branch's is how often `plant` has made it.
VALUE, _NEXT, _ROW_LENGTH = 6, 7, 8
ROWS, LEAVES, _BUCKETS, HALTED = range(4)
ROW_BYTES, LEAF_BYTES = 64, 8 * LEAF_SIDE  # a row's with its counts and its buckets

_LEAF = -1  # the first number of a leaf's key
_MIXER = np.uint64(0x9E37_79B9_7F4A_7C15)
_HALF_WORD = np.uint64(32)

Key = tuple[int, int, int, int, int, int]
Table = Annotated[Array, np.int32, 2]
Numbers = Annotated[Array, np.int32]
Leaves = Annotated[Array, np.uint64, 2]


class Forest(NamedTuple):
    rows: Table
    buckets: Numbers
    leaves: Leaves
    counts: Annotated[Array, np.int64, 2]  # by node, once `count` has been there: densities 1 to 3
    tallies: Integers  # how many rows, leaves and buckets are in use, and whether it has halted


def new_forest(rows: int, leaves: int) -> Forest:
    """With room for so many. The system provides the memory only as it is used."""
    rows += TOP_LEVEL + 1
    forest = Forest(
        np.zeros((rows, _ROW_LENGTH), np.int32),
        np.zeros(1 << rows.bit_length(), np.int32),
        np.zeros((1 + leaves, LEAF_SIDE), np.uint64),
        np.zeros((rows, 3), np.int64),
        np.array([TOP_LEVEL + 1, 1, TOP_LEVEL + 1, False], np.int64),
    )
    forest.rows[LEAF_LEVEL + 1 : TOP_LEVEL + 1, :4] = np.arange(LEAF_LEVEL, TOP_LEVEL)[:, None]
    return forest


@kernel
def find(forest: Forest, key: Key) -> int:
    """The row with this key. A new one has the value 0."""
    rows, tallies = forest.rows, forest.tallies
    if tallies[ROWS] == len(rows) or tallies[LEAVES] == len(forest.leaves):
        tallies[HALTED] = True
    if tallies[HALTED]:
        return 0
    if tallies[ROWS] == tallies[_BUCKETS]:
        _double_buckets(forest)
    bucket = _bucket(forest, key)
    found = int64(forest.buckets[bucket])
    while found:
        if _key_of(rows[unsigned(found)]) == key:
            return found
        found = rows[unsigned(found), _NEXT]
    found = int64(tallies[ROWS])
    row = rows[unsigned(found)]
    row[0], row[1], row[2], row[3], row[4], row[5] = key
    row[_NEXT], forest.buckets[bucket] = forest.buckets[bucket], found
    tallies[ROWS] += 1
    return found


@inline
def _key_of(row: Numbers) -> Key:
    return int64(row[0]), int64(row[1]), int64(row[2]), int64(row[3]), int64(row[4]), int64(row[5])


@inline
def _bucket(forest: Forest, key: Key) -> int:
    mixed = unsigned(key[0] + (key[1] << 32)) * _MIXER
    mixed = (mixed ^ mixed >> _HALF_WORD ^ unsigned(key[2] + (key[3] << 32))) * _MIXER
    mixed = (mixed ^ mixed >> _HALF_WORD ^ unsigned(key[4] + (key[5] << 32))) * _MIXER
    return unsigned(int64(mixed >> _HALF_WORD) & forest.tallies[_BUCKETS] - 1)


@kernel
def _double_buckets(forest: Forest) -> None:
    forest.tallies[_BUCKETS] *= 2
    for bucket in range(forest.tallies[_BUCKETS]):
        forest.buckets[bucket] = 0
    for at in range(TOP_LEVEL + 1, forest.tallies[ROWS]):
        bucket = _bucket(forest, _key_of(forest.rows[at]))
        forest.rows[at, _NEXT], forest.buckets[bucket] = forest.buckets[bucket], at


@inline
def join(forest: Forest, nw: int, ne: int, sw: int, se: int) -> int:
    if nw == ne == sw == se and LEAF_LEVEL <= nw < TOP_LEVEL:
        return int64(nw) + 1
    return find(forest, (int64(nw), int64(ne), int64(sw), int64(se), int64(0), int64(0)))


@kernel
def _leaf_of(forest: Forest, words: Array) -> int:
    """The key has a hash of the cells, and a count of the other leaves that had that hash first."""
    hashed = living = unsigned(0)
    for y in range(LEAF_SIDE):
        mixed = (words[y] ^ words[y] >> unsigned(29)) * _MIXER
        hashed, living = unsigned(9) * hashed + (mixed ^ mixed >> _HALF_WORD), living | words[y]
    if not living:
        return LEAF_LEVEL
    high, low, others = int64(hashed >> unsigned(33)), int64(hashed) & 0x7FFF_FFFF, int64(0)
    while True:
        leaf = find(forest, (int64(_LEAF), high, low, others, int64(0), int64(0)))
        if not leaf:
            return 0
        is_new = not forest.rows[leaf, VALUE]
        if is_new:
            forest.rows[leaf, VALUE] = forest.tallies[LEAVES]
            forest.tallies[LEAVES] += 1
        kept, difference = forest.leaves[forest.rows[leaf, VALUE]], unsigned(0)
        for y in range(LEAF_SIDE):
            if is_new:
                kept[y] = words[y]
            difference |= kept[y] ^ words[y]
        if not difference:
            return leaf
        others += 1


@widest_entry
def recentre(forest: Forest, node: int, level: int, wanted_level: int) -> int:
    """A square with the same middle: cut out of this one, or with empty land about it."""
    rows = forest.rows
    for _ in range(wanted_level, level):
        nw, ne, sw, se = rows[node, 0], rows[node, 1], rows[node, 2], rows[node, 3]
        node = join(forest, rows[nw, 3], rows[ne, 2], rows[sw, 1], rows[se, 0])
    for empty in range(level - 1, wanted_level - 1):
        nw = join(forest, empty, empty, empty, rows[node, 0])
        ne = join(forest, empty, empty, rows[node, 1], empty)
        sw = join(forest, empty, rows[node, 2], empty, empty)
        node = join(forest, nw, ne, sw, join(forest, rows[node, 3], empty, empty, empty))
    return node


@widest_entry
def plant(forest: Forest, level: int, cells: Cells, top: int, left: int, box: Box) -> int:
    """The node whose corner is at this place in an array. Outside the box it is empty."""
    side = 1 << level
    shared = overlap(square(top, left, side), box)
    if is_void(shared):
        return level
    if level > LEAF_LEVEL:
        half = side // 2
        nw = plant(forest, level - 1, cells, top, left, box)
        ne = plant(forest, level - 1, cells, top, left + half, box)
        sw = plant(forest, level - 1, cells, top + half, left, box)
        se = plant(forest, level - 1, cells, top + half, left + half, box)
        node = join(forest, nw, ne, sw, se)
        if node > TOP_LEVEL:
            forest.rows[node, VALUE] = min(2, forest.rows[node, VALUE] + 1)
        return node
    words = scratch(np.uint64, LEAF_SIDE)
    for y in range(LEAF_SIDE):
        words[y] = 0
    for y in range(shared.top, shared.bottom):
        if shared.right - shared.left == LEAF_SIDE:
            words[unsigned(y - top)] = to_bits(cells, y * cells.shape[1] + left)
        else:
            for x in range(shared.left, shared.right):
                bits = (cells[y, x] & 1) | int64(cells[y, x] >> 1) << 32
                words[y - top] |= unsigned(bits << x - left)
    return _leaf_of(forest, words)


@kernel
def spread(
    forest: Forest, node: int, level: int, cells: Cells, top: int, left: int, box: Box
) -> None:
    """The reverse of `plant`."""
    side = 1 << level
    if is_void(overlap(square(top, left, side), box)):
        return
    row = forest.rows[unsigned(node)]
    if level == LEAF_LEVEL:
        _spread_leaf(forest.leaves[unsigned(row[VALUE])], cells, top, left)
        return
    for quarter in range(4):
        y, x = top + (quarter >> 1) * side // 2, left + (quarter & 1) * side // 2
        spread(forest, int64(row[quarter]), level - 1, cells, y, x, box)


@widest_entry
def spread_grid(leaves: Leaves, grid: Table, cells: Cells, top: int, left: int) -> None:
    """Write a grid of leaves, whose corner is at this place, into an empty array."""
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            y, x = top + row * LEAF_SIDE, left + column * LEAF_SIDE
            if grid[row, column]:
                _spread_leaf(leaves[grid[row, column]], cells, y, x)


@inline
def _spread_leaf(words: Array, cells: Cells, top: int, left: int) -> None:
    shared = overlap(square(top, left, int64(LEAF_SIDE)), Box(0, 0, *cells.shape))
    for y in range(shared.top, shared.bottom):
        word = words[unsigned(y - top)]
        if shared.right - shared.left == LEAF_SIDE:
            from_bits(cells, y * cells.shape[1] + left, word)
        else:
            for x in range(shared.left, shared.right):
                cells[y, x] = density_in(word, x - left)


@inline
def density_in(word: int, column: int) -> int:
    return (int64(word) >> column & 1) | (int64(word) >> 31 + column & 2)


@widest_entry
def add_leaves(forest: Forest, leaves: Leaves, nodes: Numbers) -> None:
    for at in range(len(nodes)):
        nodes[at] = _leaf_of(forest, leaves[at])


@widest_entry
def add_branches(forest: Forest, quarters: Table, nodes: Numbers) -> None:
    for at in range(len(nodes)):
        nodes[at] = join(forest, quarters[at, 0], quarters[at, 1], quarters[at, 2], quarters[at, 3])


@widest_entry
def count(forest: Forest, node: int, level: int) -> None:
    """Fill in `counts` for a node and for all that it is made of."""
    row, counts = forest.rows[unsigned(node)], forest.counts[unsigned(node)]
    if node == level or counts[0] or counts[1] or counts[2]:
        return
    if level == LEAF_LEVEL:
        for word in forest.leaves[row[VALUE]]:
            low, high = word & unsigned(0xFFFF_FFFF), word >> _HALF_WORD
            counts[0] += count_bits(low & ~high)
            counts[1] += count_bits(high & ~low)
            counts[2] += count_bits(low & high)
        return
    for quarter in row[:4]:
        count(forest, int64(quarter), level - 1)
        for density in range(3):
            counts[density] += forest.counts[quarter, density]
