"""A stored run in other forms: its contest's summary, and rows for tables, JSON and CSV.

row  a dictionary that JSON can hold: {"label": "0007", "verdict": "AC", ...}
"""

import csv
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO

from gridwright.arena.comparison.standing import standing
from gridwright.arena.folders import write_folders
from gridwright.arena.store import Run, Store, StoreError, Trial
from gridwright.arena.values import shown
from gridwright.errors import InputError, excerpt, printable
from gridwright.problem import Case, Outcome, Problem, Summary

__all__ = ["case_rows", "case_table", "find_case", "run_row", "summarize_run", "write_folders"]

Row = dict[str, Any]

RUN_COLUMNS = (
    *("id", "problem", "name", "started", "planned", "finished", "accepted", "program"),
    *("failed", "score", "params", "note"),
)
CASE_COLUMNS = (
    *("position", "label", "verdict", "score", "best"),
    *("cpu_seconds", "peak_mb", "message", "digest"),
)

MOST_DATA_COLUMNS = 64

_FORMULA_STARTS = ("=", "+", "-", "@")


def summarize_run(store: Store, run: Run, problem: Problem[Case]) -> Summary:
    def outcome(trial: Trial) -> Outcome[Case]:
        return Outcome(
            trial.label,
            trial.result,
            best=store.best_score(run, trial, problem.better),
            case=lambda: problem.parse_case(store.case_text(run, trial)),
            has_rival=store.has_rival(run, trial),
        )

    return problem.summarize(map(outcome, store.trials(run)))


def run_row(store: Store, run: Run, problem: Problem[Any] | None = None) -> Row:
    """Given the problem, `score` is the first figure of its order, on the accepted cases."""
    tally = store.tally(run)
    score = None
    if problem:
        score = store.figure(run, problem.order[0], problem.direction(problem.order[0]))
    return {
        "id": run.id,
        "problem": run.problem,
        "name": run.name,
        "program": run.program,
        "command": run.command,
        "folder": str(run.folder),
        "time_limit": _finite(run.limits.seconds),
        "memory_limit": _finite(run.limits.memory_mb),
        "started": run.started,
        "release": run.release,
        "planned": run.planned,
        "finished": tally.finished,
        "accepted": tally.accepted,
        "failed": tally.finished - tally.accepted,
        "score": score,
        "params": run.typed_params,
        "note": run.note,
        "commit": run.commit,
        "dirty": run.is_dirty,
        "flags": run.flags,
        "build": run.build,
        "version": run.version,
        "crowded": tally.crowded,
        "source": run.source,
        "files": store.digests(run),
        "tuning": run.tuning,
    }


def case_rows(store: Store, run: Run, problem: Problem[Any]) -> Iterator[Row]:
    for trial in store.trials(run):
        yield trial.to_json() | {"best": store.best_score(run, trial, problem.better)}


def case_table(
    store: Store, run: Run, problem: Problem[Any], sort: str | None = None, reverse: bool = False
) -> tuple[list[str], Callable[[], Iterable[Row]]]:
    """The columns, `[DATA]` ones last, and what gives the rows. Raises InputError for a bad `sort`.

    Numbers sort before text, and a case without the column is last either way.
    """
    names: dict[str, None] = {}
    for trial in store.trials(run):
        if len(names) < MOST_DATA_COLUMNS:
            names |= dict.fromkeys(trial.data)
    columns = [*CASE_COLUMNS, *map(_data_column, list(names)[:MOST_DATA_COLUMNS])]

    def rows() -> Iterator[Row]:
        for row in case_rows(store, run, problem):
            yield row | {_data_column(name): value for name, value in row["data"].items()}

    if sort is None and not reverse:
        return columns, rows
    if (by := sort or "position") not in columns:
        raise InputError(f"expected `sort` among {', '.join(columns)}, found {excerpt(by)}")
    ordered = sorted(rows(), key=lambda row: _sortable(row.get(by)), reverse=reverse)
    ordered.sort(key=lambda row: row.get(by) is None)
    return columns, lambda: ordered


def without_data_columns(row: Row) -> Row:
    """A row of `case_table` as `case_rows` gives it."""
    added = set(map(_data_column, row["data"]))
    return {column: value for column, value in row.items() if column not in added}


def find_case(store: Store, run: Run, problem: Problem[Any], reference: str) -> Trial:
    """A trial by its label or position; or `worst`, unless that is a label. Raises StoreError."""
    if reference != "worst" or store.has_label(run, reference):
        return store.find_trial(run, reference)
    if not (marks := store.marks(run, by="position")):
        raise StoreError(f"{run.title} has no finished case")
    return store.trial_at(run, max(marks, key=lambda place: standing(problem, [marks[place]])))


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(shown(row.get(column))) for column in columns] for row in rows)


def _data_column(name: str) -> str:
    is_taken = name in (*CASE_COLUMNS, "warnings", "crowded", "data") or name.startswith("data.")
    return f"data.{name}" if is_taken else name


def _sortable(value: Any) -> tuple[bool, Any]:
    return isinstance(value, str), value if isinstance(value, str) else value or 0


def _inert(value: object) -> object:
    """A cell that neither a terminal nor a spreadsheet will obey."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _finite(limit: float) -> float | None:
    """JSON has no infinity."""
    return limit if math.isfinite(limit) else None
