"""Writing and reading runs. Whatever grows with the number of cases is streamed, in and out."""

import hashlib
import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from gridwright import __version__
from gridwright.arena.store.claims import claiming
from gridwright.arena.store.database import Database, StoreError
from gridwright.arena.store.records import PendingCase, Printed, Run, Tally, Trial
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath
from gridwright.problem import Better, Limits, Result, Verdict

FILE_NAME = "runs.sqlite"
MOST_STDERR_BYTES = 64 * 1024

_ID = re.compile(r"[0-9]{1,18}")
_TRIALS = "SELECT trials.*, digest FROM trials JOIN cases ON cases.id = case_id"


class BusyRunError(StoreError):
    """Another bench is completing the run."""


class Store:
    """The runs kept in one folder. Many processes may share it, each thread with its own Store.

    Without `create`, a missing store reads as an empty one. Any method may raise StoreError.
    """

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

    def create_run(
        self,
        *,
        problem: str,
        name: str | None,
        command: Sequence[str] | None,
        folder: FilePath,
        limits: Limits,
        cases: Iterable[tuple[str, str]],
    ) -> Run:
        """Plan a run over `(label, clean text)` pairs. If they raise, nothing is stored.

        A `command` of None is our own solver. Raises InputError for a name that looks like an id.
        """
        if name and _ID.fullmatch(name):
            reason = f"expected a name that cannot be taken for a run's id, found {excerpt(name)}"
            raise InputError(reason)
        planned = self._draft_plan(cases)
        row = (
            problem,
            _storable(name) if name else None,
            None if command is None else json.dumps(list(command)),
            os.fsencode(Path(folder).absolute()),
            limits.seconds,
            limits.memory_mb,
            datetime.now(UTC).isoformat(timespec="seconds"),
            __version__,
            planned,
        )
        with self._database.writing() as sql:
            run_id = sql.execute("INSERT INTO runs VALUES (NULL,?,?,?,?,?,?,?,?,?)", row).lastrowid
            sql.execute(
                "INSERT OR IGNORE INTO cases SELECT NULL, ?, digest, text FROM draft", [problem]
            )
            sql.execute(
                "INSERT INTO trials (run_id, position, label, case_id)"
                " SELECT ?, position, label, cases.id FROM draft CROSS JOIN cases USING (digest)"
                " WHERE problem = ?",
                [run_id, problem],
            )
            sql.execute("DROP TABLE draft")
        return self.find(str(run_id))

    @contextmanager
    def claim(self, run: Run) -> Iterator[None]:
        """Within the block, nobody else completes the run. It must still be stored at the end."""
        with ExitStack() as held:
            with self._database.explaining():
                if not held.enter_context(claiming(self._lock_file(run))):
                    raise BusyRunError(f"{self.folder}: {run.title} is already running")
            yield
        self._database.check_in_place()
        if not self.holds(run):
            raise self._deleted(run)
        # While cases are pending, a new lock file could let in a second bench.
        if self.tally(run).finished == run.planned:
            self._drop_lock_file(run)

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

    def record(self, run: Run, position: int, result: Result, output: bytes, stderr: bytes) -> bool:
        """Commit one finished case. The first result stands: False means it had one already."""
        packed = zlib.compress(output), zlib.compress(stderr[-MOST_STDERR_BYTES:])
        judged = result.verdict.value, result.score, _storable(result.message)
        details = json.dumps(result.warnings), result.cpu_seconds, result.peak_mb
        with self._database.writing() as sql:
            if not sql.execute("SELECT 1 FROM runs WHERE id = ?", [run.id]).fetchone():
                raise self._deleted(run)
            is_new = sql.execute(
                "UPDATE trials SET (verdict, score, message, warnings, cpu_seconds, peak_mb)"
                " = (?,?,?,?,?,?) WHERE run_id = ? AND position = ? AND verdict IS NULL",
                [*judged, *details, run.id, position],
            ).rowcount
            if is_new:
                sql.execute("INSERT INTO printed VALUES (?,?,?,?)", [run.id, position, *packed])
        return bool(is_new)

    def delete(self, run: Run) -> None:
        """Remove a run, and the cases that no other run has. Its id is never used again."""
        with self._database.writing() as sql:
            sql.execute("DELETE FROM runs WHERE id = ?", [run.id])
            sql.execute(
                "DELETE FROM cases WHERE NOT EXISTS (SELECT 1 FROM trials WHERE case_id = cases.id)"
            )
        self._drop_lock_file(run)
        self._database.shrink()

    def runs(self) -> list[Run]:
        """Every run, the oldest first."""
        return [self._run(row) for row in self._database.rows("SELECT * FROM runs ORDER BY id")]

    def find(self, reference: str, *, only: bool = False) -> Run:
        """The run with this id, or the newest with this name; with `only`, the only one."""
        column = "id" if _ID.fullmatch(reference) else "name"
        query = f"SELECT * FROM runs WHERE {column} = ? ORDER BY id"
        found = [self._run(row) for row in self._database.rows(query, _storable(reference))]
        if not found:
            raise StoreError(f"{self.folder}: no run has the {column} {excerpt(reference)}")
        if only and len(found) > 1:
            ids = ", ".join(str(run.id) for run in found)
            raise StoreError(f"runs {ids} are all named {excerpt(reference)}; give an id")
        return found[-1]

    def tally(self, run: Run) -> Tally:
        query = "SELECT count(verdict), count(CASE verdict WHEN 'AC' THEN 1 END) FROM trials"
        return Tally(*self._database.row(f"{query} WHERE run_id = ?", run.id))

    def trials(self, run: Run) -> Iterator[Trial]:
        """The finished cases, in order."""
        query = f"{_TRIALS} WHERE run_id = ? AND verdict IS NOT NULL ORDER BY position"
        return map(self._trial, self._database.rows(query, run.id))

    def find_trial(self, run: Run, reference: str) -> Trial:
        """The first case with this label, or else the one at this position. It must be finished."""
        query = f"{_TRIALS} WHERE run_id = ? AND"
        row = self._database.row(
            f"{query} label = ? ORDER BY position LIMIT 1", run.id, _storable(reference)
        )
        if row is None and _ID.fullmatch(reference):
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
            "SELECT trials.*, digest FROM cases CROSS JOIN trials INDEXED BY trials_by_case"
            " WHERE digest = ? AND problem = ? AND case_id = cases.id AND run_id = ?"
            " AND verdict IS NOT NULL ORDER BY position LIMIT 1",
            digest,
            run.problem,
            run.id,
        )
        return self._trial(row) if row else None

    def best_score(self, run: Run, trial: Trial, better: Better) -> int | None:
        """The best accepted score of any stored run on the same case."""
        best: int | None = self._database.row(
            f"SELECT {'max' if better is Better.MORE else 'min'}(score) FROM trials"
            " WHERE verdict = 'AC'"
            " AND case_id = (SELECT id FROM cases WHERE digest = ? AND problem = ?)",
            trial.digest,
            run.problem,
        )[0]
        return best

    def case_text(self, run: Run, trial: Trial) -> str:
        query = "SELECT text FROM cases WHERE digest = ? AND problem = ?"
        (text,) = self._unpacked(run, query, trial.digest, run.problem)
        return text.decode()

    def printed(self, run: Run, trial: Trial) -> Printed:
        query = "SELECT output, stderr FROM printed WHERE run_id = ? AND position = ?"
        return Printed(*self._unpacked(run, query, run.id, trial.position))

    def _lock_file(self, run: Run) -> Path:
        return self._database.path.with_name(f"run-{run.id}.lock")

    def _drop_lock_file(self, run: Run) -> None:
        with suppress(OSError):
            self._lock_file(run).unlink()

    def _deleted(self, run: Run) -> StoreError:
        return StoreError(f"{self.folder}: {run.title} has been deleted")

    def _draft_plan(self, cases: Iterable[tuple[str, str]]) -> int:
        """Gather the cases aside: making them may be slow, and other benches must not wait."""
        with self._database.drafting() as sql:
            sql.execute("DROP TABLE IF EXISTS temp.draft")
            sql.execute("CREATE TEMP TABLE draft (position, label, digest TEXT, text)")
            rows = (
                (position, _storable(label), *_digest_and_pack(text))
                for position, (label, text) in enumerate(cases)
            )
            return sql.executemany("INSERT INTO draft VALUES (?,?,?,?)", rows).rowcount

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
            )

    def _trial(self, row: sqlite3.Row) -> Trial:
        with self._database.decoding():
            result = Result(
                verdict=Verdict(row["verdict"]),
                score=int(row["score"]),
                message=row["message"],
                warnings=tuple(json.loads(row["warnings"])),
                cpu_seconds=row["cpu_seconds"],
                peak_mb=row["peak_mb"],
            )
        return Trial(row["position"], row["label"], row["digest"], result)


def _digest_and_pack(text: str) -> tuple[str, bytes]:
    data = text.encode()
    return hashlib.sha256(data).hexdigest(), zlib.compress(data)


def _storable(text: str) -> str:
    """SQLite takes only Unicode, and a file's name need not be."""
    return text.encode(errors="backslashreplace").decode()
