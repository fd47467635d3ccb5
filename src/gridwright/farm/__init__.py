"""Tsukammo cultivation: harvest as many plants as you can in 1,000 turns.

>>> game = Game(generate(seed=0))
>>> while not game.done:
...     _ = game.apply(Action(Verb.WORK))
>>> game.money
1100
"""

from gridwright.farm.actions import Action, Verb
from gridwright.farm.contest import PROBLEM, improve, judge, solve
from gridwright.farm.formats import format_board, format_plan, parse_board, parse_plan
from gridwright.farm.land import BARE, GATE, ROAD, ROCK
from gridwright.farm.losses import CEILING, Ledger, Loss, LossBudget, loss_budget
from gridwright.farm.rules import Board, Effect, Game, generate

__all__ = [
    "BARE",
    "CEILING",
    "GATE",
    "PROBLEM",
    "ROAD",
    "ROCK",
    "Action",
    "Board",
    "Effect",
    "Game",
    "Ledger",
    "Loss",
    "LossBudget",
    "Verb",
    "format_board",
    "format_plan",
    "generate",
    "improve",
    "judge",
    "loss_budget",
    "parse_board",
    "parse_plan",
    "solve",
]
