"""The polish: annealing any finished plan against the exact rules.

Each round tries one kind of change in one span of turns at a time, and gives most work to those that
have lately gained most for it. So it finds out by itself where a plan is weak.
"""

import math
from collections.abc import Iterable
from typing import Annotated

import numpy as np

from gridwright.farm.solver.finish.changes import CHANGES, change_plan, is_legal
from gridwright.farm.solver.finish.trace import ACCOUNT, HOPELESS, Accounts, Trace, adopt, gain_of
from gridwright.farm.solver.model.chance import Dice, between, new_dice, uniform
from gridwright.farm.solver.model.farm import TURNS, Farms
from gridwright.farm.solver.model.moves import MOVE
from gridwright.native.entries import entry
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, dtype_of, int64

SPAN_TURNS = 25
SPANS = TURNS // SPAN_TURNS
ROUND_WORK = 20_000  # some 10 milliseconds
POLISH_MEMORY = 0.98  # a round
POLISH_FLOOR = 0.03
POLISH_POWER = 1.0


class Task:
    span: int
    change: int
    work: int
    gain: int  # filled in; losses are left out


TASK = dtype_of(Task)


@entry
def run_tasks(
    plans: Annotated[Array, MOVE, 2],
    farms: Farms,
    accounts: Accounts,
    tasks: Annotated[Array, TASK],
    heat: int,
    dice: Dice,
) -> None:
    """`plans` holds the plan twice. With no tasks, the first is traced from the first farm."""
    trace, moves = Trace(plans[0], farms, accounts, scratch(np.int64, 1)), plans[1]
    if not len(tasks):
        adopt(trace, moves, int64(0), int64(TURNS))
    for task in tasks:
        trace.work[0] = 0
        while trace.work[0] < task.work:
            trace.work[0] += 1
            turn = task.span * SPAN_TURNS + between(dice, 0, SPAN_TURNS - 1)
            first, last = change_plan(dice, trace, moves, task.change, turn)
            legal = first <= last
            for move in moves[first : last + 1]:
                legal &= is_legal(move)
            least = int(heat * math.log(1 - uniform(dice)))
            gain = gain_of(trace, moves, first, last, least) if legal else HOPELESS
            if gain >= least:
                adopt(trace, moves, first, last)
                task.gain += max(gain, 0)
            for turn in range(first, last + 1):
                copy_record(moves[turn], trace.moves[turn])
        task.work = trace.work[0]


def polished(start: Array, moves: Array, heats: Iterable[int], seed: int) -> tuple[Array, int]:
    """The best moves found from the first turn of a farm, and their score. A heat is a round."""
    plans, farms = np.stack([moves, moves]), np.repeat(start, TURNS + 1)
    accounts, dice, chance = (
        np.zeros(TURNS + 1, ACCOUNT),
        new_dice(seed),
        np.random.default_rng(seed),
    )
    for name in ("money", "labour"):
        accounts[name][0] = start[name][0]
    run_tasks(plans, farms, accounts, np.zeros(0, TASK), 0, dice)
    best, best_score = moves, int(accounts["score"][-1])
    gains, work = np.zeros((2, SPANS, CHANGES))
    for heat in heats:
        shares = shares_of(gains, work)
        tasks = np.zeros(TASKS, TASK)
        tasks["span"], tasks["change"] = np.divmod(
            chance.choice(shares.size, TASKS, p=shares.ravel()), CHANGES
        )
        tasks["work"] = ROUND_WORK // TASKS
        run_tasks(plans, farms, accounts, tasks, heat, dice)
        for table, name in (gains, "gain"), (work, "work"):
            table *= POLISH_MEMORY
            np.add.at(table, (tasks["span"], tasks["change"]), tasks[name])
        if accounts["score"][-1] > best_score:
            best, best_score = plans[0].copy(), int(accounts["score"][-1])
    polished.stats = gains, work
    return best, best_score


TASKS = 20


def shares_of(gains: Array, work: Array) -> Array:
    usual = (gains.sum() + 1) / (work.sum() + 1)

    def rate(axis):
        return (
            (gains.sum(axis, keepdims=True) + usual * ROUND_WORK / 2)
            / (work.sum(axis, keepdims=True) + ROUND_WORK / 2)
            / usual
        )

    shares = ((rate(0) + POLISH_FLOOR) * (rate(1) + POLISH_FLOOR)) ** POLISH_POWER
    return shares / shares.sum()
