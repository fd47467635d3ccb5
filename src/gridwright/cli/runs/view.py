"""`gridwright runs view`: a stored case as a replay."""

from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import RunArgument, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.cli.shared.views import Scale, Step, Stride, ViewFile, finish_view
from gridwright.registry import playable_problem_of
from gridwright.workflows.defaults import DEFAULT_STORE


def add_view(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs view 3 --case 0007 --out replay.html",
            "runs view before after --case hard/a.in --out both.gif",
        )
    )
    def view(
        reference: RunArgument,
        case: Annotated[
            str,
            typer.Option(
                "--case", metavar="CASE", help="A label in the first run, a position, or `worst`."
            ),
        ],
        out: ViewFile,
        rival: Annotated[
            str | None, typer.Argument(metavar="RUN", help="A second run, to play beside it.")
        ] = None,
        step: Step = None,
        stride: Stride = None,
        scale: Scale = None,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Draw a stored case as a page, a GIF or a PNG.

        Two runs are paired by the case's content. Your own contest is drawn by its tools, as a
        page, so run this in its folder. Exits with 1 unless the stored verdicts are AC.
        """
        from gridwright.arena.tables import find_case
        from gridwright.viewer.saving import check_view, save_view
        from gridwright.workflows.plays import stored_plays

        check_view(out, step, stride, scale)
        with open_store(store) as stored, stored.snapshot():
            runs = [stored.find(each) for each in (reference, rival) if each is not None]
            problem = playable_problem_of(runs[0])
            trial = find_case(stored, runs[0], problem, case)
            plays = stored_plays(stored, problem, runs, trial)
        for run in runs:
            if run.version != problem.version:
                terminal.warn_of(
                    f"the tools that draw {run.title} have changed since it was scored"
                )
        subtitle = f"case {trial.label}"
        save_view(out, problem.title, subtitle, plays, step=step, stride=stride, scale=scale)
        finish_view(out, plays)
