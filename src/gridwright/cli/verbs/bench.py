"""`gridwright P bench`: a program on many cases, stored as a run."""

from typing import Annotated, Any

import typer

from gridwright.cli.shared.benching import (
    CasesOption,
    ClusterOption,
    CommandArgument,
    JobsOption,
    NameOption,
    NoteOption,
    SeedsOption,
    complete_and_say,
    suite_option,
    warn,
)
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
from gridwright.workflows.defaults import DEFAULT_STORE


def add_bench(group: typer.Typer, problem: Problem[Any]) -> None:
    @group.command(
        epilog=examples(
            f"{problem.name} bench --seeds 0-99 --name ours",
            f"{problem.name} bench --cases in --jobs 4 --name mine -- ./a.out",
            *(f"{problem.name} bench --suite {name} -- ./a.out" for name in problem.suites),
            f"{problem.name} bench --param K=3 --note 'wider boxes' -- main.cpp",
            f"{problem.name} bench --cluster tcp://127.0.0.1:8786 -- python3 mine.py",
        )
    )
    @with_options_of(problem.generate)
    def bench(
        command: CommandArgument = None,
        seeds: SeedsOption = None,
        cases: CasesOption = None,
        suite: Annotated[str | None, suite_option(problem)] = None,
        name: NameOption = None,
        params: Annotated[
            list[str] | None,
            typer.Option("--param", metavar="NAME=VALUE", help="An environment variable to set."),
        ] = None,
        note: NoteOption = None,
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
        from gridwright.arena.parameters import split_params
        from gridwright.workflows.benching import chosen_cases, chosen_entrant, planned_bench

        given = split_params(params or [])
        entrant = chosen_entrant(problem, command or None, given, time_limit, memory_limit)
        seed_range = None if seeds is None else parse_seeds(seeds)
        chosen = chosen_cases(problem, seed_range, cases, suite, options, warn)
        # Not `gridwright.bench` itself, whose list of trials would make memory grow with the run.
        planned = planned_bench(entrant, chosen, name, note, jobs, cluster, store_folder, warn)
        with planned as (store, run, crew):
            complete_and_say(store, run, problem, crew, as_json, is_new=True)
