"""`gridwright demo`: one case of each problem, solved, judged and drawn."""

import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from gridwright.cli import terminal
from gridwright.cli.options import examples
from gridwright.cli.terminal import Status
from gridwright.cli.view import OUR_SOLVER, play_of
from gridwright.files import write_text
from gridwright.problem import Problem, Result

Value = TypeVar("Value")

# Fixed widths let each row appear as soon as its problem is solved.
_ROW = "{:<9}{:<8}{:>10}{:>10}{:>9}{:>9}  {}"


class _Solved(NamedTuple):
    problem: Problem[Any]
    case: Any
    output: str
    result: Result


def add_demo(app: typer.Typer, problems: Collection[Problem[Any]]) -> None:
    @app.command(epilog=examples("demo", "demo --seed 7 --out pages"))
    def demo(
        seed: Annotated[int, typer.Option(min=0, metavar="N", help="The seed of the cases.")] = 0,
        out: Annotated[
            Path, typer.Option(metavar="DIR", file_okay=False, help="Where to write the pages.")
        ] = Path("gridwright-demo"),
    ) -> None:
        """Solve, judge and draw one case of each problem.

        Compiling, which is slow only the first time, is timed apart from solving.
        """
        terminal.say(
            _ROW.format("Problem", "Verdict", "Score", "Compile", "Solve", "Limit", "Note")
        )
        solved = [_demonstrate(problem, seed) for problem in problems]
        _write_pages(out, seed, [each for each in solved if each.problem.replay])
        if not all(each.result.accepted for each in solved):
            raise typer.Exit(Status.NOT_ACCEPTED)


def _demonstrate(problem: Problem[Any], seed: int) -> _Solved:
    case = problem.generate(seed)
    _, compiling = _timed(problem.prepare)
    output, solving = _timed(lambda: problem.solve(case))
    result = problem.judge(case, output)
    terminal.warn(result.warnings)
    times = f"{compiling:.2f} s", f"{solving:.2f} s", f"{problem.limits.seconds:g} s"
    score = f"{result.score:,}"
    terminal.say(_ROW.format(problem.name, result.verdict, score, *times, result.message))
    return _Solved(problem, case, output, result)


def _write_pages(folder: Path, seed: int, solved: list[_Solved]) -> None:
    from gridwright.viewer.index import Entry, index_page
    from gridwright.viewer.saving import save_view

    terminal.say("")
    entries = []
    for problem, case, output, result in solved:
        page = folder / f"{problem.name}.html"
        play = play_of(problem, case, OUR_SOLVER, output, result)
        save_view(page, problem.title, f"seed {seed}", [play])
        terminal.say(f"Wrote {page}")
        entries.append(Entry(page.name, problem.title, play))
    index = folder / "index.html"
    write_text(index, index_page(f"Our solvers on seed {seed}", entries))
    terminal.say(f"Open {index.absolute().as_uri()}")


def _timed(work: Callable[[], Value]) -> tuple[Value, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started
