"""`gridwright P view`: a replay of our solver, or of saved outputs, or of a program."""

from typing import Annotated

import typer

from gridwright.cli.shared.options import TakingProgram, read_case
from gridwright.cli.shared.views import Scale, Step, Stride, ViewFile, finish_view
from gridwright.cli.verbs.subject import Subject
from gridwright.errors import InputError
from gridwright.files import STDIN, check_outputs, source_name


def add_view(group: typer.Typer, subject: Subject) -> None:
    saved = subject.output_file

    @group.command(
        cls=TakingProgram,
        epilog=subject.examples(
            "view case.txt --out mine.html -- main.cpp",
            f"view case.txt {saved} other-{saved} --out both.html",
            *([f"view case.txt {saved} --out replay.gif --stride 5"] if subject.known else []),
        ),
    )
    def view(
        context: typer.Context,
        case: Annotated[str, subject.case_argument()],
        out: ViewFile,
        output: Annotated[str | None, subject.output_argument("A")] = None,
        rival: Annotated[str | None, subject.output_argument("A second")] = None,
        step: Step = None,
        stride: Stride = None,
        scale: Scale = None,
    ) -> None:
        """Draw a replay as a page, a GIF or a PNG, or your contest's own picture as a page.

        COMMAND is run under the contest's limits. Without it or an OUTPUT, our solver or the
        contest's [program] plays.
        A faulty output is drawn as far as it is sound, and the command then exits with 1.
        """
        from gridwright.viewer.saving import check_view, save_view
        from gridwright.workflows.plays import our_play, program_play, saved_play

        check_view(out, step, stride, scale)
        outputs = [path for path in (output, rival) if path is not None]
        problem, command = subject.problem(), context.obj or []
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
