"""A shortlist: an array of moves, best first. Free places hold `work`, which is worth nothing."""

from gridwright.farm.solver.model.state import WORK, Box, box_of
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record
from gridwright.native.records import Array, int64

SHORTLIST_SIZE = 24


@kernel
def clear_shortlist(shortlist: Array) -> None:
    for move in shortlist:
        move.verb, move.worth = WORK, 0
        move.left = move.top = move.right = move.bottom = move.amount = 0


@kernel
def offer_move(shortlist: Array, verb: int, box: Box, amount: int, worth: float) -> None:
    """Put a move in its place, unless it is there already or worse than all the others."""
    place = len(shortlist) - 1
    if not worth > shortlist[place].worth:
        return
    for move in shortlist:
        if move.verb == verb and box_of(move) == box and move.amount == amount:
            return
    while place and worth > shortlist[place - 1].worth:
        copy_record(shortlist[place], shortlist[place - 1])
        place -= 1
    move = shortlist[place]
    move.verb, move.amount, move.worth = verb, amount, worth
    move.left, move.top, move.right, move.bottom = box


@inline
def offer(shortlist: Array, verb: int, box: Box, worth: float) -> None:
    """Offer any move but a growup."""
    offer_move(shortlist, verb, box, int64(0), worth)
