"""Reading runs. Whatever grows with the number of cases is streamed."""

import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, Self

from gridwright.arena.store.database import Database, StoreError
from gridwright.arena.store.records import (
    Mark,
    PendingCase,
    Printed,
    ProgramFile,
    Rules,
    Run,
    Tally,
    Trial,
)
from gridwright.errors import excerpt
from gridwright.files import FilePath
from gridwright.problem import Better, Criterion, Limits, Result, Score, Scoring, Verdict

FILE_NAME = "runs.sqlite"
ID = re.compile(r"[0-9]{1,18}")

_RUNS = (
    "SELECT * FROM runs LEFT JOIN run_details ON run_details.run_id = id"
    " LEFT JOIN run_rules ON run_rules.run_id = id LEFT JOIN run_builds ON run_builds.run_id = id"
)
_TRIALS = (
    "SELECT trials.*, digest, data, crowded_trials.run_id IS NOT NULL AS is_crowded"
    " FROM trials JOIN cases ON cases.id = case_id LEFT JOIN trial_data USING (run_id, position)"
    " LEFT JOIN crowded_trials USING (run_id, position)"
)
_PASSES = (
    "SELECT score FROM trials LEFT JOIN run_rules USING (run_id)"
    " WHERE verdict = 'AC' AND coalesce(version, '') = ?"
    " AND case_id = (SELECT id FROM cases WHERE digest = ? AND problem = ?)"
)


