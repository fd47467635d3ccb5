"""What `P bench` shares with `P tune` and `runs resume`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.runs import say_run
from gridwright.cli.shared.terminal import Status
from gridwright.errors import GridwrightError
from gridwright.problem import Problem
from gridwright.workflows.commands import runs_command
from gridwright.workflows.defaults import DEFAULT_SEEDS

if TYPE_CHECKING:
    from gridwright.arena.crew import Crew
    from gridwright.arena.store import Run, Store

_DEFAULT_RANGE = f"{DEFAULT_SEEDS[0]}-{DEFAULT_SEEDS[-1]}"

CommandArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[-- COMMAND...]", help="The program to run; our solver if absent."),
]
SeedsOption = Annotated[
    str | None,
    typer.Option(
        "--seeds",
        "--seed",
        metavar="SEEDS",
        help=f"Seeds and ranges, such as 0,3,7-9; {_DEFAULT_RANGE} if absent.",
    ),
]
CasesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder of .in or .txt files, with those inside it."),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="A name to find the run by.")
]
NoteOption = Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with it.")]
JobsOption = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="Cases at once; by default one a core, or all a cluster can take."
    ),
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send the cases to this Dask scheduler.")
]


def suite_option(problem: Problem[Any]) -> Any:
    description = f"A fixed set of cases, the same in every release: {', '.join(problem.suites)}."
    return typer.Option(metavar="NAME", help=description, hidden=not problem.suites)


def complete_and_say(
    store: "Store",
    run: "Run",
    problem: Problem[Any],
    crew: "Crew",
    as_json: bool,
    is_new: bool = False,
) -> None:
    from gridwright.arena.bench import complete_run
    from gridwright.arena.store.writing import BusyRunError
    from gridwright.cli.shared.progress import progress_bar
    from gridwright.workflows.benching import complete_new_run

    complete = complete_new_run if is_new else complete_run
    try:
        with progress_bar(run.planned) as watch:
            complete(store, run, problem, crew, watch, warn=warn)
    except BusyRunError:
        raise
    except (KeyboardInterrupt, SystemExit, GridwrightError):
        if store.holds(run):
            resume = runs_command(store.folder, "resume", run.id)
            terminal.note(f"Stopped. Finished cases are kept; to go on: {resume}")
        raise
    if not say_run(store, run, problem, as_json):
        raise typer.Exit(Status.NOT_ACCEPTED)


def warn(doubt: str) -> None:
    terminal.warn([doubt])
