"""Printing stored runs and their comparisons, for `bench` and `runs` alike."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli import terminal
from gridwright.cli.table import say_table
from gridwright.errors import GridwrightError, excerpt
from gridwright.problem import Problem, Result

if TYPE_CHECKING:
    from gridwright.arena.comparison import Comparison
    from gridwright.arena.records import Run
    from gridwright.arena.store import Store

DEFAULT_STORE = Path(".gridwright")
StoreOption = Annotated[
    Path, typer.Option("--store", metavar="DIR", help="The folder that keeps the runs.")
]

MOST_FAILURES_SHOWN = 10


def problem_of(run: "Run", known: Collection[Problem[Any]]) -> Problem[Any]:
    for problem in known:
        if problem.name == run.problem:
            return problem
    raise GridwrightError(f"{run.title} is of an unknown problem, {excerpt(run.problem)}")


def report_run(store: "Store", run: "Run", problem: Problem[Any], as_json: bool) -> bool:
    """Print a run's summary, or all of it as JSON. True if every planned case was accepted."""
    from gridwright.arena import export

    with store.snapshot():
        if as_json:
            summary = export.summarize_run(store, run, problem).figures
            head = export.run_record(store, run) | {"summary": summary}
            _emit_json(head, export.case_records(store, run, problem))
        else:
            _say_summary(store, run, problem)
        return store.tally(run).accepted == run.planned


def _emit_json(head: dict[str, Any], cases: Iterable[dict[str, Any]]) -> None:
    """One object, written a case at a time so that memory does not grow with the run."""
    terminal.emit(json.dumps(head).removesuffix("}") + ', "cases": [')
    for index, case in enumerate(cases):
        terminal.emit((", " if index else "") + json.dumps(case))
    terminal.emit("]}\n")


def _say_summary(store: "Store", run: "Run", problem: Problem[Any]) -> None:
    from gridwright.arena.export import summarize_run

    tally = store.tally(run)
    terminal.say(f"{run.problem} {run.title}: {tally.accepted:,} of {run.planned:,} accepted")
    failures = (trial for trial in store.trials(run) if not trial.result.accepted)
    for trial in islice(failures, MOST_FAILURES_SHOWN):
        terminal.say(f"  {trial.label}  {trial.result.verdict}: {trial.result.message}")
    if (unshown := tally.finished - tally.accepted - MOST_FAILURES_SHOWN) > 0:
        terminal.say(f"  and {unshown:,} more; `gridwright runs show {run.id}` lists every case")
    for line in summarize_run(store, run, problem).lines:
        terminal.say(line)
    if tally.finished < run.planned:
        terminal.say(
            f"Unfinished: these figures cover {tally.finished:,} of {run.planned:,} cases;"
            f" `gridwright runs resume {run.id}` runs the rest"
        )


def say_cases(store: "Store", run: "Run", problem: Problem[Any]) -> None:
    from gridwright.arena.export import CASE_COLUMNS, case_records

    limits = f"{run.limits.seconds:g} s and {run.limits.memory_mb:g} MB"
    terminal.say(f"Started {run.started}, within {limits}: {run.program}")
    columns = [column for column in CASE_COLUMNS if column != "digest"]
    say_table(columns, lambda: case_records(store, run, problem))
    terminal.say("")


def say_comparisons(comparisons: Iterable["Comparison"]) -> None:
    for index, comparison in enumerate(comparisons):
        if index:
            terminal.say("")
        for line in _comparison_lines(comparison):
            terminal.say(line)


def _comparison_lines(comparison: "Comparison") -> Iterator[str]:
    differences = comparison.differences
    yield (
        f"{comparison.baseline.problem} {comparison.challenger.title} against"
        f" {comparison.baseline.title}; {comparison.better.name.lower()} is better"
    )
    yield (
        f"Cases in common {comparison.pairs:,}:"
        f" wins {comparison.wins:,}, ties {comparison.ties:,}, losses {comparison.losses:,}"
    )
    if (mean := differences.mean()) is not None:
        interval = differences.interval()
        reach = "95% interval {:+,.2f} to {:+,.2f}".format(*interval) if interval else "no interval"
        yield f"Mean difference {mean:+,.2f} ({reach}) on the {differences.count:,} that both pass"
    if comparison.moved_most:
        yield "Moved most:"
    for pair in comparison.moved_most:
        before, after = _score(pair.baseline.result), _score(pair.challenger.result)
        change = "" if pair.difference is None else f" ({pair.difference:+,})"
        yield f"  {pair.challenger.label}  {before} -> {after}{change}"
    yield comparison.sentence()


def _score(result: Result) -> str:
    return f"{result.score:,}" if result.accepted else result.verdict
