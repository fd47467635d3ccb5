"""The board as a flat map, a farm as one record, and moves as the contest spells them.

A wall parts the rows of a map, so that a cell's neighbours need no test.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import lowest_one, sum_products, unequal_bits
from gridwright.native.records import Array, dtype_of, int64

SIDE = 50
STRIDE = SIDE + 1
# Loops over the board run from FIRST to END: a whole number of vectors, with a margin each side.
FIRST, SPAN = 128, 2560
END = FIRST + SPAN
CELLS = END + FIRST
CELL_Y, CELL_X = (part.astype(np.uint8) for part in np.divmod(np.arange(CELLS) - FIRST, STRIDE))
ONES = ((np.arange(CELLS) >= FIRST) & (CELL_X < SIDE) & (CELL_Y < SIDE)).astype(
    np.uint8
)  # on the board
STEPS = (1, -1, STRIDE, -STRIDE)

# A gate's toll and a wall's are never paid; they only tell those cells from the others.
WALL_TOLL, ROAD_TOLL, GATE_TOLL, SOIL_TOLL, ROCK_TOLL = 0, 1, 2, 10, 50

ByteMap = Annotated[Array, np.uint8, CELLS]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def grid_of(cells: Array) -> Array:
    """A flat map seen as `[y, x]`, without its walls."""
    return cells[FIRST : FIRST + SIDE * STRIDE].reshape(SIDE, STRIDE)[:, :SIDE]


@inline
def cell_at(x: int, y: int) -> int:
    return FIRST + y * STRIDE + x


@inline
def place_of(cell: int) -> tuple[int, int]:
    return (cell - FIRST) % STRIDE, (cell - FIRST) // STRIDE


@inline
def length_of(line: Box) -> int:
    return line.right - line.left + line.bottom - line.top + 1


@inline
def cells_of(line: Box) -> range:
    step = 1 if line.top == line.bottom else STRIDE
    return range(cell_at(line.left, line.top), cell_at(line.right, line.bottom) + 1, step)


@inline
def is_inside(box: Box, x: int, y: int) -> bool:
    return box.left <= x <= box.right and box.top <= y <= box.bottom


@kernel
def list_differences(cells: Array, others: Array, found: Array) -> int:
    """Put the cells in which two byte maps differ into `found`, in order, and return how many."""
    count = 0
    for first in range(FIRST, END, 64):
        bits = unequal_bits(cells, others, first)
        while bits:
            found[count] = first + lowest_one(bits)
            count, bits = count + 1, bits & (bits - 1)
    return count


@inline
def dots(cells: Array, others: tuple[Array, ...]) -> tuple[int, ...]:
    """A map's dot product with each of some others, in one pass. All hold bytes up to 127."""
    products: tuple[int, ...] = sum_products(cells, others, FIRST, END)
    return products


@inline
def dot(left: Array, right: Array) -> int:
    return int64(dots(left, (right,))[0])


TURNS = 1000
GATE_PRICE = 1000
OLDEST = 99
AGES = OLDEST + 1


class Farm:
    toll: ByteMap
    age: ByteMap
    distance: Annotated[Array, np.int16, CELLS]
    walk: ByteMap  # steps from the nearest gate, whatever lies between
    gate_count: int
    turn: int
    stage: int
    money: int
    labour: int
    score: int
    blueprint: int  # which of a batch's blueprints this farm follows
    # The policy's memory of the best gate and the best road, as of the turn when it last looked.
    gate_worth: float
    road_worth: float
    gate_turn: int
    road_turn: int


FARM = dtype_of(Farm)
Farms = Annotated[Array, FARM]


WORK, PLANT, HARVEST, DESTROY, PAVE, GROWUP, WARPGATE = range(7)
# Each verb's word, and how many of the box's edges follow it.
SPELLINGS = (
    ("work", 0),
    ("plant", 2),
    ("harvest", 4),
    ("destroy", 4),
    ("road", 4),
    ("growup", 0),
    ("warpgate", 2),
)
NO_BOX = Box(0, 0, 0, 0)
MOST_AMOUNT = 10_000  # more than any farm can pay for


class Move:
    verb: int
    left: int
    top: int
    right: int
    bottom: int
    amount: int  # of a growup
    worth: float  # to the policy


MOVE = dtype_of(Move)
Moves = Annotated[Array, MOVE]


@inline
def box_of(move: Move) -> Box:
    return Box(move.left, move.top, move.right, move.bottom)


def new_move(verb: int, box: Box = NO_BOX, amount: int = 0) -> Array:
    """An array of one Move."""
    return np.array([(verb, *box, amount, 0)], MOVE)


def spell_moves(moves: Array) -> list[str]:
    lines = []
    for verb, *edges, amount, _ in moves.tolist():
        word, count = SPELLINGS[verb]
        numbers = [amount] if verb == GROWUP else [edge + 1 for edge in edges[:count]]
        lines.append(" ".join(map(str, [word, *numbers])))
    return lines


def read_moves(lines: Sequence[str]) -> Array:
    """The moves of a valid plan."""
    words, moves = [word for word, _ in SPELLINGS], np.zeros(len(lines), MOVE)
    for turn, (word, *numbers) in enumerate(map(str.split, lines)):
        verb, edges = words.index(word), [int(number) - 1 for number in numbers]
        if verb == GROWUP:
            moves[turn] = new_move(verb, amount=min(int(numbers[0]), MOST_AMOUNT))[0]
        else:
            moves[turn] = new_move(verb, Box(*(edges * 2)[:4] or NO_BOX))[0]
    return moves
