"""A menu: an array of moves, best first. Its free places hold `work`, which is worth nothing."""

from gridwright.farm.solver.model.cells import Box
from gridwright.farm.solver.model.moves import WORK, box_of
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record
from gridwright.native.records import Array, int64

MENU_SIZE = 24


@kernel
def clear_menu(menu: Array) -> None:
    for move in menu:
        move.verb, move.worth = WORK, 0
        move.left = move.top = move.right = move.bottom = move.amount = 0


@kernel
def offer_move(menu: Array, verb: int, box: Box, amount: int, worth: float) -> None:
    """Put a move in its place, unless it is there already or worse than all the others."""
    place = len(menu) - 1
    if not worth > menu[place].worth:
        return
    for move in menu:
        if move.verb == verb and box_of(move) == box and move.amount == amount:
            return
    while place and worth > menu[place - 1].worth:
        copy_record(menu[place], menu[place - 1])
        place -= 1
    move = menu[place]
    move.verb, move.amount, move.worth = verb, amount, worth
    move.left, move.top, move.right, move.bottom = box


@inline
def offer(menu: Array, verb: int, box: Box, worth: float) -> None:
    """Offer any move but a growup."""
    offer_move(menu, verb, box, int64(0), worth)
