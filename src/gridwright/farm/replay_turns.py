"""A plan played once, with all that a replay shows of each turn."""

from typing import NamedTuple

from gridwright.errors import InputError
from gridwright.farm.actions import Action
from gridwright.farm.formats import parse_plan
from gridwright.farm.losses import Ledger, Loss
from gridwright.farm.rules import Board, Effect


class Turn(NamedTuple):
    """The farm after an action and the growth that follows it."""

    cells: bytes
    distances: tuple[int, ...]  # as the next action will pay them
    score: int
    money: int
    labour: int
    losses: dict[Loss, int]
    action: Action | None  # None at the start and in a faulty turn
    effect: Effect
    fault: str | None


def play_turns(board: Board, plan: str) -> list[Turn]:
    """The start, then each turn. A faulty turn changes nothing, and is the last."""
    ledger = Ledger(board)
    game = ledger.game

    def now(action: Action | None, effect: Effect, fault: str | None = None) -> Turn:
        figures = game.score, game.money, game.labour
        land = bytes(game.cells), game.distances()
        return Turn(*land, *figures, ledger.losses.copy(), action, effect, fault)

    turns = [now(None, Effect())]
    try:
        for action in parse_plan(plan):
            turns.append(now(action, ledger.apply(action)))
    except InputError as fault:
        turns.append(now(None, Effect(), fault.reason))
    return turns
