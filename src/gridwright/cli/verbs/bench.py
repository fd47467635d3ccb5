"""`gridwright P bench`: a program on many cases, stored as a run."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli.shared.benching import ClusterOption, JobsOption, complete_and_say, warn
from gridwright.cli.shared.options import (
    JsonOption,
    MemoryLimit,
    TimeLimit,
    examples,
    parse_seeds,
    with_options_of,
)
from gridwright.cli.shared.runs import StoreOption
from gridwright.problem import Problem
from gridwright.workflows.defaults import DEFAULT_SEEDS, DEFAULT_STORE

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
        metavar="A-B",
        help=f"One seed, or a range with both ends included; {_DEFAULT_RANGE} if absent.",
    ),
]
CasesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder of .in or .txt files, with those inside it."),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="A name to find the run by.")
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
        from gridwright.arena.entrant import Entrant
        from gridwright.workflows.benching import chosen_cases, planned_bench

        limits = problem.limits_for(time_limit, memory_limit)
        entrant = Entrant(problem, tuple(command) if command else None, Path.cwd(), limits)
        seed_range = None if seeds is None else parse_seeds(seeds)
        chosen = chosen_cases(problem, seed_range, cases, options, warn)
        # Not `gridwright.bench` itself, whose list of trials would make memory grow with the run.
        planned = planned_bench(entrant, chosen, name, jobs, cluster, store_folder, warn)
        with planned as (store, run, crew):
            complete_and_say(store, run, problem, crew, as_json, is_new=True)
