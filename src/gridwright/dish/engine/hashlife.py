"""Gosper's Hashlife: what becomes of each different square is worked out only once.

Nothing travels faster than a cell a day, so a node decides its own middle half for as many days as
a quarter of its side. That result is remembered with the walls that cross the node. It comes from
the results of smaller nodes, or from the dense kernel if the node is small or its land is novel.

novel   a square of 64 x 64 that has grown just once. Remembering its parts would gain nothing
"""

from typing import NamedTuple

import numpy as np

from gridwright.container import memory_left
from gridwright.dish.arguments import check_memory
from gridwright.dish.engine import forest as trees
from gridwright.dish.engine.forest import (
    HALTED,
    LEAF_LEVEL,
    LEAVES,
    TOP_LEVEL,
    VALUE,
    Forest,
    find,
    join,
    plant,
    recentre,
    spread,
)
from gridwright.dish.engine.kernel import (
    Box,
    Bytes,
    Cells,
    grow_box,
    is_void,
    overlap,
    planes_for,
    rule_tables,
    square,
    widened,
)
from gridwright.dish.engine.sparse import (
    AnyDish,
    SparseDish,
    dish_box,
    planted,
    room_for,
    root_level,
)
from gridwright.dish.engine.vectors import aligned_zeros
from gridwright.dish.rules import Dna
from gridwright.native.entries import widest_entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Integers, int64

CACHE_BYTES = 128 << 20  # of a forest, beyond a few times the dish's own nodes
PASS_WORK = 3 * 10**10  # a pass that needs more is given up, so that Ctrl-C is heard
COPYING_DAYS = 16  # moving a cell between a tree and an array costs as much as growing it so long

# On varied land, the kernel takes each node of the small level, and novel ones up to the other.
_SMALL_LEVEL, _MOST_DENSE_LEVEL = 7, 10
_NOVEL_PERCENT = 50
_FEW_LEAVES = 512  # with no more, the land is regular, and even small nodes are worth splitting
# Margins grow with the days, so novel land is cheapest in short passes.
_NOVEL_PASS_DAYS, _MOST_PASS_DAYS = 64, 1 << TOP_LEVEL - 2
_BRANCH_WORK = 10_000  # the cell updates that take as long as a result from smaller ones
_CALL_WORK = 500_000  # and those that take as long as a pass that only remembers
_WORK, _NOVEL_WORK, _MOST_WORK = range(3)


class _Workspace(NamedTuple):
    forest: Forest
    tables: Bytes
    today: Cells
    later: Cells
    planes: Bytes
    work: Integers  # of this pass
    is_fertile: int  # whether empty land comes alive


