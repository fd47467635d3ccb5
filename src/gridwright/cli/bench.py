"""`P bench` and `runs resume`: two ways into the same work."""

import inspect
import shlex
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright import __version__
from gridwright.cli import terminal
from gridwright.cli.options import (
    JsonOption,
    MemoryLimit,
    RunArgument,
    TimeLimit,
    examples,
    limits_for,
    parse_seeds,
    with_options_of,
)
from gridwright.cli.report import DEFAULT_STORE, StoreOption, problem_of, report_run
from gridwright.cli.terminal import Status
from gridwright.errors import GridwrightError, InputError
from gridwright.problem import Problem

if TYPE_CHECKING:
    from gridwright.arena.crew import Crew
    from gridwright.arena.records import Run
    from gridwright.arena.store import Store

DEFAULT_SEEDS = "0-9"

CommandArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[-- COMMAND...]", help="The program to run; our solver if absent."),
]
SeedsOption = Annotated[
    str | None,
    typer.Option(
        "--seeds",
        "--seed",
        metavar="A-B",
        help=f"One seed, or a range with both ends included; {DEFAULT_SEEDS} if absent.",
    ),
]
CasesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder of .in or .txt files, with those inside it."),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="A name to find the run by.")
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="Cases at once; by default one a core, or all a cluster can take."
    ),
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send the cases to this Dask scheduler.")
]


def add_bench(group: typer.Typer, problem: Problem[Any]) -> None:
    @group.command(
        epilog=examples(
            f"{problem.name} bench --seeds 0-99 --name ours",
            f"{problem.name} bench --cases in --jobs 4 --name mine -- ./a.out",
            f"{problem.name} bench --cluster tcp://127.0.0.1:8786 -- python3 mine.py",
        )
    )
    @with_options_of(problem.generate)
    def bench(
        command: CommandArgument = None,
        seeds: SeedsOption = None,
        cases: CasesOption = None,
        name: NameOption = None,
        jobs: JobsOption = None,
        cluster: ClusterOption = None,
        time_limit: TimeLimit = None,
        memory_limit: MemoryLimit = None,
        as_json: JsonOption = False,
        store_folder: StoreOption = DEFAULT_STORE,
        **options: Any,
    ) -> None:
        """Run a program on many cases, and store the run.

        Each case is stored as it ends, so `gridwright runs resume` completes an interrupted run.
        Exits with 1 unless every case is AC.
        """
        from gridwright.arena.bench import plan_run
        from gridwright.arena.entrant import Entrant
        from gridwright.arena.store import Store

        limits = limits_for(problem, time_limit, memory_limit)
        entrant = Entrant(problem, tuple(command) if command else None, Path.cwd(), limits)
        chosen = _chosen_cases(problem, seeds, cases, options)
        with _crew(cluster, jobs) as crew, Store(store_folder) as store:
            run = plan_run(store, entrant, chosen, crew, name)
            _complete(store, run, problem, crew, as_json)


def add_resume(group: typer.Typer, known_problems: Collection[Problem[Any]]) -> None:
    @group.command(epilog=examples("runs resume 3", "runs resume mine --jobs 4"))
    def resume(
        reference: RunArgument,
        jobs: JobsOption = None,
        cluster: ClusterOption = None,
        as_json: JsonOption = False,
        store_folder: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Complete an interrupted run.

        The cases, the command, its folder and the limits are those that the run began with.
        """
        from gridwright.arena.store import Store

        with Store(store_folder, create=False) as store:
            run = store.find(reference)
            problem = problem_of(run, known_problems)
            if run.release != __version__:
                _warn(f"{run.title} began under Gridwright {run.release}; this is {__version__}")
            with _crew(cluster, jobs) as crew:
                _complete(store, run, problem, crew, as_json)


def _chosen_cases(
    problem: Problem[Any], seeds: str | None, folder: Path | None, options: dict[str, Any]
) -> Iterable[tuple[str, str]]:
    from gridwright.arena.sources import folder_cases, seeded_cases

    if folder is None:
        seed_range = parse_seeds(DEFAULT_SEEDS if seeds is None else seeds)
        return seeded_cases(problem, seed_range, **options)
    if seeds is not None:
        raise InputError("expected --seeds or --cases, found both")
    declared = inspect.signature(problem.generate).parameters
    for name, value in options.items():
        if value != declared[name].default:
            raise InputError(f"expected --{name.replace('_', '-')} with --seeds, not with --cases")
    return folder_cases(problem, folder, _warn)


def _crew(cluster: str | None, jobs: int | None) -> AbstractContextManager["Crew"]:
    from gridwright.arena.cluster import cluster_crew
    from gridwright.arena.crew import local_crew

    return local_crew(jobs) if cluster is None else cluster_crew(cluster, jobs, _warn)


def _complete(
    store: "Store", run: "Run", problem: Problem[Any], crew: "Crew", as_json: bool
) -> None:
    from gridwright.arena.bench import complete_run
    from gridwright.cli.progress import progress_bar

    try:
        with progress_bar(run.planned) as watch:
            complete_run(store, run, problem, crew, watch)
    except (KeyboardInterrupt, SystemExit, GridwrightError):
        terminal.note(f"Stopped. Finished cases are kept; to go on: {_resume_command(store, run)}")
        raise
    if not report_run(store, run, problem, as_json):
        raise typer.Exit(Status.NOT_ACCEPTED)


def _resume_command(store: "Store", run: "Run") -> str:
    place = [] if store.folder == DEFAULT_STORE else ["--store", str(store.folder)]
    return shlex.join(["gridwright", "runs", "resume", str(run.id), *place])


def _warn(doubt: str) -> None:
    terminal.warn([doubt])
