"""`gridwright P export`: our solver as one file to submit."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples
from gridwright.files import check_outputs, size_in_words, write_text
from gridwright.problem import Problem


def add_export(group: typer.Typer, problem: Problem[Any]) -> None:
    if (submission := problem.submission) is None:
        return

    @group.command(
        "export",
        help="Write our solver as one Python file to submit.\n\n"
        f"It is at most {size_in_words(submission.most_bytes)}, and runs without Gridwright.",
        epilog=examples(
            f"{problem.name} export --out Main.py",
            f"{problem.name} judge case.txt -- python3 Main.py",
        ),
    )
    def export_solver(
        out: Annotated[
            Path | None, typer.Option(metavar="FILE", help="The file to write; stdout if absent.")
        ] = None,
    ) -> None:
        from gridwright.export import export

        check_outputs([out], are_sources=True)
        text = export(submission)
        if out is None:
            terminal.emit(text)
        else:
            write_text(out, text)
