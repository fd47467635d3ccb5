"""The verdict on a plan."""

from gridwright.errors import InputError
from gridwright.farm.formats import parse_plan
from gridwright.farm.rules import Board, Game
from gridwright.problem import Result, Verdict


def judge(board: Board, plan: str) -> Result:
    """Play a plan by the statement, and warn of each turn that the visualizer plays otherwise."""
    game = Game(board)
    try:
        for action in parse_plan(plan):
            game.apply(action)
    except InputError as fault:
        return Result(Verdict.WA, 0, f"turn {fault.line}: {fault.reason}", _warnings(game))
    return Result(Verdict.AC, game.score, f"plants harvested: {game.score:,}", _warnings(game))


def _warnings(game: Game) -> tuple[str, ...]:
    return tuple(f"turn {turn}: {reason}" for turn, reason in game.disputes)
