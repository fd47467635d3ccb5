"""A dish in Golly's macrocell format, which is a quadtree as text.

A line is a node: its level, then its quarters NW, NE, SW and SE. At level 1 those are densities.
Above, each is the number of an earlier node, counted from 1, or 0 if it is empty. The last node is
the root. A pattern of two states starts from level 3, with lines that draw 8 x 8 cells in `.*$`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.arguments import check_memory
from gridwright.dish.engine.forest import LEAF_LEVEL
from gridwright.dish.engine.kernel import Bytes
from gridwright.dish.engine.sparse import (
    Integers,
    SparseDish,
    cells_of,
    checked_shape,
    leaves_of,
)
from gridwright.dish.lab.golly import Pattern, bounded_rule, check_within, parse_day, parse_rule
from gridwright.dish.rules import MOST_DENSITY, Dna
from gridwright.errors import InputError, excerpt
from gridwright.files.lines import plain_text

MACROCELL_MARK = "[M2]"

_CHUNK_LEAVES = 512  # so few that the numbers of four of their parts fit in one key of 64 bits
_MOST_LEVEL, _DRAWN_LEVEL = 64, 3
_BLANK = r"[^\S\n]"
_NOTE = re.compile(rf"\n{_BLANK}*+#(.?)(.*)")
_DRAWN = r"(?:[.*]{0,8}+\$){1,8}+"
_DRAWING = re.compile(rf"\n{_BLANK}*+({_DRAWN})")
_NODE = rf"[0-9]{{1,2}}+(?:{_BLANK}++[0-9]{{1,9}}+){{4}}+"
_BAD_LINE = re.compile(rf"\n(?!{_BLANK}*+(?:{_NODE}|{_DRAWN}|#.*+)?+{_BLANK}*+(?:\n|\Z))(.*)")
_FIRST_OF_NODE = re.compile(rf"\n{_BLANK}*+[^#\s]")
_COUNT = re.compile(r" ([0-9]{1,10}) nodes, written by Gridwright")


def macrocell_chunks(dish: SparseDish, dna: Dna, day: int) -> Iterator[bytes]:
    levels: list[tuple[int, NDArray[Any]]] = []

    def add(level: int, quarters: NDArray[Any]) -> Integers:
        """Returns the numbers of these nodes, of which the first is the empty one."""
        count = sum(len(each) for _, each in levels)
        levels.append((level, quarters[1:].astype(np.int32)))
        return np.append(0, count + np.arange(1, len(quarters)))

    parts = [np.zeros(1, np.int64)]
    for first in range(1, len(dish.leaves), _CHUNK_LEAVES):
        grids = cells_of(dish.leaves[first : first + _CHUNK_LEAVES]).astype(np.int64)
        numbers = np.arange(MOST_DENSITY + 1)
        for level in range(1, LEAF_LEVEL + 1):
            quarters, grids = _halved(grids, len(numbers))
            numbers = add(level, numbers[quarters])
        parts.append(numbers[grids.ravel()])
    numbers = np.concatenate(parts)
    for level, branches in enumerate(dish.branches, LEAF_LEVEL + 1):
        numbers = add(level, numbers[branches])
    if not dish.bounds():
        levels.clear()
    yield f"{MACROCELL_MARK} (gridwright)\n#R {bounded_rule(dna, dish.shape)}\n#G {day}\n".encode()
    yield f"#C {sum(len(each) for _, each in levels)} nodes, written by Gridwright\n".encode()
    for level, nodes in levels:
        yield f"{level} %d %d %d %d\n".encode() * len(nodes) % tuple(nodes.ravel().tolist())


def _halved(grids: Integers, base: int) -> tuple[Integers, Integers]:
    """The different 2 x 2 blocks of some grids, the empty one first, and grids of their places."""
    keys = sum(grids[:, at // 2 :: 2, at % 2 :: 2] * base**at for at in range(4))
    different, places = np.unique(np.append(0, keys), return_inverse=True)
    return different[:, None] // base ** np.arange(4) % base, places[1:].reshape(np.shape(keys))


def parse_macrocell(text: str) -> Pattern:
    """Without a plane, the dish is the least that holds the pattern in its place.

    Raises InputError.
    """
    text = plain_text(text)
    if not text.startswith(MACROCELL_MARK):
        raise InputError(f"expected {MACROCELL_MARK}, found {excerpt(text[:99])}", 1)
    if bad := _BAD_LINE.search(text):
        expected = "a node such as 2 1 0 0 1"
        line = text.count("\n", 0, bad.end()) + 1
        raise InputError(f"expected {expected}, found {excerpt(bad[1])}", line)
    notes = dict(_NOTE.findall(text))
    (dna, plane), day = parse_rule(notes.get("R", "")), parse_day(notes.get("G", "0").strip())
    if "F" in notes:
        raise InputError("expected one pattern, found a timeline of frames")
    nodes, drawings = _nodes(text)
    # Any first lines of the format are a pattern too, so ours say how many they should be.
    if (count := _COUNT.match(notes.get("C", ""))) and len(nodes) - 1 < int(count[1]):
        raise InputError(f"expected {count[1]} nodes, found {len(nodes) - 1}; is it cut short?")
    tree = _tree(nodes, drawings, plane or (1, 1))
    living = tree.bounds()
    if plane and living:
        check_within(living, plane)
    top, left, bottom, right = living or (0, 0, 1, 1)
    shape = plane or checked_shape(max(-2 * left, 2 * right - 1), max(-2 * top, 2 * bottom - 1))
    return Pattern(SparseDish.shared(tree, shape), dna, day)


def _nodes(text: str) -> tuple[Integers, list[str]]:
    """A row for each node, after one for the empty node. A drawing's first quarter is -1."""
    body = _DRAWING.sub(f"\n{_DRAWN_LEVEL} -1 0 0 0", _NOTE.sub("", text)).partition("\n")[2]
    body = re.sub(r"[^-0-9 \n]", " ", body)  # NumPy knows fewer blanks
    nodes = np.fromstring(f"0 0 0 0 0 {body}".rstrip(), np.int64, sep=" ").reshape(-1, 5)
    levels, quarters = nodes[:, :1], nodes[:, 1:]
    is_earlier = quarters < np.arange(len(nodes))[:, None]
    is_part = (quarters <= 0) | (is_earlier & (levels[quarters * is_earlier, 0] == levels - 1))
    is_right = np.where(levels == 1, quarters <= MOST_DENSITY, is_part)
    is_right &= (levels >= 1) & (levels <= _MOST_LEVEL)
    if len(wrong := np.flatnonzero(~is_right[1:].all(axis=1))):
        starts = (each.end() for each in _FIRST_OF_NODE.finditer(text))
        line = text.count("\n", 0, next(islice(starts, wrong[0], None))) + 1
        expected = f"a level from 1 to {_MOST_LEVEL}, and earlier nodes of the level below"
        if levels[1 + wrong[0]] == 1:
            expected = f"densities from 0 to {MOST_DENSITY}"
        raise InputError(f"expected {expected}", line)
    return nodes, _DRAWING.findall(text)


