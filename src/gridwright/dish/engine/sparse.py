"""A dish as a quadtree that stands alone, so that empty and repeated land take no memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright.dish.arguments import MOST_SPARSE_SIDE, check_fits, checked_cells
from gridwright.dish.engine import forest as trees
from gridwright.dish.engine.forest import LEAF_LEVEL, LEAF_SIDE, Forest, Leaves, Table
from gridwright.dish.engine.kernel import Box, Cells
from gridwright.errors import InputError, checked_integer

Integers = NDArray[np.int64]
Shape = tuple[int, ...]  # a height and a width
AnyDish: TypeAlias = "NDArray[Any] | SparseDish"


@dataclass(frozen=True, eq=False)
class SparseDish:
    """A dish of up to 10^9 cells a side. It never changes, and slices like an array.

    Each level lists its different nodes, of which the first is the empty one. A branch is the
    places of its quarters in the level below. The last branch of the last level is the root.
    """

    shape: Shape
    leaves: Leaves = field(repr=False)
    branches: Sequence[Table] = field(repr=False)
    living: Sequence[Integers] = field(default=(), repr=False)  # each node's densities 1 to 3

    @classmethod
    def of(cls, cells: "ArrayLike | SparseDish", size: tuple[int, int] | None = None) -> Self:
        """Given a `size`, a width and a height, the cells are set in the middle of an empty dish.

        Raises InputError.
        """
        dish = cells if isinstance(cells, SparseDish) else checked_cells(cells)
        (rows, columns), (width, height) = dish.shape, size or dish.shape[::-1]
        shape = checked_shape(width, height)
        if columns > width or rows > height:
            least = f"{columns}x{rows} or more"
            raise InputError(f"expected `size` to be {least}, found {width}x{height}")
        return dish if isinstance(dish, cls) and shape == dish.shape else cls.shared(dish, shape)

    @classmethod
    def of_words(cls, shape: Shape, rows: Integers, columns: Integers, words: Leaves) -> Self:
        """From rows of leaves, each with its row of cells and its column of leaves in the root."""
        places, nodes = np.unique(rows >> LEAF_LEVEL << 32 | columns, return_inverse=True)
        leaves, branches = np.zeros((1 + len(places), LEAF_SIDE), np.uint64), []
        np.bitwise_or.at(leaves, (1 + nodes, rows % LEAF_SIDE), words)
        for _ in range(LEAF_LEVEL, root_level(shape)):
            y, x = np.divmod(places, 1 << 32)
            places, parents = np.unique(y >> 1 << 32 | x >> 1, return_inverse=True)
            branches.append(np.zeros((1 + len(places), 4), np.int32))
            branches[-1][1 + parents, y % 2 * 2 + x % 2] = np.arange(1, 1 + len(parents))
        return cls.shared(cls(shape, leaves, branches), shape)

    @classmethod
    def shared(cls, dish: AnyDish, shape: Shape, corner: tuple[int, int] | None = None) -> Self:
        """Set in the middle of a dish, or for an array with its corner at a row and a column.

        A tree may hold repeated or unused nodes, under a root of any level.
        """
        forest, level = trees.new_forest(*room_for(dish)), root_level(shape)
        if corner:
            y, x, *_ = dish_box(shape, level)
            corner = y + corner[0], x + corner[1]
        return cls.exported(forest, planted(forest, dish, level, corner), shape)

    @classmethod
    def exported(cls, forest: Forest, root: int, shape: Shape) -> Self:
        level = root_level(shape)
        trees.count(forest, root, level)
        nodes, branches, living = np.array([level, root]), [], []
        for _ in range(LEAF_LEVEL, level):
            living.append(forest.counts[nodes])
            nodes, places = np.unique(forest.rows[nodes, :4].ravel(), return_inverse=True)
            branches.append(places.astype(np.int32).reshape(-1, 4))
        leaves = forest.leaves[forest.rows[nodes, trees.VALUE]]
        return cls(shape, leaves, branches[::-1], [forest.counts[nodes], *living[::-1]])

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.branches)

    def counts(self) -> tuple[int, ...]:
        """How many cells have density 0, 1, 2 and 3."""
        living = self.living[-1][-1].tolist()
        return self.size - sum(living), *living

    def bounds(self) -> Box | None:
        """The smallest box that holds every living cell, if there is one."""
        if not self.branches[-1][-1].any():
            return None
        top, right, bottom, left = map(self._gap, range(4))
        side, (y, x, *_) = 1 << self.level, dish_box(self.shape, self.level)
        return Box(top - y, left - x, side - bottom - y, side - right - x)

    def _gap(self, turns: int) -> int:
        """The empty rows at the top of the root, once it is turned to the left so many times."""
        near, far = np.rot90([[0, 1], [2, 3]], turns)
        nodes, gap = np.array([-1]), 0
        for level in reversed(range(len(self.branches))):
            quarters = self.branches[level][nodes]
            is_near = quarters[:, near].any()
            gap += 0 if is_near else LEAF_SIDE << level
            nodes = np.flatnonzero(np.bincount(quarters[:, near if is_near else far].ravel()))
        merged = cells_of(np.bitwise_or.reduce(self.leaves[nodes], keepdims=True))[0]
        return gap + int(np.rot90(merged, turns).any(axis=1).argmax())

    def __getitem__(self, slices: tuple[slice, slice]) -> Cells:
        """A rectangle as an array, as in `dish[100:200, 300:400]`. Raises InputError."""
        rows, columns = (range(side)[part] for side, part in zip(self.shape, slices, strict=True))
        if not (isinstance(rows, range) and isinstance(columns, range)):
            raise InputError("expected two slices, such as [5:6, 0:10]")
        if (rows.step, columns.step) != (1, 1):
            raise InputError("expected slices without a step")
        check_fits(len(rows), len(columns), bytes_a_cell=1)
        cells = np.zeros((len(rows), len(columns)), np.uint8)
        if cells.size:
            grid, top, left = self.grid(Box(rows[0], columns[0], rows.stop, columns.stop))
            trees.spread_grid(self.leaves, grid, cells, top, left)
        return cells

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[:, :], dtype)

    def grid(self, box: Box, level: int = LEAF_LEVEL) -> tuple[Table, int, int]:
        """The nodes of a level that cover a box, and their corner's place from the box's."""
        y, x, *_ = dish_box(self.shape, self.level)
        top, left = -y - box.top, -x - box.left
        grid, (height, width) = np.array([[len(self.branches[-1]) - 1]], np.int32), box.shape
        for below in range(self.level - 1, level - 1, -1):
            blocks = self.branches[below - LEAF_LEVEL][grid].reshape(*grid.shape, 2, 2)
            grid = blocks.swapaxes(1, 2).reshape(2 * len(grid), -1)
            row, column = -top >> below, -left >> below
            grid = grid[row : -(top - height >> below), column : -(left - width >> below)]
            top, left = top + (row << below), left + (column << below)
        return np.ascontiguousarray(grid), top, left

    def living_leaves(self) -> int:
        """How many places hold a leaf that is not empty."""
        totals: Integers = np.arange(len(self.leaves)).clip(0, 1)
        for quarters in self.branches:
            totals = np.add.reduce(totals[quarters], axis=1)
        return int(totals[-1])

    def strips(self) -> Iterator[tuple[int, Integers, Leaves]]:
        """Each row of leaves that has life: its top, and the lefts and the words of its leaves."""

        def below(level: int, top: int, lefts: Integers, nodes: Any) -> Iterator[Any]:
            if level == LEAF_LEVEL:
                yield top, lefts, self.leaves[nodes]
                return
            half, quarters = 1 << level - 1, self.branches[level - 1 - LEAF_LEVEL][nodes]
            lefts = (lefts[:, None] + np.array([0, half])).ravel()
            for y, pairs in (top, quarters[:, :2].ravel()), (top + half, quarters[:, 2:].ravel()):
                if pairs.any():
                    yield from below(level - 1, y, lefts[pairs > 0], pairs[pairs > 0])

        y, x, *_ = dish_box(self.shape, self.level)
        return below(self.level, -y, np.array([-x]), [-1])


def checked_shape(width: object, height: object) -> Shape:
    width = checked_integer("the width", width, 1, MOST_SPARSE_SIDE)
    return checked_integer("the height", height, 1, MOST_SPARSE_SIDE), width


def root_level(shape: Shape) -> int:
    return max(LEAF_LEVEL + 1, (max(shape) + 2).bit_length())


def dish_box(shape: Shape, level: int) -> Box:
    """Where a dish lies in a root. Its middle cell is where Golly's macrocell files have 0, 0."""
    (height, width), middle = shape, 1 << level - 1
    top, left = middle - 1 - height // 2, middle - width // 2
    return Box(top, left, top + height, left + width)


