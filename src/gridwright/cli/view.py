"""`gridwright P view`: a replay of our solver, or of saved outputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli import terminal
from gridwright.cli.inputs import case_help, file_help, output_name, read_case
from gridwright.cli.options import check_distinct, examples
from gridwright.cli.terminal import Status
from gridwright.errors import GridwrightError, InputError
from gridwright.files import STDIN, source_name
from gridwright.problem import Case, Problem, Result

if TYPE_CHECKING:
    from gridwright.viewer.page import Play

OUR_SOLVER = "Our solver"

ViewFile = Annotated[
    Path, typer.Option("--out", metavar="FILE", help="The .html, .gif or .png file to write.")
]
Step = Annotated[
    int | None,
    typer.Option(metavar="N", help="The step that a PNG shows or a GIF ends on; else the last."),
]
Stride = Annotated[
    int | None,
    typer.Option(metavar="N", help="Steps from frame to frame of a GIF; else about 100 frames."),
]
Scale = Annotated[
    int | None,
    typer.Option(metavar="PIXELS", help="A cell's side in a GIF or PNG; else about 600 a board."),
]


def add_view(group: typer.Typer, problem: Problem[Any]) -> None:
    if not problem.replay:
        return
    name, saved = problem.name, output_name(problem)
    subject = "exchange" if problem.interaction else "output"
    output_help = file_help(f"A saved {subject}", problem.most_output_bytes)
    rival_help = f"A second {subject}, to play beside the first."

    @group.command(
        epilog=examples(
            f"{name} view case.txt --out replay.html",
            f"{name} view case.txt {saved} other-{saved} --out both.html",
            f"{name} view case.txt {saved} --out replay.gif --stride 5",
            f"{name} view case.txt - --out start.png --step 0 --scale 8 < {saved}",
        )
    )
    def view(
        case: Annotated[str, typer.Argument(metavar="CASE", help=case_help(problem))],
        out: ViewFile,
        output: Annotated[str | None, typer.Argument(metavar="OUTPUT", help=output_help)] = None,
        rival: Annotated[str | None, typer.Argument(metavar="OUTPUT", help=rival_help)] = None,
        step: Step = None,
        stride: Stride = None,
        scale: Scale = None,
    ) -> None:
        """Draw a replay as a page, a GIF or a PNG.

        Without OUTPUT, our solver plays. A faulty output is drawn as far as it is sound,
        and the command then exits with 1.
        """
        from gridwright.viewer.saving import check_view, save_view

        check_view(out, step, stride, scale)
        outputs = [path for path in (output, rival) if path is not None]
        _check_inputs([case, *outputs], out)
        parsed = read_case(problem, case)
        plays = [
            play_of(problem, parsed, source_name(path), *problem.read_and_judge(parsed, path))
            for path in outputs
        ] or [_our_play(problem, parsed)]
        save_view(
            out, problem.title, source_name(case), plays, step=step, stride=stride, scale=scale
        )
        report_view(out, plays)


def play_of(problem: Problem[Case], case: Case, name: str, output: str, result: Result) -> "Play":
    from gridwright.viewer.page import Play

    if not problem.replay:
        raise GridwrightError(f"{problem.name} has no replays")
    return Play(name, result, problem.replay(case, output, result))


def report_view(out: Path, plays: Sequence["Play"]) -> None:
    """Tell each verdict on stderr, and exit with 1 unless all are AC."""
    judged = [(name, result) for name, result, _ in plays if result]
    for name, result in judged:
        terminal.warn(f"{name}: {warning}" for warning in result.warnings)
        terminal.note(f"{name}: {result.verdict}: {result.message}")
    terminal.note(f"Wrote {out}")
    if not all(result.accepted for _, result in judged):
        raise typer.Exit(Status.NOT_ACCEPTED)


def _check_inputs(paths: list[str], out: Path) -> None:
    if paths.count(STDIN) > 1:
        raise InputError("expected '-' for one file at most")
    for path in paths:  # one by one, for an output may play beside itself
        check_distinct([Path(path), out])


def _our_play(problem: Problem[Case], case: Case) -> "Play":
    problem.prepare()
    output = problem.solve(case)
    return play_of(problem, case, OUR_SOLVER, output, problem.judge(case, output))
