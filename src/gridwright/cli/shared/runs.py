"""Finding a stored run and printing its summary, for `bench` and `runs` alike."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.problem import Problem
from gridwright.workflows.defaults import runs_command

if TYPE_CHECKING:
    from gridwright.arena.store import Run, Store

StoreOption = Annotated[
    Path, typer.Option("--store", metavar="DIR", help="The folder that keeps the runs.")
]

MOST_FAILURES_SHOWN = 10


def open_store(folder: Path) -> "Store":
    from gridwright.arena.store import Store

    return Store(folder, create=False)


def say_run(store: "Store", run: "Run", problem: Problem[Any], as_json: bool) -> bool:
    """Print a run's summary, or all of it as JSON. True if every planned case was accepted."""
    from gridwright.arena.tables import case_rows

    with store.snapshot():
        if as_json:
            emit_json(store, run, problem, case_rows(store, run, problem))
        else:
            _say_summary(store, run, problem)
        return store.tally(run).accepted == run.planned


def emit_json(
    store: "Store", run: "Run", problem: Problem[Any], cases: Iterable[dict[str, Any]], **more: Any
) -> None:
    """One object, written a case at a time so that memory does not grow with the run."""
    from gridwright.arena.tables import run_row, summarize_run

    summary = summarize_run(store, run, problem).figures
    head = run_row(store, run, problem) | {"summary": summary} | more
    terminal.emit(json.dumps(head).removesuffix("}") + ', "cases": [')
    for index, case in enumerate(cases):
        terminal.emit((", " if index else "") + json.dumps(case))
    terminal.emit("]}\n")


def _say_summary(store: "Store", run: "Run", problem: Problem[Any]) -> None:
    from gridwright.arena.tables import summarize_run

    tally = store.tally(run)
    terminal.say(f"{run.problem} {run.title}: {tally.accepted:,} of {run.planned:,} accepted")
    failures = (trial for trial in store.trials(run) if not trial.result.accepted)
    for trial in islice(failures, MOST_FAILURES_SHOWN):
        terminal.say(f"  {trial.label}  {trial.result.verdict}: {trial.result.message}")
    if (unshown := tally.finished - tally.accepted - MOST_FAILURES_SHOWN) > 0:
        show = runs_command(store.folder, "show", run.id)
        terminal.say(f"  and {unshown:,} more; `{show}` lists every case")
    for line in summarize_run(store, run, problem).lines:
        terminal.say(line)
    if tally.finished < run.planned:
        terminal.say(
            f"Unfinished: these figures cover {tally.finished:,} of {run.planned:,} cases;"
            f" `{runs_command(store.folder, 'resume', run.id)}` runs the rest"
        )