class StoreReader:
    """The half of `Store` that never changes a run."""

    def __init__(self, folder: FilePath, *, create: bool = True) -> None:
        self.folder = Path(folder)
        self._database = Database(self.folder.absolute() / FILE_NAME, create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def snapshot(self) -> AbstractContextManager[None]:
        """A block for reading, in which a bench that is still going seems to stand still."""
        return self._database.reading()

    def holds(self, run: Run) -> bool:
        """False once the run has been deleted, or the store's file removed."""
        query = "SELECT 1 FROM runs WHERE id = ?"
        return self._database.is_in_place() and bool(self._database.row(query, run.id))

    def pending(self, run: Run) -> Iterator[PendingCase]:
        """The cases without a result, in order. It is safe to record meanwhile."""
        position = -1
        while row := self._database.row(
            "SELECT position, label, text FROM trials JOIN cases ON cases.id = case_id"
            " WHERE run_id = ? AND position > ? AND verdict IS NULL ORDER BY position LIMIT 1",
            run.id,
            position,
        ):
            position = row["position"]
            yield PendingCase(position, row["label"], self._database.unpack(row["text"]).decode())

    def runs(self) -> list[Run]:
        """Every run, the oldest first."""
        return [self._run(row) for row in self._database.rows(f"{_RUNS} ORDER BY id")]

    def find(self, reference: str, *, only: bool = False) -> Run:
        """The run with this id, or the newest with this name; with `only`, the only one.

        Without `only`, `last` is the newest run, unless it is a name.
        """
        column = "id" if ID.fullmatch(reference) else "name"
        query = f"{_RUNS} WHERE {column} = ? ORDER BY id"
        found = [self._run(row) for row in self._database.rows(query, storable(reference))]
        if not found and reference == "last" and not only:
            return self.newest()
        if not found:
            raise StoreError(f"{self.folder}: no run has the {column} {excerpt(reference)}")
        if only and len(found) > 1:
            ids = ", ".join(str(run.id) for run in found)
            raise StoreError(f"runs {ids} are all named {excerpt(reference)}; give an id")
        return found[-1]

    def newest(self) -> Run:
        """The last run that is no tuner's candidate."""
        if row := self._database.row(f"{_RUNS} WHERE tuning IS NULL ORDER BY id DESC LIMIT 1"):
            return self._run(row)
        raise StoreError(f"{self.folder}: there is no run; `bench` stores them")

    def marks(self, run: Run, *, by: Literal["case_id", "position"] = "case_id") -> dict[int, Mark]:
        """The finished cases, in order. By `case_id`, one listed twice counts once."""
        query = (
            f"SELECT {by}, verdict = 'AC', score, coalesce(cpu_seconds, 0) FROM trials"
            " WHERE run_id = ? AND verdict IS NOT NULL ORDER BY position"
        )
        marks: dict[int, Mark] = {}
        for key, accepted, score, cpu_seconds in self._database.all_rows(query, run.id):
            if key not in marks:
                marks[key] = Mark(accepted, score, cpu_seconds)
        return marks

    def figure(self, run: Run, criterion: Criterion, better: Better) -> float | None:
        """Of the accepted cases, or None if there are none."""
        worst = "min" if better is Better.MORE else "max"
        query = f"SELECT {'avg' if criterion.over == 'mean' else worst}({criterion.measure})"
        query += " FROM trials WHERE run_id = ? AND verdict = 'AC'"
        figure: float | None = self._database.row(query, run.id)[0]
        return figure

    def tally(self, run: Run) -> Tally:
        query = (
            "SELECT count(verdict), count(CASE verdict WHEN 'AC' THEN 1 END),"
            " (SELECT count(*) FROM crowded_trials WHERE run_id = ?) FROM trials WHERE run_id = ?"
        )
        return Tally(*self._database.row(query, run.id, run.id))

    def trials(self, run: Run) -> Iterator[Trial]:
        """The finished cases, in order."""
        query = f"{_TRIALS} WHERE run_id = ? AND verdict IS NOT NULL ORDER BY position"
        return map(self._trial, self._database.rows(query, run.id))

    def has_label(self, run: Run, label: str) -> bool:
        query = "SELECT 1 FROM trials WHERE run_id = ? AND label = ?"
        return bool(self._database.row(query, run.id, storable(label)))

    def trial_at(self, run: Run, position: int) -> Trial:
        query = f"{_TRIALS} WHERE run_id = ? AND position = ?"
        return self._trial(self._database.row(query, run.id, position))

    def find_trial(self, run: Run, reference: str) -> Trial:
        """The first case with this label, or else the one at this position. It must be finished."""
        query = f"{_TRIALS} WHERE run_id = ? AND"
        row = self._database.row(
            f"{query} label = ? ORDER BY position LIMIT 1", run.id, storable(reference)
        )
        if row is None and ID.fullmatch(reference):
            row = self._database.row(f"{query} position = ?", run.id, int(reference))
        if row is None:
            raise StoreError(
                f"{run.title} has no case {excerpt(reference)}; expected a label,"
                f" or a position from 0 to {run.planned - 1}"
            )
        if row["verdict"] is None:
            raise StoreError(f"{run.title} has not finished the case {excerpt(row['label'])}")
        return self._trial(row)

    def first_trial(self, run: Run, digest: str) -> Trial | None:
        """The run's earliest finished trial of a case, which it may list more than once."""
        row = self._database.row(
            "SELECT position FROM cases CROSS JOIN trials INDEXED BY trials_by_case"
            " WHERE digest = ? AND problem = ? AND case_id = cases.id AND run_id = ?"
            " AND verdict IS NOT NULL ORDER BY position LIMIT 1",
            digest,
            run.problem,
            run.id,
        )
        return self.trial_at(run, row["position"]) if row else None

    def best_score(self, run: Run, trial: Trial, better: Better) -> Score | None:
        """The best accepted score on the same case, of any run that the same version scored."""
        order = "DESC" if better is Better.MORE else "ASC"
        query = f"{_PASSES} ORDER BY score {order} LIMIT 1"
        row = self._database.row(query, run.version, trial.digest, run.problem)
        return row["score"] if row else None

    def has_rival(self, run: Run, trial: Trial) -> bool:
        """Whether another run has an accepted score on the same case."""
        query = f"{_PASSES} AND run_id != ?"
        return bool(self._database.row(query, run.version, trial.digest, run.problem, run.id))

    def case_text(self, run: Run, trial: Trial) -> str:
        query = "SELECT text FROM cases WHERE digest = ? AND problem = ?"
        (text,) = self._unpacked(run, query, trial.digest, run.problem)
        return text.decode()

    def printed(self, run: Run, trial: Trial) -> Printed:
        query = "SELECT output, stderr FROM printed WHERE run_id = ? AND position = ?"
        return Printed(*self._unpacked(run, query, run.id, trial.position))

    def files(self, run: Run) -> list[ProgramFile]:
        """The files of a run's program, by name. A run of format 1 has none."""
        query = (
            "SELECT program_files.name, digest, content"
            " FROM runs JOIN program_files ON run_id = id"
            " LEFT JOIN contents ON is_kept AND content_digest = digest WHERE id = ? ORDER BY 1"
        )
        with self._database.decoding():
            return [
                ProgramFile(os.fsdecode(name), digest, content and self._database.unpack(content))
                for name, digest, content in self._database.rows(query, run.id)
            ]

    def digests(self, run: Run) -> dict[str, str]:
        """Those of `files`, without reading what is kept."""
        query = "SELECT program_files.name, digest FROM runs JOIN program_files ON run_id = id"
        rows = self._database.rows(f"{query} WHERE id = ? ORDER BY 1", run.id)
        return {os.fsdecode(name): digest for name, digest in rows}

    def _deleted(self, run: Run) -> StoreError:
        return StoreError(f"{self.folder}: {run.title} has been deleted")

    def _unpacked(self, run: Run, query: str, *values: object) -> list[bytes]:
        if (row := self._database.row(query, *values)) is None:
            raise self._deleted(run)
        return [self._database.unpack(packed) for packed in row]

    def _run(self, row: sqlite3.Row) -> Run:
        with self._database.decoding():
            return Run(
                id=row["id"],
                problem=row["problem"],
                name=row["name"],
                command=None if row["command"] is None else tuple(json.loads(row["command"])),
                folder=Path(os.fsdecode(row["folder"])),
                limits=Limits(row["limit_seconds"], row["limit_mb"]),
                started=row["started"],
                release=row["release"],
                planned=row["planned"],
                params=dict(json.loads(row["params"] or "{}")),
                note=row["note"],
                commit=row["git_commit"],
                source=row["source"] and os.fsdecode(row["source"]),
                tuning=row["tuning"],
                rules=None if row["title"] is None else _rules(row),
                flags=tuple(json.loads(row["flags"] or "[]")),
                build=tuple(json.loads(row["build"] or "[]")),
                is_dirty=bool(row["is_dirty"]),
            )

    def _trial(self, row: sqlite3.Row) -> Trial:
        with self._database.decoding():
            result = Result(
                verdict=Verdict(row["verdict"]),
                score=row["score"] if isinstance(row["score"], float) else int(row["score"]),
                message=row["message"],
                warnings=tuple(json.loads(row["warnings"])),
                cpu_seconds=row["cpu_seconds"],
                peak_mb=row["peak_mb"],
            )
            data = dict(json.loads(row["data"])) if row["data"] else {}
        return Trial(
            row["position"], row["label"], row["digest"], result, data, bool(row["is_crowded"])
        )


def _rules(row: sqlite3.Row) -> Rules:
    order = tuple(Criterion(*fields) for fields in json.loads(row["criteria"]))
    better, scoring = Better(row["better"]), Scoring(row["scoring"])
    return Rules(row["title"], better, scoring, order, row["version"], row["definition"])


def storable(text: str) -> str:
    """SQLite takes only Unicode, and a file's name need not be."""
    return text.encode(errors="backslashreplace").decode()
