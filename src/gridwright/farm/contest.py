"""The farm as a contest problem. The solver needs Numba, so it is imported only to be used."""

import math
import time
from typing import Annotated

from gridwright.checks import checked_integer, checked_limit
from gridwright.errors import InputError
from gridwright.farm.formats import MOST_BOARD_BYTES, MOST_PLAN_BYTES, format_board, parse_board
from gridwright.farm.generate import generate
from gridwright.farm.judge import judge
from gridwright.farm.losses import explain
from gridwright.farm.rules import Board
from gridwright.farm.summary import summarize
from gridwright.files import KIB
from gridwright.problem import Limits, Problem, Replay, Result, Submission

LIMITS = Limits(seconds=6.0, memory_mb=256)
MOST_SEED = 2**32 - 1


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
    checked_integer("the seed", seed, 0, MOST_SEED)
    if checked_limit("the time limit", time_limit) == math.inf and effort is None:
        raise InputError("expected a finite time limit, or an effort")

    started = time.monotonic()  # importing the solver counts
    from gridwright.farm.solver.search import find_plan

    lines = find_plan(board.rows, time_limit, seed, effort, started)
    return "".join(f"{line}\n" for line in lines)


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
    most_case_bytes=MOST_BOARD_BYTES,
    most_output_bytes=MOST_PLAN_BYTES,
    parse_case=parse_board,
    format_case=format_board,
    generate=generate,
    solve=solve,
    judge=judge,
    summarize=summarize,
    prepare=prepare,
    explain=explain,
    replay=replay,
    submission=Submission(
        "gridwright.farm.submission",
        "submit",
        most_bytes=512 * KIB,
        data_package="gridwright.farm.solver.data",
        takes_start=True,
    ),
)
