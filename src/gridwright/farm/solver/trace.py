"""A plan played out, and the exact worth of a change to it, found without playing every turn.

A change mostly leaves the same tolls and the same fields, a few of which differ in age, and a
little more or less money or labour. Such a farm does just what the traced one did, until a move
takes one of those fields, one of them comes due, or a move's margins are passed. So it skips there.

wealth  plants harvested plus plants standing: 105 with a score of 100 and one field of 5
"""

from typing import Annotated, NamedTuple

import numpy as np

from gridwright.farm.solver.model.distances import repair_distances
from gridwright.farm.solver.model.state import (
    CELL_X,
    CELL_Y,
    CELLS,
    END,
    FARM,
    FIRST,
    GROWUP,
    OLDEST,
    ONES,
    SIDE,
    TURNS,
    WORK,
    Box,
    Farm,
    Move,
    box_of,
    dot,
    is_inside,
    list_differences,
)
from gridwright.farm.solver.model.turn import AMPLE, Margins, advance
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, dtype_of, int64

# How far a change may fall behind, until so many turns after it: the best of six tried on 8 plans.
EARLY_TURNS, EARLY_DEFICIT = 15, 60
LATE_TURNS, LATE_DEFICIT = 100, 30
HOPELESS = -AMPLE
REPAIRS_A_TURN = 32  # cells whose distances take as long to repair as a turn takes to play


class Account:
    """A farm's numbers at the start of a turn, apart from its maps to be quick to scan."""

    money: int
    labour: int
    score: int
    wealth: int
    margins: Margins  # of the move before


ACCOUNT = dtype_of(Account)
Accounts = Annotated[Array, ACCOUNT]


class Trace(NamedTuple):
    """By turn. The farms' own money, labour and score may be out of date."""

    moves: Array
    farms: Array
    accounts: Array
    work: Array  # of one number: a measure of the time spent, which is the same on any machine


@kernel
def resume(trace: Trace, turn: int, farm: Farm) -> None:
    copy_record(farm, trace.farms[turn])
    account = trace.accounts[turn]
    farm.money, farm.labour, farm.score = account.money, account.labour, account.score
    trace.work[0] += 1


@kernel
def play_beside(trace: Trace, farm: Farm, move: Move, account: Account, least_wealth: int) -> bool:
    """Play a turn and fill in the account. False, with the turn unfinished, if wealth is short."""
    old_tolls, cells = scratch(np.uint8, CELLS), scratch(np.int16, CELLS)
    for cell in range(CELLS):
        old_tolls[cell] = farm.toll[cell]
    tolls_changed = advance(farm, move, account.margins)
    account.money, account.labour, account.score = farm.money, farm.labour, farm.score
    account.wealth = farm.score + dot(farm.age, ONES)
    trace.work[0] += 1
    if account.wealth < least_wealth:
        return False
    if tolls_changed:  # start from whichever distances need less repair
        traced, changes = trace.farms[farm.turn], list_differences(farm.toll, old_tolls, cells)
        if list_differences(farm.toll, traced.toll, cells) < changes:
            for cell in range(FIRST, END):
                old_tolls[cell], farm.distance[cell] = traced.toll[cell], traced.distance[cell]
        trace.work[0] += 1 + repair_distances(farm, old_tolls) // REPAIRS_A_TURN
    return True


@inline
def is_same(move: Move, other: Move) -> bool:
    return move.verb == other.verb and box_of(move) == box_of(other) and move.amount == other.amount


@inline
def is_within(margins: Margins, money: int, labour: int) -> bool:
    """Whether a move does the same with so much more of each."""
    money_holds = -margins.money_spare <= money < margins.money_short
    return money_holds and -margins.labour_spare <= labour < margins.labour_short


@inline
def takes_any(move: Move, around: Box, cells: Array) -> bool:
    """Whether a move's box holds one of some cells, which all lie in `around`."""
    if move.verb in (WORK, GROWUP) or move.bottom < around.top or move.top > around.bottom:
        return False
    if move.right >= around.left and move.left <= around.right:
        for cell in cells:
            if is_inside(box_of(move), CELL_X[cell], CELL_Y[cell]):
                return True
    return False


