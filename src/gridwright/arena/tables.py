"""A stored run in other forms: its contest's summary, and rows for tables, JSON and CSV.

row  a dictionary that JSON can hold: {"label": "0007", "verdict": "AC", ...}
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TextIO

from gridwright.arena.comparison.standing import (
    RELATIVE,
    CaseScore,
    FactsOf,
    cached_facts,
    case_scores,
    figure,
    points,
    relative_score,
    scorecard,
    standing,
)
from gridwright.arena.folders import best_outputs, write_best, write_folders
from gridwright.arena.store import Run, Store, StoreError, Trial
from gridwright.arena.values import shown
from gridwright.errors import InputError, excerpt, printable
from gridwright.problem import Case, Outcome, Problem, Summary

__all__ = [
    "best_outputs",
    "case_rows",
    "case_table",
    "find_case",
    "run_row",
    "summarize_run",
    "write_best",
    "write_folders",
]

Row = dict[str, Any]

CASE_COLUMNS = (
    *("position", "label", "verdict", "score", "best", "relative"),
    *("cpu_seconds", "peak_mb", "message", "digest"),
)
MOST_MORE_COLUMNS = 64
MOST_KINDS_OF_WARNING = 10

# Some spreadsheets start a cell after a semicolon too, and drop the quotes that they find there.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@])""")


# Runs


def run_row(store: Store, run: Run, problem: Problem[Any] | None = None) -> Row:
    """Given the problem, it has the run's figures. Memory does not grow with the run."""
    if problem is None:
        return _facts_of_run(store, run)
    figures = _figures(problem, lambda: (each for _, each in case_scores(store, run, problem)))
    return _facts_of_run(store, run) | figures


def run_table(
    store: Store, runs: Sequence[Run], problem_of: Callable[[Run], Problem[Any] | None]
) -> tuple[list[str], list[Row]]:
    """The columns of a list of runs, and the `run_row` of each."""
    rows, caches = [], dict[object, FactsOf]()
    with store.snapshot():
        for run in runs:
            rows.append(_facts_of_run(store, run))
            if problem := problem_of(run):
                kind = run.problem, run.version, problem.better
                facts_of = caches.setdefault(kind, cached_facts(store, problem, run))
                scores = [each for _, each in case_scores(store, run, problem, facts_of)]
                rows[-1] |= _figures(problem, scores.copy)
    columns = ["id", "problem", "name", "started", "planned", "finished", "accepted", "program"]
    columns += ["failed", "score", "relative"]
    columns += {key: 0 for row in rows for key in row if key.startswith(("points", "group_"))}
    if len({(run.problem, run.version) for run in runs}) > len({run.problem for run in runs}):
        columns.append("version")
    return [*columns, "params", "note"], rows


def _figures(problem: Problem[Any], scores: Callable[[], Iterable[CaseScore]]) -> Row:
    """Alone on a case, any score is the best, so `relative` covers those that others have too."""
    contested = (each for each in scores() if each.facts.is_contested)
    return {
        "score": figure(problem, problem.order[0], scores()),
        "relative": figure(problem, RELATIVE, contested),
        "relative_cases": sum(each.facts.is_contested for each in scores()),
        **points(problem, scores()),
    }


def _facts_of_run(store: Store, run: Run) -> Row:
    tally = store.tally(run)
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
        "repeats": tally.repeats,
        "score": None,
        "relative": None,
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


def _finite(limit: float) -> float | None:
    """JSON has no infinity."""
    return limit if math.isfinite(limit) else None


def summarize_run(store: Store, run: Run, problem: Problem[Case]) -> Summary:
    def outcome(trial: Trial) -> Outcome[Case]:
        best = store.facts(problem, run.version, trial.case).best
        return Outcome(
            trial.label, trial.result, best, lambda: problem.parse_case(store.case_text(run, trial))
        )

    return problem.summarize(map(outcome, store.trials(run)))


