"""`gridwright P bench`: a program on many cases, stored as a run."""

from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import (
    CasesOption,
    ClusterOption,
    CommandArgument,
    FlagsOption,
    JobsOption,
    JsonOption,
    MemoryLimit,
    NameOption,
    NoteOption,
    SeedsOption,
    TimeLimit,
    parse_seeds,
    suite_option,
    with_options_of,
)
from gridwright.cli.shared.progress import showing_bench
from gridwright.cli.shared.runs import StoreOption, open_store, say_run
from gridwright.cli.shared.terminal import Status
from gridwright.cli.verbs.subject import Subject
from gridwright.workflows.defaults import DEFAULT_STORE


def add_bench(group: typer.Typer, subject: Subject) -> None:
    @group.command(
        epilog=subject.examples(
            "bench --seeds 0-99 -- main.cpp",
            "bench --cases in --jobs 4 --name mine -- ./a.out",
            "bench --param K=3 --note 'wider boxes' -- main.cpp",
        )
    )
    @with_options_of(subject.known and subject.known.generate)
    def bench(
        command: CommandArgument = None,
        seeds: SeedsOption = None,
        cases: CasesOption = None,
        suite: Annotated[str | None, suite_option(subject.known)] = None,
        name: NameOption = None,
        params: Annotated[
            list[str] | None,
            typer.Option("--param", metavar="NAME=VALUE", help="An environment variable to set."),
        ] = None,
        note: NoteOption = None,
        jobs: JobsOption = None,
        cluster: ClusterOption = None,
        flags: FlagsOption = "",
        time_limit: TimeLimit = None,
        memory_limit: MemoryLimit = None,
        as_json: JsonOption = False,
        store: StoreOption = DEFAULT_STORE,
        **options: Any,
    ) -> None:
        """Run a program on many cases, and store the run.

        Each case is stored as it ends, so `gridwright runs resume` completes an interrupted run.
        Exits with 1 unless every case is AC.
        """
        from gridwright.arena.parameters import split_params
        from gridwright.workflows import benching

        problem = subject.problem()
        with showing_bench() as watch:
            run = benching.bench(
                problem,
                command or None,
                seeds=None if seeds is None else parse_seeds(seeds),
                cases=cases,
                suite=suite,
                name=name,
                params=split_params(params or []),
                note=note,
                jobs=jobs,
                cluster=cluster,
                flags=flags,
                time_limit=time_limit,
                memory_limit=memory_limit,
                store=store,
                watch=watch,
                warn=terminal.warn_of,
                with_trials=False,
                **options,
            )
        with open_store(store) as stored:
            if not say_run(stored, run, problem, as_json):
                raise typer.Exit(Status.NOT_ACCEPTED)
