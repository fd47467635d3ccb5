"""The polish: annealing a finished plan against the exact rules. Any valid plan will do.

A change moves an edge by a cell, swaps two moves, and so on. The sizes of the changes are untuned.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.rng import Rng, between, new_rng, uniform
from gridwright.farm.solver.model.state import (
    AGES,
    CELLS,
    DESTROY,
    GROWUP,
    HARVEST,
    MOVE,
    PAVE,
    PLANT,
    SIDE,
    TURNS,
    WARPGATE,
    WORK,
    Farms,
    Move,
    box_of,
    list_differences,
    place_of,
)
from gridwright.farm.solver.model.turn import new_farm
from gridwright.farm.solver.trace import ACCOUNT, HOPELESS, Accounts, Trace, adopt, gain_of
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, Reals, int64

EDGE, BORDER, SLIDE, RESIZE, SHIFT, SWAP, RESCUE, REPLACE = range(8)
MIX = np.repeat(np.arange(8), (5, 4, 1, 1, 3, 1, 3, 1))  # about as each pays, on 8 plans
SHIFT_TURNS, BORDER_TURNS, RESCUE_TURNS = 12, 20, 70  # how far from its turn a change looks
RESCUE_TRIES, RESCUE_CELLS = 25, 40
UNCHANGED = (0, -1)


@kernel
def nudge(rng: Rng, most: int) -> int:
    """Never 0, and more often small."""
    size = between(rng, 1, between(rng, 1, most))
    return size if uniform(rng) < 0.5 else -size


@inline
def edge_of(move: Move, side: int) -> int:
    return (move.left, move.top, move.right, move.bottom)[side]


@kernel
def move_edge(move: Move, side: int, step: int) -> None:
    move.left += step * (side == 0)
    move.top += step * (side == 1)
    move.right += step * (side == 2)
    move.bottom += step * (side == 3)


@kernel
def is_legal(move: Move) -> bool:
    fits = 0 <= move.left <= move.right < SIDE and 0 <= move.top <= move.bottom < SIDE
    is_straight = move.left == move.right or move.top == move.bottom
    return fits and move.amount >= 0 and (move.verb != PAVE or is_straight)


@inline
def move_border(rng: Rng, moves: Array, turn: int) -> tuple[int, int]:
    """Move an edge, and with it the same edge of a combo's other half and those that face it."""
    side, step, box = between(rng, 0, 3), nudge(rng, int64(2)), box_of(moves[turn])
    line, first, last = edge_of(moves[turn], side), turn, turn
    for other in range(max(0, turn - BORDER_TURNS), min(TURNS, turn + BORDER_TURNS)):
        move = moves[other]
        beside = move.top <= box.bottom and move.bottom >= box.top
        in_line = move.left <= box.right and move.right >= box.left if side & 1 else beside
        if move.verb not in (HARVEST, DESTROY) or not in_line:
            continue
        if edge_of(move, side) == line and abs(other - turn) <= 2:
            move_edge(move, side, step)
        elif edge_of(move, side ^ 2) == line + (1 if side & 2 else -1):
            move_edge(move, side ^ 2, step)
        else:
            continue
        first, last = min(first, other), max(last, other)
    return first, last


@kernel
def shift_move(moves: Array, source: int, target: int) -> None:
    held, step = scratch(MOVE, 1)[0], 1 if source < target else -1
    copy_record(held, moves[source])
    while source != target:
        copy_record(moves[source], moves[source + step])
        source += step
    copy_record(moves[target], held)


@inline
def shift(moves: Array, turn: int, target: int) -> tuple[int, int]:
    """A combo stays together."""
    last = max(turn, target)
    is_combo = last + 1 < TURNS and moves[turn].verb == HARVEST and moves[turn + 1].verb == DESTROY
    if is_combo and turn < target:
        shift_move(moves, turn + 1, target + 1)
    shift_move(moves, turn, target)
    if is_combo and target < turn:
        shift_move(moves, turn + 1, target + 1)
    return min(turn, target), last + is_combo


@inline
def rescue(rng: Rng, trace: Trace, moves: Array, turn: int) -> tuple[int, int]:
    """Stretch the handiest of a few earlier harvests over a field that this turn lost."""
    before, after, cells = trace.farms[turn], trace.farms[turn + 1], scratch(np.int16, CELLS)
    count = list_differences(before.toll, after.toll, cells)
    cell = cells[between(rng, 0, count - 1)] if count else 0
    if not before.age[cell]:
        return UNCHANGED
    x, y = place_of(cell)
    best, least = -1, RESCUE_CELLS
    for _ in range(RESCUE_TRIES):
        earlier = between(rng, max(0, turn - RESCUE_TURNS), turn)
        left, top, right, bottom = box_of(moves[earlier])
        area = (max(right, x) - min(left, x) + 1) * (max(bottom, y) - min(top, y) + 1)
        more = area - (right - left + 1) * (bottom - top + 1)
        if moves[earlier].verb == HARVEST and 0 < more < least:
            best, least = earlier, more
    if best < 0:
        return UNCHANGED
    move = moves[best]
    move.left, move.right = min(move.left, x), max(move.right, x)
    move.top, move.bottom = min(move.top, y), max(move.bottom, y)
    return best, best