class TreeStepper:
    """When the forest is full, the dish and the mark move to a new one, and the rest is dropped."""

    _root: int
    _mark: int

    def __init__(self, dish: AnyDish, dna: Dna) -> None:
        self._shape, self._level = dish.shape, root_level(dish.shape)
        self._cache_bytes = int(min(CACHE_BYTES, memory_left() / 4))
        side = 1 << _MOST_DENSE_LEVEL
        arrays = aligned_zeros(side, side), aligned_zeros(side, side), planes_for(side, side)
        work, forest = np.zeros(3, np.int64), trees.new_forest(0, 0)
        self._space = _Workspace(forest, rule_tables(dna), *arrays, work, dna[0] > 0)
        self.days_per_pass, self.daily_work = _NOVEL_PASS_DAYS, 0.0
        start = SparseDish.of(dish)
        self._replant(start, start)

    def advance(self, days: int) -> int:
        """Returns 0 if the pass proves too long or the forest too full. The next may succeed."""
        work = self._space.work
        work[:] = 0, 0, PASS_WORK
        root = _grow_root(self._space, self._root, self._level, days, dish_box(self._shape, 1))
        if not root:
            self._recover(days, is_full=work[_WORK] <= work[_MOST_WORK])
            return 0
        self._root, self._is_new_forest = root, False
        self.daily_work = (int(work[_WORK]) + _CALL_WORK) / days
        if 4 * work[_NOVEL_WORK] > work[_WORK]:
            self.days_per_pass = max(self.days_per_pass // 2, _NOVEL_PASS_DAYS)
        elif days == self.days_per_pass:
            self.days_per_pass = min(2 * days, _MOST_PASS_DAYS)
        return days

    def _recover(self, days: int, is_full: bool) -> None:
        self._space.forest.tallies[HALTED] = False
        is_shortest = days <= _NOVEL_PASS_DAYS
        if self._is_new_forest or not is_full:
            self.days_per_pass = max(1 << (days - 1).bit_length() >> 1, _NOVEL_PASS_DAYS)
        if is_full:
            if self._is_new_forest and is_shortest:
                self._cache_bytes = 2 * self._cache_bytes + 1
            self._replant(self.dish(), self.marked())

    def _replant(self, dish: SparseDish, marked: SparseDish) -> None:
        rows, leaves = 3 * np.add(room_for(dish), room_for(marked))
        rows += self._cache_bytes // 2 // trees.ROW_BYTES
        leaves += self._cache_bytes // 2 // trees.LEAF_BYTES
        self._space = self._space._replace(forest=trees.new_forest(0, 0))  # frees the old one first
        needed = int(rows * trees.ROW_BYTES + leaves * trees.LEAF_BYTES)
        check_memory(needed - self._cache_bytes, "its living land")
        forest = trees.new_forest(int(rows), int(leaves))
        self._space, self._is_new_forest = self._space._replace(forest=forest), True
        self._root, self._mark = (planted(forest, each, self._level) for each in (dish, marked))

    def load(self, dish: AnyDish) -> None:
        sparse = SparseDish.of(dish)
        self._root = planted(self._space.forest, sparse, self._level)
        if self._space.forest.tallies[HALTED]:
            self._replant(sparse, self.marked())

    def mark(self) -> None:
        self._mark = self._root

    def is_at_mark(self) -> bool:
        return self._root == self._mark

    def dish(self) -> SparseDish:
        return SparseDish.exported(self._space.forest, self._root, self._shape)

    def marked(self) -> SparseDish:
        return SparseDish.exported(self._space.forest, self._mark, self._shape)

    def count_living(self) -> list[int]:
        trees.count(self._space.forest, self._root, self._level)
        living: list[int] = self._space.forest.counts[self._root].tolist()
        return living


@widest_entry
def _grow_root(space: _Workspace, root: int, level: int, days: int, dish: Box) -> int:
    """`dish` is the dish's place in a node of level 1."""
    top_level = level + 1
    while 1 << top_level < 4 * days:
        top_level += 1
    padded, offset = recentre(space.forest, root, level, top_level), 1 - (1 << top_level - 1)
    middle = _middle_after(space, padded, top_level, days, _seen_from(dish, offset, offset))
    grown = recentre(space.forest, middle, top_level - 1, level)
    return 0 if space.forest.tallies[HALTED] else grown


@kernel
def _middle_after(space: _Workspace, node: int, level: int, days: int, dish: Box) -> int:
    """`dish` is the dish's place from the node's corner."""
    forest, side, rows = space.forest, 1 << level, space.forest.rows
    quarter = side // 4
    if is_void(overlap(dish, square(quarter, quarter, side // 2))):
        return level - 1
    if node == level and not space.is_fertile:
        return level - 1
    if not days and level > LEAF_LEVEL + 1:  # a smaller middle lies within leaves
        return recentre(forest, node, level, level - 1)
    top, left, bottom, right = overlap(dish, Box(0, 0, side, side))
    result = find(forest, (node, -days, top, left, side - bottom, side - right))
    if not result or rows[result, VALUE]:
        return int64(rows[result, VALUE])
    is_varied = forest.tallies[LEAVES] > _FEW_LEAVES
    may_be_novel = is_varied and _SMALL_LEVEL < level <= _MOST_DENSE_LEVEL
    is_novel = may_be_novel and _is_novel(forest, node, level)
    if level <= (_SMALL_LEVEL if is_varied else LEAF_LEVEL + 1) or is_novel:
        work = (side // 2 + days) ** 2 * (days + COPYING_DAYS)
        space.work[_NOVEL_WORK] += work * is_novel
        middle = _grow_densely(space, node, level, days, dish)
    else:
        # The node is 4 x 4 squares. Each 2 x 2 of them gives one of 3 x 3, and those give 2 x 2.
        grid = scratch(np.int32, 16)
        for at in range(16):
            y, x = at >> 2, at & 3
            grid[at] = rows[rows[node, (y & 2) + (x >> 1)], 2 * (y & 1) + (x & 1)]
        last_days = min(days, quarter // 2)
        for across, span, inset in (3, days - last_days, 0), (2, last_days, quarter // 2):
            for y in range(across):
                for x in range(across):
                    at = 4 * y + x
                    part = join(forest, grid[at], grid[at + 1], grid[at + 4], grid[at + 5])
                    walls = _seen_from(dish, inset + y * quarter, inset + x * quarter)
                    grid[at] = _middle_after(space, part, level - 1, span, walls)
        work, middle = _BRANCH_WORK, join(forest, grid[0], grid[1], grid[4], grid[5])
    if forest.tallies[HALTED]:
        return 0
    rows[result, VALUE] = middle
    space.work[_WORK] += work
    forest.tallies[HALTED] = space.work[_WORK] > space.work[_MOST_WORK]
    return middle


@kernel
def _grow_densely(space: _Workspace, node: int, level: int, days: int, dish: Box) -> int:
    quarter, corner = 1 << level - 2, int64(0)
    wanted = overlap(dish, square(quarter, quarter, 2 * quarter))
    spread(space.forest, node, level, space.today, corner, corner, widened(wanted, days))
    grow_box(space.today, space.later, dish, wanted, days, space.tables, space.planes)
    return plant(space.forest, level - 1, space.later, quarter, quarter, wanted)


@inline
def _is_novel(forest: Forest, node: int, level: int) -> bool:
    """Whether enough of the node's middle is."""
    novel = 0
    for corner in range(4):
        inner = forest.rows[forest.rows[node, corner], 3 - corner]
        novel += _novel_squares(forest, int64(inner), level - 2)
    return 100 * novel >= _NOVEL_PERCENT << 2 * (level - _SMALL_LEVEL)


@kernel
def _novel_squares(forest: Forest, node: int, level: int) -> int:
    if level == LEAF_LEVEL + 1 or node == level:
        return int64(forest.rows[node, VALUE] == 1)
    novel = 0
    for quarter in forest.rows[node, :4]:
        novel += _novel_squares(forest, int64(quarter), level - 1)
    return novel


@inline
def _seen_from(box: Box, top: int, left: int) -> Box:
    return Box(box.top - top, box.left - left, box.bottom - top, box.right - left)