@kernel
def skip_ahead(trace: Trace, moves: Array, last_change: int, farm: Farm) -> None:
    traced, now = trace.farms[farm.turn], trace.accounts[farm.turn]
    cells, leads = scratch(np.int16, CELLS), scratch(np.int16, CELLS)
    if list_differences(farm.toll, traced.toll, cells):
        return
    count = list_differences(farm.age, traced.age, cells)
    oldest, left, right = 0, SIDE, 0
    for index in range(count):
        age, traced_age = int64(farm.age[cells[index]]), int64(traced.age[cells[index]])
        if not age or not traced_age:
            return
        leads[index], oldest = age - traced_age, max(oldest, age, traced_age)
        left, right = min(left, CELL_X[cells[index]]), max(right, CELL_X[cells[index]])
    money, labour, score = farm.money - now.money, farm.labour - now.labour, farm.score - now.score

    turn, due, around = farm.turn, TURNS - 1, Box(SIDE, SIDE, 0, 0)
    if count:
        due = min(due, turn + OLDEST - oldest)
        around = Box(left, int64(CELL_Y[cells[0]]), right, int64(CELL_Y[cells[count - 1]]))
    while turn < due and is_within(trace.accounts[turn + 1].margins, money, labour):
        if turn <= last_change and not is_same(moves[turn], trace.moves[turn]):
            break
        if count and takes_any(moves[turn], around, cells[:count]):
            break
        turn += 1
    if turn > farm.turn:
        resume(trace, turn, farm)
        farm.money, farm.labour, farm.score = (
            farm.money + money,
            farm.labour + labour,
            farm.score + score,
        )
        for index in range(count):
            farm.age[cells[index]] += leads[index]


@kernel
def gain_of(trace: Trace, moves: Array, first: int, last: int, least: int) -> int:
    """What `moves`, changed from turn `first` to `last`, add to the score.

    HOPELESS if they touch a new disputed corner, or seem sure to gain less than `least`.
    """
    farm, account = scratch(FARM, 1)[0], scratch(ACCOUNT, 1)[0]
    resume(trace, first, farm)
    while True:
        turn, traced, since = farm.turn, trace.accounts[farm.turn + 1], farm.turn - first
        deficit = EARLY_DEFICIT if since < EARLY_TURNS else LATE_DEFICIT * (since < LATE_TURNS)
        least_wealth = traced.wealth + least - deficit if turn < TURNS - 1 else 0
        if not play_beside(trace, farm, moves[turn], account, least_wealth):
            return HOPELESS
        was_disputed = traced.margins.disputed and is_same(moves[turn], trace.moves[turn])
        if account.margins.disputed and not was_disputed:
            return HOPELESS
        if farm.turn == TURNS:
            return int64(farm.score - traced.score)
        skip_ahead(trace, moves, last, farm)


@inline
def ends_alike(trace: Trace, farm: Farm) -> bool:
    """Whether a farm has the traced one's maps, and would play the rest of its moves alike."""
    traced, now, cells = trace.farms[farm.turn], trace.accounts[farm.turn], scratch(np.int16, CELLS)
    if list_differences(farm.toll, traced.toll, cells) or list_differences(
        farm.age, traced.age, cells
    ):
        return False
    for account in trace.accounts[farm.turn + 1 :]:
        if not is_within(account.margins, farm.money - now.money, farm.labour - now.labour):
            return False
    return True


@kernel
def adopt(trace: Trace, moves: Array, first: int, last: int) -> None:
    """Make `moves`, changed from turn `first` to `last`, the traced plan."""
    farm, account = scratch(FARM, 1)[0], scratch(ACCOUNT, 1)[0]
    resume(trace, first, farm)
    for turn in range(first, TURNS):
        copy_record(trace.moves[turn], moves[turn])
        play_beside(trace, farm, moves[turn], account, int64(0))
        old, has_rejoined = trace.accounts[turn + 1], turn >= last and ends_alike(trace, farm)
        money, labour, score = (
            farm.money - old.money,
            farm.labour - old.labour,
            farm.score - old.score,
        )
        copy_record(trace.farms[turn + 1], farm)
        copy_record(old, account)
        trace.work[0] += 1
        if has_rejoined:
            for later in trace.accounts[turn + 2 :]:
                later.money, later.labour = later.money + money, later.labour + labour
                later.score, later.wealth = later.score + score, later.wealth + score
                later.margins.money_spare += money
                later.margins.money_short -= money
                later.margins.labour_spare += labour
                later.margins.labour_short -= labour
            return
