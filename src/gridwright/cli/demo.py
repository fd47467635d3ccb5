"""`gridwright demo`: one case of each problem, solved and judged."""

import time
from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

import typer

from gridwright.cli import terminal
from gridwright.cli.options import examples
from gridwright.cli.terminal import Status
from gridwright.problem import Problem, Result

Value = TypeVar("Value")

# Fixed widths let each row appear as soon as its problem is solved.
_ROW = "{:<9}{:<8}{:>10}{:>10}{:>9}{:>9}  {}"


def add_demo(app: typer.Typer, problems: Collection[Problem[Any]]) -> None:
    @app.command(epilog=examples("demo", "demo --seed 7"))
    def demo(
        seed: Annotated[int, typer.Option(min=0, metavar="N", help="The seed of the cases.")] = 0,
    ) -> None:
        """Solve and judge one case of each problem.

        Compiling, which is slow only the first time, is timed apart from solving.
        """
        terminal.say(
            _ROW.format("Problem", "Verdict", "Score", "Compile", "Solve", "Limit", "Note")
        )
        results = [_demonstrate(problem, seed) for problem in problems]
        if not all(result.accepted for result in results):
            raise typer.Exit(Status.NOT_ACCEPTED)


def _demonstrate(problem: Problem[Any], seed: int) -> Result:
    case = problem.generate(seed)
    _, compiling = _timed(problem.prepare)
    output, solving = _timed(lambda: problem.solve(case))
    result = problem.judge(case, output)
    terminal.warn(result.warnings)
    times = f"{compiling:.2f} s", f"{solving:.2f} s", f"{problem.limits.seconds:g} s"
    score = f"{result.score:,}"
    terminal.say(_ROW.format(problem.name, result.verdict, score, *times, result.message))
    return result


def _timed(work: Callable[[], Value]) -> tuple[Value, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started