@inline
def replace_move(rng: Rng, move: Move, money: int) -> None:
    """By any other. A strong plan never gains from this, but a weak one has turns to spare."""
    move.verb = verb = between(rng, PLANT, WARPGATE)
    move.amount = between(rng, 1, int(math.sqrt(money + 1))) if verb == GROWUP else 0
    move.left = move.right = between(rng, 0, SIDE - 1)
    move.top = move.bottom = between(rng, 0, SIDE - 1)
    if verb in (HARVEST, DESTROY, PAVE):
        for side in range(4):
            room = SIDE - 1 - edge_of(move, side) if side & 2 else edge_of(move, side)
            size = min(room, abs(nudge(rng, int64(SIDE // 2))))
            if verb != PAVE or side & 1 == money & 1:
                move_edge(move, side, size if side & 2 else -size)


@kernel
def change_plan(rng: Rng, trace: Trace, moves: Array, turn: int) -> tuple[int, int]:
    """Returns the first and the last turn changed. The new moves may not be legal."""
    move, side, step = moves[turn], between(rng, 0, 3), nudge(rng, int64(3))
    change, other = MIX[between(rng, 0, len(MIX) - 1)], turn + nudge(rng, int64(SHIFT_TURNS))
    if change == EDGE and move.verb in (HARVEST, DESTROY, PAVE):
        move_edge(move, side, step)
        if uniform(rng) < 1 / 3:
            move_edge(move, between(rng, 0, 3), nudge(rng, int64(3)))
    elif change == BORDER and move.verb in (HARVEST, DESTROY):
        return move_border(rng, moves, turn)
    elif change == SLIDE and move.verb not in (WORK, GROWUP):
        move_edge(move, side, step)
        move_edge(move, side ^ 2, step)
    elif change == RESIZE and move.verb == GROWUP:
        bought = trace.accounts[turn + 1].labour - trace.accounts[turn].labour
        move.amount = bought + nudge(rng, 6 + bought // 8)
    elif change == SHIFT and 0 <= other < TURNS:
        return shift(moves, turn, other)
    elif change == SWAP and 0 <= other < TURNS:
        copy_record(move, trace.moves[other])
        copy_record(moves[other], trace.moves[turn])
        return min(turn, other), max(turn, other)
    elif change == RESCUE:
        return rescue(rng, trace, moves, turn)
    elif change == REPLACE:
        replace_move(rng, move, trace.accounts[turn].money)
    else:
        return UNCHANGED
    return turn, turn


ROUND_WORK = 15_000  # some 15 milliseconds
IDLE_CHANCE = 0.3  # of adopting a change that gains nothing; 0 to 1 all did alike on 8 plans
# Untuned. Changes go to the turns after which plants are lost, up to so many in a field's life.
AMPLE_LOSS, LEAST_CHANCE = 500, 0.01


@entry
def anneal_plan(
    plans: Annotated[Array, MOVE, 2],
    farms: Farms,
    accounts: Accounts,
    chances: Reals,
    temperature: int,
    rng: Rng,
) -> None:
    """One round. `plans` holds the plan twice. With no `chances` for its turns, it is traced."""
    trace, moves = Trace(plans[0], farms, accounts, scratch(np.int64, 1)), plans[1]
    kept, trace.work[0] = TURNS - len(chances), 0
    if not len(chances):
        adopt(trace, moves, int64(0), int64(TURNS))
    while len(chances) and trace.work[0] < ROUND_WORK:
        turn = between(rng, kept, TURNS - 1)
        if uniform(rng) >= chances[turn - kept]:
            continue
        first, last = change_plan(rng, trace, moves, turn)
        is_allowed = kept <= first <= last
        for move in moves[first : last + 1]:
            is_allowed &= is_legal(move)
        least = int(temperature * math.log(1 - uniform(rng)))
        gain = gain_of(trace, moves, first, last, least) if is_allowed else HOPELESS
        if gain >= least and (gain or uniform(rng) < IDLE_CHANCE):
            adopt(trace, moves, first, last)
        for turn in range(first, last + 1):
            copy_record(moves[turn], trace.moves[turn])


def chances_by_turn(farms: Array, accounts: Array) -> Array:
    wealth = np.append(accounts["wealth"][:-1], accounts["score"][-1])
    growth = np.cumsum(SIDE**2 - farms["gate_count"])
    losses = growth - wealth
    ahead = losses[np.minimum(np.arange(TURNS) + AGES, TURNS)] - losses[:-1]
    chances: Array = np.clip(ahead / AMPLE_LOSS, LEAST_CHANCE, 1).astype(np.float32)
    return chances


def polish(
    rows: Sequence[str], moves: Array, kept: int, temperatures: Iterable[int], seed: int
) -> tuple[Array, int]:
    """The best plan found, and its score. It is no worse than `moves`, and keeps `kept` of them.

    There is a round for each temperature: the loss in plants that is accepted once in e times.
    """
    plans, farms = np.stack([moves, moves]), np.repeat(new_farm(rows), TURNS + 1)
    accounts, rng = np.zeros(TURNS + 1, ACCOUNT), new_rng(seed)
    accounts["money"][0], accounts["labour"][0] = farms["money"][0], farms["labour"][0]
    anneal_plan(plans, farms, accounts, np.zeros(0, np.float32), 0, rng)
    best, best_score = moves, accounts["score"][-1]
    for temperature in temperatures:
        anneal_plan(
            plans, farms, accounts, chances_by_turn(farms, accounts)[kept:], temperature, rng
        )
        if accounts["score"][-1] > best_score:
            best, best_score = plans[0].copy(), accounts["score"][-1]
    return best, int(best_score)