def _tree(nodes: Integers, drawings: list[str], shape: tuple[int, ...]) -> SparseDish:
    """Not yet shared, nor cut to the shape."""
    places = np.zeros(len(nodes), np.int32)  # in its level, where 0 is every empty node
    cells: Bytes = np.arange(MOST_DENSITY + 1, dtype=np.uint8).reshape(-1, 1, 1)
    branches = []
    for level in range(1, nodes[-1, 0] + 1):
        numbers = np.append(0, np.flatnonzero(nodes[:, 0] == level))
        quarters = nodes[numbers, 1:] if level == 1 else places[nodes[numbers, 1:].clip(0)]
        if level > LEAF_LEVEL:
            branches.append(quarters)
            is_living = quarters.any(axis=1)
        else:
            check_memory(5 * len(numbers) << 2 * level, "the pattern")
            side = 1 << level
            blocks = cells[quarters].reshape(-1, 2, 2, side // 2, side // 2)
            cells = blocks.swapaxes(2, 3).reshape(-1, side, side)
            for place, drawing in zip(np.flatnonzero(nodes[numbers, 1] < 0), drawings):
                for y, row in enumerate(drawing.split("$")[:-1]):
                    cells[place, y, : len(row)] = [symbol == "*" for symbol in row]
            is_living = cells.any(axis=(1, 2))
        places[numbers] = np.arange(len(numbers)) * is_living
    if branches:
        return SparseDish(shape, leaves_of(cells), branches)
    # The root is no larger than a leaf. Its middle cell is a row above that of an array.
    root = np.pad(cells[-1], ((1, 0), (0, 0))) if len(nodes) > 1 else cells[0]
    return replace(SparseDish.of(root), shape=shape)
