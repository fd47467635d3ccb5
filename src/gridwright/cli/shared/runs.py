"""Opening the store, and printing a run's summary or a ranking, for `bench` and `runs` alike."""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.arena.values import shown_share
from gridwright.cli.shared import terminal
from gridwright.cli.shared.table import Row, emit_csv, say_differences, say_table
from gridwright.problem import Problem
from gridwright.workflows.defaults import runs_command

if TYPE_CHECKING:
    from gridwright.arena.comparison import Ranking
    from gridwright.arena.store import Run, Store

StoreOption = Annotated[
    Path, typer.Option("--store", metavar="DIR", help="The folder that keeps the runs.")
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(metavar="CONDITION", help="Only the cases with such a feature, as in 'N>=50'."),
]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Also give the farm's losses.")]

MOST_LISTED = 10  # failures, or the ids of runs


def open_store(folder: Path) -> "Store":
    from gridwright.arena.store import Store

    return Store(folder, create=False)


def say_run(store: "Store", run: "Run", problem: Problem[Any], as_json: bool) -> bool:
    """Print a run's summary, or all of it as JSON. True if every planned case was accepted."""
    from gridwright.arena.tables import case_rows, run_warnings

    with store.snapshot():
        terminal.warn(run_warnings(store, run))
        if as_json:
            emit_json(store, run, problem, case_rows(store, run, problem))
        else:
            say_summary(store, run, problem)
        return store.tally(run).accepted == run.planned


def emit_json(
    store: "Store", run: "Run", problem: Problem[Any], cases: Iterable[Row], **more: Any
) -> None:
    """One object, written a case at a time so that memory does not grow with the run."""
    from gridwright.arena.tables import run_row, summarize_run

    summary = summarize_run(store, run, problem).figures
    head = run_row(store, run, problem) | {"summary": summary} | more
    terminal.emit(json.dumps(head).removesuffix("}") + ', "cases": [')
    terminal.emit_all((", " if index else "") + json.dumps(c) for index, c in enumerate(cases))
    terminal.emit("]}\n")


def say_summary(store: "Store", run: "Run", problem: Problem[Any]) -> None:
    from gridwright.arena.tables import run_row, summarize_run

    row = run_row(store, run, problem)
    repeats = f"; {row['repeats']:,} more listed were repeats of these" if row["repeats"] else ""
    accepted = f"{row['accepted']:,} of {run.planned:,} accepted"
    terminal.say(f"{run.problem} {run.title}: {accepted}{repeats}")
    failures = (trial for trial in store.trials(run) if not trial.result.accepted)
    for trial in islice(failures, min(MOST_LISTED, row["failed"])):
        terminal.say(f"  {trial.label}  {trial.result.verdict}: {trial.result.message}")
    if (unshown := row["failed"] - MOST_LISTED) > 0:
        show = runs_command(store.folder, "show", run.id)
        terminal.say(f"  and {unshown:,} more; `{show} --failed` lists them all")
    for line in summarize_run(store, run, problem).lines:
        terminal.say(line)
    if contested := row["relative_cases"]:
        scope = f", on the {contested:,} of {row['finished']:,} cases that another run has too"
        is_all = contested == row["finished"]
        terminal.say(f"Relative score: {shown_share(row['relative'])}{'' if is_all else scope}")
    if row["finished"] < run.planned:
        terminal.say(
            f"Unfinished: these figures cover {row['finished']:,} of {run.planned:,} cases;"
            f" `{runs_command(store.folder, 'resume', run.id)}` runs the rest"
        )


def say_ranking(
    ranking: "Ranking", as_json: bool, as_csv: bool = False, unranked: Sequence[Row] = ()
) -> None:
    """`unranked` are more rows, for programs that have no run."""
    terminal.warn(ranking.doubts())
    if others := ranking.other_versions:
        terminal.warn_of(
            f"runs left out, as another version of the tools scored them: {_ids(others)}"
        )
    whole = ranking.to_json()
    rows = whole["runs"] = [*whole["runs"], *unranked]
    if as_json:
        terminal.say(json.dumps(whole))
        return
    rows = [{key: value for key, value in row.items() if key != "groups"} for row in rows]
    by_group = [{group.title: score for group, score in place.groups} for place in ranking.places]
    if as_csv:
        wide = [row | scores for row, scores in zip(rows, by_group)]
        emit_csv(list(wide[0]), [*wide, *unranked])
        return
    leader = ranking.places[0]
    scope = f" with {' and '.join(ranking.where)}" if ranking.where else ""
    terminal.say(
        f"{leader.run.problem}; cases{scope} that these runs share: {ranking.shared_cases:,}"
    )
    say_differences(rows, ranking.measure)
    if others := ranking.runs_left_out:
        terminal.say(f"Runs left out, with too few of these cases: {_ids(others)}")
    for feature in dict.fromkeys(group.feature for group, _ in leader.groups):
        groups = [group for group, _ in leader.groups if group.feature == feature]
        counts = {"name": "(cases)"} | {group.title: f"{len(group.cases):,}" for group in groups}
        titles = list(counts)[1:]
        terminal.say("")
        terminal.say(f"Relative score by {feature}")
        table = [counts, *(row | scores for row, scores in zip(rows, by_group))]
        styles = dict.fromkeys(["relative", *titles], shown_share)
        say_table(["rank", "id", "name", "relative", *titles], table.copy, styles)


def _ids(runs: Sequence["Run"]) -> str:
    ids = ", ".join(str(run.id) for run in runs[:MOST_LISTED])
    return f"{len(runs):,} ({ids}{', ...' if len(runs) > MOST_LISTED else ''})"
