"""What a replay marks of a wrong answer: the fault that the judge names, and nothing doubtful.

ring   the named cell, or the named row if no cell of it is wrong
cross  a block with a wrong cell. Only a picture of the right shape is compared throughout, for in
       any other a right cell may merely have slipped
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.formats import SYMBOLS
from gridwright.dish.judge import Fault
from gridwright.dish.window import Window
from gridwright.errors import excerpt


class Marks(NamedTuple):
    ring: tuple[int, int, int, int] | None  # in blocks: left, top, and the ends right and bottom
    crosses: dict[int, str]  # by a block's place, row after row: what the output has there
    wrong_cells: int


NO_MARKS = Marks(None, {}, 0)


def marks_of(fault: Fault, right: NDArray[np.uint8], lines: list[str], window: Window) -> Marks:
    """`lines` stand where the picture of `right` should. The window is the whole dish."""
    if fault.row is None:
        return NO_MARKS
    (height, width), top = right.shape, window.rows.block_of(fault.row)
    if fault.column is None or fault.column >= width:
        return Marks((0, top, window.columns.blocks, top + 1), {}, 0)
    lines = [line.rstrip() for line in lines]
    if len(lines) == height and all(len(line) == width for line in lines):
        given = np.frombuffer("".join(lines).encode("ascii", "replace"), np.uint8)
        wrong = given.reshape(right.shape) != np.frombuffer(SYMBOLS.encode(), np.uint8)[right]
    else:
        wrong = np.zeros(right.shape, bool)
        wrong[fault.row, fault.column] = True

    def found(place: int, count: int) -> str:
        if not window.is_exact:
            return f"{count:,} of these cells wrong"
        y, x = divmod(place, width)
        return f"{excerpt(lines[y][x]) if x < len(lines[y]) else 'nothing'} here"

    counts, left = window.sums(wrong).ravel(), window.columns.block_of(fault.column)
    crosses = {place: found(place, counts[place]) for place in np.flatnonzero(counts).tolist()}
    return Marks((left, top, left + 1, top + 1), crosses, int(counts.sum()))
