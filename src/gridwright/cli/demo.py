"""`gridwright demo`: one case of each problem, solved, judged and drawn."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples
from gridwright.cli.shared.terminal import Status
from gridwright.problem import Problem

if TYPE_CHECKING:
    from gridwright.workflows.demo import Solved

# Fixed widths let each row appear as soon as its problem is solved.
_ROW = "{:<9}{:<8}{:>10}{:>10}{:>9}{:>9}  {}"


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
        from gridwright.workflows.demo import check_pages, demonstrate, write_pages

        check_pages(out, problems)
        terminal.say(
            _ROW.format("Problem", "Verdict", "Score", "Compile", "Solve", "Limit", "Note")
        )
        solved = []
        for problem in problems:
            solved.append(demonstrate(problem, seed))
            _say_row(solved[-1])
        terminal.say("")
        backups: list[str] = []
        index = write_pages(
            out, seed, solved, lambda page: terminal.say(f"Wrote {page}"), backups.append
        )
        terminal.warn(backups)
        terminal.say(f"Open {index.absolute().as_uri()}")
        if not all(each.result.accepted for each in solved):
            raise typer.Exit(Status.NOT_ACCEPTED)


def _say_row(solved: "Solved") -> None:
    problem, _, _, result, compiling, solving = solved
    terminal.warn(result.warnings)
    times = f"{compiling:.2f} s", f"{solving:.2f} s", f"{problem.limits.seconds:g} s"
    score = f"{result.score:,}"
    terminal.say(_ROW.format(problem.name, result.verdict, score, *times, result.message))
