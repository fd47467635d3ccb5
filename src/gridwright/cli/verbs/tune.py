"""`gridwright P tune`: a search for a program's best parameters."""

import json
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
from gridwright.cli.shared.progress import status_line
from gridwright.cli.shared.runs import StoreOption
from gridwright.cli.shared.terminal import Status
from gridwright.cli.verbs.subject import Subject
from gridwright.workflows.defaults import DEFAULT_STORE, DEFAULT_TRIALS

RangesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--param",
        metavar="NAME=RANGE",
        help="An environment variable to search: 0..40, 16..128:16, 0.1..50:log, a,b,c, or fixed.",
    ),
]


def add_tune(group: typer.Typer, subject: Subject) -> None:
    @group.command(
        epilog=subject.examples(
            "tune --param K=0..40 --param T=0.1..50:log -- main.cpp",
            "tune --seeds 0-49 --trials 200 --param M=a,b,c --start M=a -- ./a.out",
        )
    )
    @with_options_of(subject.generate)
    def tune(
        command: CommandArgument = None,
        params: RangesOption = None,
        start: Annotated[
            list[str] | None,
            typer.Option(metavar="NAME=VALUE", help="The value to beat; by default it is unset."),
        ] = None,
        trials: Annotated[
            int, typer.Option(min=1, metavar="N", help="Choices of values to try, in all.")
        ] = DEFAULT_TRIALS,
        afresh: Annotated[bool, typer.Option("--afresh", help="Reuse no stored trial.")] = False,
        reuse: Annotated[
            bool, typer.Option("--reuse", help="Reuse them without playing any again as a check.")
        ] = False,
        seeds: SeedsOption = None,
        cases: CasesOption = None,
        suite: Annotated[str | None, suite_option(subject.known)] = None,
        name: NameOption = None,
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
        """Search a program's parameters, and confirm the gain on fresh cases.

        The same command goes on where it stopped. Exits with 1 if even the best fails a case.
        """
        from gridwright.arena.parameters import split_params
        from gridwright.workflows import tuning

        try:
            with status_line() as show:
                found = tuning.tune(
                    subject.problem(),
                    command or None,
                    params=split_params(params or []),
                    start=split_params(start or []),
                    trials=trials,
                    afresh=afresh,
                    reuse=reuse,
                    seeds=None if seeds is None else parse_seeds(seeds),
                    cases=cases,
                    suite=suite,
                    name=name,
                    note=note,
                    jobs=jobs,
                    cluster=cluster,
                    flags=flags,
                    time_limit=time_limit,
                    memory_limit=memory_limit,
                    store=store,
                    say=terminal.note,
                    watch=lambda run, done: show(f"{run.title}: {done:,} of {run.planned:,} cases"),
                    warn=terminal.warn_of,
                    **options,
                )
        except KeyboardInterrupt:
            terminal.note("Stopped. Finished cases are kept; the same command goes on.")
            raise
        for line in [json.dumps(found.to_json())] if as_json else found.lines():
            terminal.say(line)
        if found.failed:
            raise typer.Exit(Status.NOT_ACCEPTED)