def run_warnings(store: Store, run: Run) -> list[str]:
    """One of each kind that the judge gave, whatever its numbers, and one if it was crowded."""
    firsts, counts = dict[str, str](), Counter[str]()
    for trial in store.trials(run):
        kinds = {re.sub(r"[0-9][0-9,.]*", "", text): text for text in trial.result.warnings[::-1]}
        for kind, text in kinds.items():
            if kind in firsts or len(firsts) < MOST_KINDS_OF_WARNING:
                firsts.setdefault(kind, f"{trial.label}: {text}")
                counts[kind] += 1
    warnings = [
        first + (f" (and in {counts[kind] - 1:,} more of the cases)" if counts[kind] > 1 else "")
        for kind, first in firsts.items()
    ]
    if crowded := store.crowded(run):
        warnings.append(
            f"the machine was crowded during {crowded:,} of the cases;"
            " a program that goes by the clock scores less there"
        )
    return warnings


# A run's cases


def case_rows(
    store: Store,
    run: Run,
    problem: Problem[Any],
    sort: str | None = None,
    reverse: bool = False,
    *,
    only_failed: bool = False,
    losses: Mapping[int, Mapping[str, int]] | None = None,
) -> Iterator[Row]:
    """Each finished case as JSON has it, with its `losses` by position if they are given.

    `sort` is a column of `case_table`, or else InputError is raised. Numbers sort before text, and
    a case without the column is last either way.
    """

    def row_of(trial: Trial) -> Row:
        facts, result = store.facts(problem, run.version, trial.case), trial.result
        score = result.score if result.accepted else None
        relative = relative_score(score, facts.best, problem.better)
        row = trial.to_json() | {"best": facts.best, "relative": relative}
        row["features"] = facts.features
        return row | ({"losses": losses[trial.position]} if losses else {})

    rows = (row_of(t) for t in store.trials(run) if not (only_failed and t.result.accepted))
    if sort is None and not reverse:
        return rows
    listed, by = list(rows), sort or "position"
    if listed and by not in (columns := _columns(map(_cells, listed))):
        raise InputError(f"expected `sort` among {', '.join(columns)}, found {excerpt(by)}")
    known = [(value, row) for row in listed if (value := _cells(row).get(by)) is not None]
    known.sort(key=lambda entry: (isinstance(entry[0], str), entry[0]), reverse=reverse)
    return iter([row for _, row in known] + [row for row in listed if _cells(row).get(by) is None])


def case_table(
    store: Store,
    run: Run,
    problem: Problem[Any],
    sort: str | None = None,
    reverse: bool = False,
    **options: Any,
) -> tuple[list[str], Callable[[], Iterable[Row]]]:
    """The columns, and what gives `case_rows` with a cell for each feature, loss and `[DATA]`."""
    rows = partial(case_rows, store, run, problem, sort, reverse, **options)
    return _columns(map(_cells, rows())), lambda: map(_cells, rows())


def _cells(row: Row) -> Row:
    cells = {column: row.get(column) for column in CASE_COLUMNS}
    for group in "features", "losses", "data":
        for name, value in row.get(group, {}).items():
            is_taken = name in cells or name.startswith(f"{group}.")
            cells[f"{group}.{name}" if is_taken else name] = value
    return cells


def _columns(rows: Iterable[Row]) -> list[str]:
    columns, most = dict.fromkeys(CASE_COLUMNS), len(CASE_COLUMNS) + MOST_MORE_COLUMNS
    for row in rows:
        if len(columns) < most:
            columns |= dict.fromkeys(row)
    return list(columns)[:most]


def find_case(store: Store, run: Run, problem: Problem[Any], reference: str) -> Trial:
    """A trial by its label or position; or `worst`, unless that is a label. Raises StoreError."""
    if reference != "worst" or store.position_of(run, reference) is not None:
        return store.find_trial(run, reference)
    if not (card := scorecard(store, run, problem)):
        raise StoreError(f"{run.title} has no finished case")
    worst = max(card, key=lambda case: standing(problem, [card[case]]))
    return next(trial for trial in store.trials(run) if trial.case == worst)


# CSV


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    file.write(",".join(map(_csv_cell, columns)) + "\n")
    for row in rows:
        file.write(",".join(_csv_cell(shown(row.get(column))) for column in columns) + "\n")


def _csv_cell(value: object) -> str:
    """One that neither a terminal nor a spreadsheet will obey. `csv` would not quote a `;`."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _BEFORE_FORMULA.sub("'", printable(value))
    return '"{}"'.format(text.replace('"', '""')) if set(text) & set(',;"') else text
