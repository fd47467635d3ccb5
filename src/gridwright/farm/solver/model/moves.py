"""Moves, and how the contest spells them."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.cells import Box
from gridwright.native.kernels import inline
from gridwright.native.records import Array, dtype_of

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
