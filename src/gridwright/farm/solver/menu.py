"""A menu: an array of moves, best first. Its free places hold `work`, which is worth nothing."""

from gridwright.farm.solver.model import WORK, Box, box_of
from gridwright.farm.solver.records import Array, copy_record
from gridwright.jit import kernel

MENU_SIZE = 24


@kernel
def clear_menu(menu: Array) -> None:
    for move in menu:
        move.verb, move.worth = WORK, 0
        move.left = move.top = move.right = move.bottom = 0


@kernel
def offer(menu: Array, verb: int, box: Box, worth: float) -> None:
    """Put a move in its place, unless it is there already or worse than all the others."""
    place = len(menu) - 1
    if not worth > menu[place].worth:
        return
    for move in menu:
        if move.verb == verb and box_of(move) == box:
            return
    while place and worth > menu[place - 1].worth:
        copy_record(menu[place], menu[place - 1])
        place -= 1
    move = menu[place]
    move.verb, move.worth = verb, worth
    move.left, move.top, move.right, move.bottom = box
