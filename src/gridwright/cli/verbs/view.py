"""`gridwright P view`: a replay of our solver, or of saved outputs."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli.shared.inputs import case_help, file_help, output_name, read_case
from gridwright.cli.shared.options import check_distinct, examples
from gridwright.cli.shared.views import Scale, Step, Stride, ViewFile, finish_view
from gridwright.errors import InputError
from gridwright.files import STDIN, source_name
from gridwright.problem import Problem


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
        from gridwright.workflows.plays import our_play, saved_play

        check_view(out, step, stride, scale)
        outputs = [path for path in (output, rival) if path is not None]
        _check_inputs([case, *outputs], out)
        parsed = read_case(problem, case)
        plays = [saved_play(problem, parsed, path) for path in outputs]
        plays = plays or [our_play(problem, parsed)]
        save_view(
            out, problem.title, source_name(case), plays, step=step, stride=stride, scale=scale
        )
        finish_view(out, plays)


def _check_inputs(paths: list[str], out: Path) -> None:
    if paths.count(STDIN) > 1:
        raise InputError("expected '-' for one file at most")
    for path in paths:  # one by one, for an output may play beside itself
        check_distinct([Path(path), out])
