"""The polish: annealing a finished plan against the exact rules. Any valid plan will do."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from gridwright.farm.solver.finish.changes import change_plan, is_legal
from gridwright.farm.solver.finish.trace import ACCOUNT, HOPELESS, Accounts, Trace, adopt, gain_of
from gridwright.farm.solver.model.cells import SIDE
from gridwright.farm.solver.model.chance import Dice, between, new_dice, uniform
from gridwright.farm.solver.model.farm import AGES, TURNS, Farms
from gridwright.farm.solver.model.moves import MOVE
from gridwright.farm.solver.model.playthrough import new_farm
from gridwright.native.entries import entry
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, Reals, int64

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
    heat: int,
    dice: Dice,
) -> None:
    """One round. `plans` holds the plan twice. With no `chances` for its turns, it is traced."""
    trace, moves = Trace(plans[0], farms, accounts, scratch(np.int64, 1)), plans[1]
    kept, trace.work[0] = TURNS - len(chances), 0
    if not len(chances):
        adopt(trace, moves, int64(0), int64(TURNS))
    while len(chances) and trace.work[0] < ROUND_WORK:
        turn = between(dice, kept, TURNS - 1)
        if uniform(dice) >= chances[turn - kept]:
            continue
        first, last = change_plan(dice, trace, moves, turn)
        is_allowed = kept <= first <= last
        for move in moves[first : last + 1]:
            is_allowed &= is_legal(move)
        least = int(heat * math.log(1 - uniform(dice)))
        gain = gain_of(trace, moves, first, last, least) if is_allowed else HOPELESS
        if gain >= least and (gain or uniform(dice) < IDLE_CHANCE):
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
    rows: Sequence[str], moves: Array, kept: int, heats: Iterable[int], seed: int
) -> tuple[Array, int]:
    """The best plan found, and its score. It is no worse than `moves`, and keeps `kept` of them.

    There is a round for each heat, which is the loss in plants that is accepted once in e times.
    """
    plans, farms = np.stack([moves, moves]), np.repeat(new_farm(rows), TURNS + 1)
    accounts, dice = np.zeros(TURNS + 1, ACCOUNT), new_dice(seed)
    accounts["money"][0], accounts["labour"][0] = farms["money"][0], farms["labour"][0]
    anneal_plan(plans, farms, accounts, np.zeros(0, np.float32), 0, dice)
    best, best_score = moves, accounts["score"][-1]
    for heat in heats:
        anneal_plan(plans, farms, accounts, chances_by_turn(farms, accounts)[kept:], heat, dice)
        if accounts["score"][-1] > best_score:
            best, best_score = plans[0].copy(), accounts["score"][-1]
    return best, int(best_score)
