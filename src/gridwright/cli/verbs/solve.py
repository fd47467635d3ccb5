"""`gridwright P solve`: our solver, as a contest would run it."""

import os
from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import read_case, with_options_of
from gridwright.cli.shared.progress import showing_log
from gridwright.cli.verbs.subject import Subject
from gridwright.files import STDIN
from gridwright.problem import Problem


def add_solve(group: typer.Typer, problem: Problem[Any]) -> None:
    if (solver := problem.solve) is None:
        return
    subject = Subject(problem)
    details = (
        "Without CASE, speak the contest's protocol on stdin and stdout. "
        "With CASE, play that case and print the exchange."
        if problem.interaction
        else "Without CASE, read the case from stdin."
    )

    @group.command(
        help=f"Run our solver, as a contest submission.\n\n{details}",
        epilog=subject.examples(
            f"solve case.txt > {subject.output_file}",
            f"gen | gridwright {problem.name} solve -",
        ),
    )
    @with_options_of(solver)
    def solve(
        case: Annotated[str | None, subject.case_argument()] = None,
        **options: Any,
    ) -> None:
        # NumPy's idle threads spin, and a judge would charge their time to the solver.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if case is None and problem.interaction:
            with terminal.writing_stdout():
                problem.interaction.converse(**options)
        else:
            given = read_case(problem, STDIN if case is None else case)
            with showing_log():
                output = solver(given, **options)
            terminal.emit(output)
