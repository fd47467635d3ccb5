"""The farm as a contest problem. The solver needs NumPy, so it is imported only to be used."""

import math
import time
from typing import TYPE_CHECKING, Annotated

from gridwright.errors import InputError, checked_integer, checked_limit
from gridwright.farm.formats import (
    MOST_BOARD_BYTES,
    MOST_PLAN_BYTES,
    format_board,
    format_plan,
    parse_board,
    parse_plan,
)
from gridwright.farm.losses import explain
from gridwright.farm.rules import TURNS, Board, Game, generate
from gridwright.farm.summary import summarize
from gridwright.files import KIB
from gridwright.problem import Limits, Problem, Replay, Result, Submission, Verdict

if TYPE_CHECKING:
    from gridwright.farm.solver.budget import Budget
    from gridwright.farm.solver.search import Improvement

LIMITS = Limits(seconds=6.0, memory_mb=256)
MOST_SEED = 2**32 - 1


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


def solve(
    board: Board,
    *,
    time_limit: Annotated[float, "Seconds to finish within, once compiled"] = LIMITS.seconds,
    seed: Annotated[int, "Seed of the search's random choices"] = 0,
    effort: Annotated[
        int | None,
        "A fixed width of search in place of the clock, so that a seed always gives the same plan",
    ] = None,
) -> str:
    """The text of the best plan that our solver finds. Raises InputError for a bad option."""
    started = time.monotonic()  # importing the solver counts
    budget = budget_for(time_limit, seed, effort, started)
    from gridwright.farm.solver.search import find_plan

    return format_plan(find_plan(board.rows, budget, seed))


def improve(
    board: Board,
    plan: str,
    *,
    time_limit: float = LIMITS.seconds,
    from_turn: int | None = None,
    seed: int = 0,
    effort: int | None = None,
) -> str:
    """The text of a plan that scores no less than `plan`, and touches no new disputed corner.

    With `from_turn`, that many moves are kept and our solver plays on from them. The other options
    are those of `solve`. Raises InputError for an invalid plan or a bad option.
    """
    return format_plan(improvement_of(board, plan, time_limit, from_turn, seed, effort).plan)


def improvement_of(
    board: Board, plan: str, time_limit: float, from_turn: int | None, seed: int, effort: int | None
) -> "Improvement":
    started = time.monotonic()
    lines = [str(action) for action in parse_plan(plan)]
    if from_turn is not None:
        from_turn = checked_integer("`from_turn`", from_turn, 0, TURNS)
    budget = budget_for(time_limit, seed, effort, started)
    from gridwright.farm.solver.search import improve_plan

    return improve_plan(board.rows, lines, from_turn, budget, seed)


def budget_for(time_limit: float, seed: int, effort: int | None, started: float) -> "Budget":
    checked_integer("`seed`", seed, 0, MOST_SEED)
    if checked_limit("`time_limit`", time_limit) == math.inf and effort is None:
        raise InputError("expected a finite `time_limit`, or an `effort`")
    from gridwright.farm.solver.budget import Clock, Effort
    from gridwright.farm.solver.search import warm_up

    return Clock(time_limit, started + warm_up()) if effort is None else Effort(effort)


def prepare() -> None:
    from gridwright.farm.solver.search import warm_up

    warm_up()


def replay(board: Board, plan: str, result: Result) -> Replay:
    from gridwright.farm.replay import replay

    return replay(board, plan, result)


PROBLEM = Problem(
    name="farm",
    title="Tsukammo cultivation",
    limits=LIMITS,
    charges_wall_time=True,
    most_case_bytes=MOST_BOARD_BYTES,
    most_output_bytes=MOST_PLAN_BYTES,
    parse_case=parse_board,
    format_case=format_board,
    generate=generate,
    solve=solve,
    judge=judge,
    features=lambda board: {"rocks": "".join(board.rows).count("#")},
    summarize=summarize,
    prepare=prepare,
    explain=explain,
    replay=replay,
    submission=Submission(
        "gridwright.farm.solver.search",
        "submit",
        most_bytes=512 * KIB,
        data_package="gridwright.farm.solver.data",
        takes_start=True,
    ),
)
