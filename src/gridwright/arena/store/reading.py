"""Reading runs. Whatever grows with the number of cases is streamed."""

import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from gridwright.arena.store.database import Database, StoreError
from gridwright.arena.store.records import (
    CaseFacts,
    PendingCase,
    Printed,
    ProgramFile,
    Rules,
    Run,
    Tally,
    Trial,
)
from gridwright.arena.values import Value
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath
from gridwright.problem import Better, Criterion, Limits, Problem, Result, Score, Scoring, Verdict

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
# Takes a run's id and the cases to which it is narrowed, as `_of` gives them.
_OF_RUN = "run_id = ?1 AND (?2 IS NULL OR case_id IN (SELECT value FROM json_each(?2)))"
# Takes a case and a version.
_ON_CASE = (
    "FROM trials LEFT JOIN run_rules USING (run_id)"
    " WHERE case_id = ?1 AND coalesce(version, '') = ?2"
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

    def tally(self, run: Run) -> Tally:
        query = (
            "SELECT count(verdict), count(CASE verdict WHEN 'AC' THEN 1 END),"
            f" (SELECT count(*) FROM repeats WHERE {_OF_RUN}) FROM trials WHERE {_OF_RUN}"
        )
        finished, accepted, repeats = self._database.row(query, *_of(run))
        return Tally(finished, accepted, self.crowded(run), repeats)

    def crowded(self, run: Run) -> int:
        query = "SELECT count(*) FROM crowded_trials CROSS JOIN trials USING (run_id, position)"
        return int(self._database.row(f"{query} WHERE {_OF_RUN}", *_of(run))[0])

    def cases(self, run: Run) -> list[int]:
        """The id of each case, finished or not."""
        query = f"SELECT case_id FROM trials WHERE {_OF_RUN}"
        return [case for (case,) in self._database.tuples(query, *_of(run))]

    def scores(self, run: Run) -> Iterator[tuple[int, Score | None, float]]:
        """Of each finished case, in order: its id, its score or None if it failed, and its time."""
        query = (
            "SELECT case_id, CASE verdict WHEN 'AC' THEN score END, coalesce(cpu_seconds, 0)"
            f" FROM trials WHERE {_OF_RUN} AND verdict IS NOT NULL ORDER BY position"
        )
        return self._database.tuples(query, *_of(run))

    def trials(self, run: Run) -> Iterator[Trial]:
        """The finished cases, in order."""
        query = f"{_TRIALS} WHERE {_OF_RUN} AND verdict IS NOT NULL ORDER BY position"
        return map(self._trial, self._database.rows(query, *_of(run)))

    def data(self, run: Run, name: str | None = None) -> dict[int, dict[str, Value]]:
        """The `[DATA]` values by case; given a name, of the cases that may have it."""
        query = "SELECT case_id, data FROM trial_data CROSS JOIN trials USING (run_id, position)"
        key = json.dumps(name) if name else "{"
        rows = self._database.tuples(f"{query} WHERE {_OF_RUN} AND instr(data, ?3)", *_of(run), key)
        with self._database.decoding():
            return {case: dict(json.loads(data)) for case, data in rows}

    def facts(self, problem: Problem[Any], version: str, case: int) -> CaseFacts:
        best, runs, features = self._database.row(
            f"SELECT (SELECT score {_best_first(problem.better)} LIMIT 1),"
            f" (SELECT count(*) FROM (SELECT DISTINCT run_id {_ON_CASE} AND verdict > '' LIMIT 2)),"
            " features FROM cases LEFT JOIN case_features ON case_id = id WHERE id = ?1",
            case,
            version,
        )
        if features is None:  # planned before format 3
            (text,) = self._database.row("SELECT text FROM cases WHERE id = ?", case)
            features = features_of(problem, self._database.unpack(text).decode())
        with self._database.decoding():
            return CaseFacts(best, runs > 1, dict(json.loads(features)))

    def passes(self, better: Better, version: str, case: int) -> Iterator[tuple[int, int]]:
        """The run's id and the position of each accepted trial of a case, the best first."""
        query = f"SELECT run_id, position {_best_first(better)}, run_id"
        return self._database.tuples(query, case, version)

    def position_of(self, run: Run, label: str) -> int | None:
        """Of the first case with this label. A repeat's label leads to the case that was played."""
        row = self._database.row(
            "SELECT position FROM trials WHERE run_id = ?1 AND (label = ?2 OR case_id IN"
            " (SELECT case_id FROM repeats WHERE run_id = ?1 AND label = ?2)) ORDER BY position",
            run.id,
            storable(label),
        )
        return int(row["position"]) if row else None

    def trial_at(self, run: Run, position: int) -> Trial:
        query = f"{_TRIALS} WHERE run_id = ? AND position = ?"
        return self._trial(self._database.row(query, run.id, position))

    def find_trial(self, run: Run, reference: str) -> Trial:
        """By its label, or else its position, or else a part of just one label. It has ended."""
        position = self.position_of(run, reference)
        if position is None and ID.fullmatch(reference):
            position = int(reference)
        elif position is None:
            query = "SELECT position FROM trials WHERE run_id = ? AND instr(label, ?) LIMIT 2"
            found = list(self._database.tuples(query, run.id, storable(reference)))
            position = found[0][0] if len(found) == 1 else None
        row = self._database.row(f"{_TRIALS} WHERE run_id = ? AND position = ?", run.id, position)
        if row is None:
            raise StoreError(
                f"{run.title} has no case {excerpt(reference)}; expected a label,"
                f" a part of just one, or a position from 0 to {run.planned - 1}"
            )
        if row["verdict"] is None:
            raise StoreError(f"{run.title} has not finished the case {excerpt(row['label'])}")
        return self._trial(row)

    def first_trial(self, run: Run, digest: str) -> Trial | None:
        """The run's earliest finished trial of a case, which one of format 1 or 2 may repeat."""
        row = self._database.row(
            "SELECT position FROM cases CROSS JOIN trials INDEXED BY trials_by_case"
            " WHERE digest = ? AND problem = ? AND case_id = cases.id AND run_id = ?"
            " AND verdict IS NOT NULL ORDER BY position LIMIT 1",
            digest,
            run.problem,
            run.id,
        )
        return self.trial_at(run, row["position"]) if row else None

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
        place = row["position"], row["label"], row["digest"]
        return Trial(*place, result, data, bool(row["is_crowded"]), row["case_id"])


def _of(run: Run) -> tuple[int, str | None]:
    return run.id, None if run.only is None else json.dumps(list(run.only))


def _best_first(better: Better) -> str:
    order = "DESC" if better is Better.MORE else "ASC"
    return f"{_ON_CASE} AND verdict = 'AC' ORDER BY score {order}"


def _rules(row: sqlite3.Row) -> Rules:
    order = tuple(Criterion(*fields) for fields in json.loads(row["criteria"]))
    better, scoring = Better(row["better"]), Scoring(row["scoring"])
    return Rules(row["title"], better, scoring, order, row["version"], row["definition"])


def features_of(problem: Problem[Any], text: str) -> str:
    """As JSON."""
    try:
        return json.dumps(dict(problem.features(problem.parse_case(text))), default=float)
    except InputError:  # which is reported when the case is played
        return "{}"


def storable(text: str) -> str:
    """SQLite takes only Unicode, and a file's name need not be."""
    return text.encode(errors="backslashreplace").decode()
