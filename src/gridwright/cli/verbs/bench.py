"""`gridwright P bench`: a program on many cases, stored as a run."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
from gridwright.cli.shared.runs import StoreOption, open_store, say_ranking, say_run
from gridwright.cli.shared.terminal import Status
from gridwright.cli.verbs.subject import Subject
from gridwright.errors import GridwrightError, InputError
from gridwright.problem import Problem
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.store import Run


def add_bench(group: typer.Typer, subject: Subject) -> None:
    @group.command(
        epilog=subject.examples(
            "bench --seeds 0-99 -- main.cpp",
            "bench --cases in --jobs 4 --name mine -- ./a.out",
            "bench --param K=3 --note 'wider boxes' -- main.cpp",
            "bench --programs class/",
        )
    )
    @with_options_of(subject.generate)
    def bench(
        command: CommandArgument = None,
        programs: Annotated[
            Path | None,
            typer.Option(metavar="DIR", help="Bench each source file in DIR, and rank them."),
        ] = None,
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

        if programs and (command or name):
            raise InputError("expected neither a command nor `name` with `programs`")
        problem = subject.problem()
        with showing_bench() as watch:
            options |= {
                "seeds": None if seeds is None else parse_seeds(seeds),
                "cases": cases,
                "suite": suite,
                "params": split_params(params or []),
                "flags": flags,
                "note": note,
                "jobs": jobs,
                "cluster": cluster,
                "time_limit": time_limit,
                "memory_limit": memory_limit,
                "store": store,
                "watch": watch,
                "warn": functools.cache(terminal.warn_of),  # once, and not for each program
                "with_trials": False,
            }
            if programs:
                benched = benching.bench_programs(problem, programs, **options)
                is_accepted = _say_programs(store, problem, benched, as_json)
            else:
                run = benching.bench(problem, command or None, name=name, **options)
                with open_store(store) as stored:
                    is_accepted = say_run(stored, run, problem, as_json)
        if not is_accepted:
            raise typer.Exit(Status.NOT_ACCEPTED)


def _say_programs(
    store: Path,
    problem: Problem[Any],
    benched: Iterable[tuple[str, "Run | GridwrightError"]],
    as_json: bool,
) -> bool:
    """Note each program as it ends, and then rank them. True if each passed every case."""
    from gridwright.arena.comparison import rank

    runs, unbuilt = [], []
    for name, ended in benched:
        if isinstance(ended, GridwrightError):
            terminal.relay_notes(ended)
            terminal.note(str(ended))
            unbuilt.append({"name": name, "note": str(ended)})
        else:
            terminal.note(f"Stored {ended.title}.")
            runs.append(ended)
    if not runs:
        raise InputError("expected one of the `programs` to compile, found none")
    with open_store(store) as stored:
        ranking = rank(stored, problem, runs)
    say_ranking(ranking, as_json, unranked=unbuilt)
    return not unbuilt and not any(place.failed for place in ranking.places)
