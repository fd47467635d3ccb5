"""`gridwright P view`: a replay of our solver, or of saved outputs, or of a program."""

import os
import shutil
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from gridwright.cli.shared.inputs import case_help, file_help, output_name, read_case
from gridwright.cli.shared.options import examples
from gridwright.cli.shared.views import Scale, Step, Stride, ViewFile, finish_view
from gridwright.errors import InputError
from gridwright.files import STDIN, check_outputs, is_program, source_name
from gridwright.problem import Problem

_COMMAND = "gridwright.command"


class _TakingProgram(TyperCommand):
    """Sets aside a command after `--`. Any other file there is still a saved output."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" in args[:-1]:
            dashes = args.index("--")
            first = args[dashes + 1]
            if is_program(first) or (not os.path.lexists(first) and shutil.which(first)):
                args, ctx.meta[_COMMAND] = args[:dashes], args[dashes + 1 :]
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", "CASE", "[OUTPUT [OUTPUT]]", "[-- COMMAND...]"]


def add_view(group: typer.Typer, problem: Problem[Any]) -> None:
    if not problem.replay:
        return
    name, saved = problem.name, output_name(problem)
    subject = "exchange" if problem.interaction else "output"
    output_help = file_help(f"A saved {subject}", problem.most_output_bytes)
    rival_help = f"A second {subject}, to play beside the first."

    @group.command(
        cls=_TakingProgram,
        epilog=examples(
            f"{name} view case.txt --out replay.html",
            f"{name} view case.txt --out mine.html -- ./a.out",
            f"{name} view case.txt {saved} other-{saved} --out both.html",
            f"{name} view case.txt {saved} --out replay.gif --stride 5",
            f"{name} view case.txt - --out start.png --step 0 --scale 8 < {saved}",
        ),
    )
    def view(
        context: typer.Context,
        case: Annotated[str, typer.Argument(metavar="CASE", help=case_help(problem))],
        out: ViewFile,
        output: Annotated[str | None, typer.Argument(metavar="OUTPUT", help=output_help)] = None,
        rival: Annotated[str | None, typer.Argument(metavar="OUTPUT", help=rival_help)] = None,
        step: Step = None,
        stride: Stride = None,
        scale: Scale = None,
    ) -> None:
        """Draw a replay as a page, a GIF or a PNG.

        COMMAND is run under the contest's limits. Without it or an OUTPUT, our solver plays.
        A faulty output is drawn as far as it is sound, and the command then exits with 1.
        """
        from gridwright.viewer.saving import check_view, save_view
        from gridwright.workflows.plays import our_play, program_play, saved_play

        check_view(out, step, stride, scale)
        outputs = [path for path in (output, rival) if path is not None]
        command = context.meta.get(_COMMAND, [])
        if command and rival is not None:
            raise InputError("expected one OUTPUT at most beside -- COMMAND")
        if [case, *outputs].count(STDIN) > 1:
            raise InputError("expected '-' for one file at most")
        check_outputs([out], [case, *outputs], command)
        parsed = read_case(problem, case)
        plays = [saved_play(problem, parsed, path) for path in outputs]
        if command:
            plays.append(program_play(problem, parsed, command))
        plays = plays or [our_play(problem, parsed)]
        save_view(
            out, problem.title, source_name(case), plays, step=step, stride=stride, scale=scale
        )
        finish_view(out, plays)
