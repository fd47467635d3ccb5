"""A stored run in other forms: its contest's summary, rows for JSON and CSV, and folders.

row  a flat dictionary that JSON can hold: {"label": "0007", "verdict": "AC", ...}
"""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from gridwright.arena.store import Run, Store, Trial
from gridwright.errors import InputError, printable
from gridwright.files import check_outputs, write_bytes
from gridwright.problem import Case, Outcome, Problem, Summary

__all__ = ["case_rows", "run_row", "summarize_run", "write_folders"]

RUN_COLUMNS = ("id", "problem", "name", "started", "planned", "finished", "accepted", "program")
CASE_COLUMNS = (
    *("position", "label", "verdict", "score", "best"),
    *("cpu_seconds", "peak_mb", "message", "digest"),
)

_FORMULA_STARTS = ("=", "+", "-", "@")


def summarize_run(store: Store, run: Run, problem: Problem[Case]) -> Summary:
    def outcome(trial: Trial) -> Outcome[Case]:
        return Outcome(
            trial.label,
            trial.result,
            best=store.best_score(run, trial, problem.better),
            case=lambda: problem.parse_case(store.case_text(run, trial)),
        )

    return problem.summarize(map(outcome, store.trials(run)))


def run_row(store: Store, run: Run) -> dict[str, Any]:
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
    }


def case_rows(store: Store, run: Run, problem: Problem[Any]) -> Iterator[dict[str, Any]]:
    for trial in store.trials(run):
        yield trial.to_json() | {"best": store.best_score(run, trial, problem.better)}


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)


def write_folders(store: Store, run: Run, folder: Path) -> None:
    """Write `in/0000.txt` and so on, with `out/` and `err/` beside it, for each finished case.

    Files are named by position, because a label is anybody's text. Raises InputError, before
    writing anything, if a file of another content is in the way.
    """
    for path, content in _files_of(store, run, folder):
        if not path.is_file():
            check_outputs([path])
        elif path.read_bytes() != content:
            raise InputError("would be overwritten; choose an empty folder", source=str(path))
    for path, content in _files_of(store, run, folder):
        if not path.is_file():
            write_bytes(path, content)


def _files_of(store: Store, run: Run, folder: Path) -> Iterator[tuple[Path, bytes]]:
    for trial in store.trials(run):
        printed, case = store.printed(run, trial), store.case_text(run, trial).encode()
        for kind, content in [("in", case), ("out", printed.output), ("err", printed.stderr)]:
            yield folder / kind / f"{trial.position:04}.txt", content


def _inert(value: object) -> object:
    """A cell that neither a terminal nor a spreadsheet will obey."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _finite(limit: float) -> float | None:
    """JSON has no infinity."""
    return limit if math.isfinite(limit) else None