def room_for(dish: AnyDish) -> tuple[int, int]:
    """Enough rows and leaves of a forest to plant it."""
    if isinstance(dish, SparseDish):
        leaves, branches = len(dish.leaves), sum(map(len, dish.branches))
    else:
        leaves = branches = (dish.shape[0] // LEAF_SIDE + 2) * (dish.shape[1] // LEAF_SIDE + 2)
    return leaves + branches + 10 * trees.TOP_LEVEL, leaves + 1


def planted(forest: Forest, dish: AnyDish, level: int, corner: Shape | None = None) -> int:
    """Its root, in a forest that has room."""
    if not isinstance(dish, SparseDish):
        top, left, *_ = corner or dish_box(dish.shape, level)
        cells = np.ascontiguousarray(dish, np.uint8)
        return trees.plant(forest, level, cells, -top, -left, Box(0, 0, *cells.shape))
    nodes = np.empty(len(dish.leaves), np.int32)
    trees.add_leaves(forest, dish.leaves, nodes)
    for branches in dish.branches:
        quarters, nodes = nodes[branches], np.empty(len(branches), np.int32)
        trees.add_branches(forest, quarters, nodes)
    return trees.recentre(forest, int(nodes[-1]), dish.level, level)


def cells_of(leaves: Leaves) -> NDArray[np.uint8]:
    """Of shape (leaves, 32, 32)."""
    cells = np.zeros((len(leaves) * LEAF_SIDE, LEAF_SIDE), np.uint8)
    grid = np.arange(1, len(leaves) + 1, dtype=np.int32)[:, None]
    trees.spread_grid(np.pad(leaves, ((1, 0), (0, 0))), grid, cells, 0, 0)
    return cells.reshape(-1, LEAF_SIDE, LEAF_SIDE)


def leaves_of(cells: NDArray[np.uint8]) -> Leaves:
    """The reverse of `cells_of`."""
    bits = np.concatenate([cells & 1, cells >> 1], axis=-1)
    return np.packbits(bits, axis=-1, bitorder="little").view(np.uint64)[..., 0]


def bounds_of(dish: AnyDish) -> Box | None:
    """The smallest box that holds every living cell, if there is one."""
    if isinstance(dish, SparseDish):
        return dish.bounds()
    rows, columns = (np.flatnonzero(dish.max(axis)).tolist() for axis in (1, 0))
    return Box(rows[0], columns[0], rows[-1] + 1, columns[-1] + 1) if rows else None
