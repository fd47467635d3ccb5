"""Planning a run, recording its cases and deleting it."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import astuple
from datetime import UTC, datetime
from numbers import Integral
from pathlib import Path
from typing import Any

from gridwright import __version__
from gridwright.arena.store.database import StoreError
from gridwright.arena.store.reading import ID, StoreReader, features_of, storable
from gridwright.arena.store.records import ProgramFile, Run
from gridwright.arena.values import Value
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath
from gridwright.problem import Limits, Problem, Result, Score


class BusyRunError(StoreError):
    """Another bench is completing the run."""


class Store(StoreReader):
    """The runs kept in one folder. Many processes may share it, each thread with its own Store.

    Without `create`, a missing store reads as an empty one. Any method may raise StoreError.
    """

    def create_run(
        self,
        *,
        problem: Problem[Any],
        name: str | None,
        command: Sequence[str] | None,
        folder: FilePath,
        limits: Limits,
        cases: Iterable[tuple[str, str]],
        params: Mapping[str, str] | None = None,
        note: str | None = None,
        commit: str | None = None,
        source: str | None = None,
        files: Iterable[ProgramFile] = (),
        tuning: str | None = None,
        flags: Sequence[str] = (),
        build: Sequence[str] = (),
        is_dirty: bool = False,
    ) -> Run:
        """Plan a run over `(label, clean text)` pairs. If they raise, nothing is stored.

        A case that is listed again is planned once. A `command` of None is our own solver.
        Raises InputError for a name that looks like an id.
        """
        if name and ID.fullmatch(name):
            reason = f"expected a name that cannot be taken for a run's id, found {excerpt(name)}"
            raise InputError(reason)
        planned = self._draft_plan(problem, cases)
        row = (
            problem.name,
            storable(name) if name else None,
            None if command is None else json.dumps(list(command)),
            os.fsencode(Path(folder).absolute()),
            limits.seconds,
            limits.memory_mb,
            datetime.now(UTC).isoformat(timespec="seconds"),
            __version__,
            planned,
        )
        details = (
            json.dumps(dict(params or {})),
            storable(note) if note else None,
            commit,
            os.fsencode(source) if source else None,
            tuning,
        )
        rules = (
            problem.title,
            problem.better,
            problem.scoring,
            json.dumps(list(map(astuple, problem.order))),
            problem.version,
            problem.definition,
        )
        building = json.dumps(list(flags)), json.dumps(list(build)), is_dirty
        with self._database.writing() as sql:
            run_id = sql.execute("INSERT INTO runs VALUES (NULL,?,?,?,?,?,?,?,?,?)", row).lastrowid
            sql.execute("INSERT INTO run_details VALUES (?,?,?,?,?,?)", [run_id, *details])
            sql.execute("INSERT INTO run_rules VALUES (?,?,?,?,?,?,?)", [run_id, *rules])
            sql.execute("INSERT INTO run_builds VALUES (?,?,?,?)", [run_id, *building])
            for file in files:
                _keep_file(sql, run_id, file)
            _keep_draft(sql, run_id, problem.name)
        return self.find(str(run_id))

    @contextmanager
    def claim(self, run: Run) -> Iterator[None]:
        """Within the block, nobody else completes the run. It must still be stored at the end."""
        with self._locking(self._lock_file(run), run.title):
            yield
        self._database.check_in_place()
        if not self.holds(run):
            raise self._deleted(run)
        # While cases are pending, a new lock file could let in a second bench.
        if self.tally(run).finished == run.planned:
            self._drop_lock_file(run)

    def claim_search(self, digest: str) -> AbstractContextManager[None]:
        """Within the block, nobody else adds trials to the search."""
        return self._locking(self._database.path.with_name(f"tune-{digest}.lock"), "this search")

    def record(
        self,
        run: Run,
        position: int,
        result: Result,
        output: bytes,
        stderr: bytes,
        data: Mapping[str, Value] | None = None,
        *,
        is_crowded: bool = False,
    ) -> bool:
        """Commit one finished case. The first result stands: False means it had one already."""
        packed = zlib.compress(output), zlib.compress(stderr)
        judged = result.verdict.value, _checked(result.score), storable(result.message)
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
            if is_new and data:
                row = run.id, position, json.dumps(dict(data))
                sql.execute("INSERT INTO trial_data VALUES (?,?,?)", row)
            if is_new and is_crowded:
                sql.execute("INSERT INTO crowded_trials VALUES (?,?)", [run.id, position])
        return bool(is_new)

    def delete(self, run: Run) -> None:
        """Remove a run, and the cases and files that no other has. Its id is never used again."""
        with self._database.writing() as sql:
            sql.execute("DELETE FROM runs WHERE id = ?", [run.id])
            sql.execute(
                "DELETE FROM cases WHERE NOT EXISTS (SELECT 1 FROM trials WHERE case_id = cases.id)"
            )
            sql.execute(
                "DELETE FROM contents"
                " WHERE content_digest NOT IN (SELECT digest FROM program_files WHERE is_kept)"
            )
        self._drop_lock_file(run)
        self._database.shrink()

    @contextmanager
    def _locking(self, file: Path, title: str) -> Iterator[None]:
        """SQLite's lock, on an empty file, holds between threads and ends with its process."""
        with ExitStack() as held:
            with self._database.explaining():
                lock = sqlite3.connect(file, timeout=0, isolation_level=None)
                held.enter_context(closing(lock))
                try:
                    lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    raise BusyRunError(f"{self.folder}: {title} is already running") from None
            yield

    def _lock_file(self, run: Run) -> Path:
        return self._database.path.with_name(f"run-{run.id}.lock")

    def _drop_lock_file(self, run: Run) -> None:
        with suppress(OSError):
            self._lock_file(run).unlink()

    def _draft_plan(self, problem: Problem[Any], cases: Iterable[tuple[str, str]]) -> int:
        """Gather the cases aside: making them may be slow, and other benches must not wait."""
        with self._database.drafting() as sql:
            sql.execute("DROP TABLE IF EXISTS temp.draft")
            sql.execute("CREATE TEMP TABLE draft (label, digest TEXT, text, features)")
            rows = (
                (storable(label), *_digest_and_pack(text), features_of(problem, text))
                for label, text in cases
            )
            sql.executemany("INSERT INTO draft VALUES (?,?,?,?)", rows)
            return int(sql.execute("SELECT count(DISTINCT digest) FROM draft").fetchone()[0])


def _keep_draft(sql: sqlite3.Connection, run_id: int | None, problem: str) -> None:
    drafted = "FROM draft CROSS JOIN cases USING (digest) WHERE problem = ?"
    sql.execute("INSERT OR IGNORE INTO cases SELECT NULL, ?, digest, text FROM draft", [problem])
    # Replaced, so that a feature which is named later describes the earlier runs too.
    sql.execute(f"REPLACE INTO case_features SELECT cases.id, features {drafted}", [problem])
    firsts = "(SELECT min(rowid) FROM draft GROUP BY digest)"
    sql.execute(
        "INSERT INTO trials (run_id, position, label, case_id)"
        " SELECT ?, row_number() OVER (ORDER BY draft.rowid) - 1, label, cases.id"
        f" {drafted} AND draft.rowid IN {firsts}",
        [run_id, problem],
    )
    sql.execute(
        f"INSERT INTO repeats SELECT ?, label, cases.id {drafted} AND draft.rowid NOT IN {firsts}",
        [run_id, problem],
    )
    sql.execute("DROP TABLE draft")


def _keep_file(sql: sqlite3.Connection, run_id: int | None, file: ProgramFile) -> None:
    row = run_id, os.fsencode(file.name), file.digest, file.content is not None
    sql.execute("INSERT INTO program_files VALUES (?,?,?,?)", row)
    if file.content is not None:
        packed = zlib.compress(file.content)
        sql.execute("INSERT OR IGNORE INTO contents VALUES (?,?)", [file.digest, packed])


def _checked(score: Score) -> Score:
    """As Python's own number, for SQLite would keep NumPy's as bytes. Any sum stays finite."""
    plain = int(score) if isinstance(score, Integral) else float(score)
    if -(2**63) <= plain < 2**63 or (isinstance(plain, float) and abs(plain) < 1e300):
        return plain
    expected = "a score that is a 64-bit integer or a real number within 1e300"
    raise StoreError(f"expected {expected}, found {excerpt(str(score))}")


def _digest_and_pack(text: str) -> tuple[str, bytes]:
    data = text.encode()
    return hashlib.sha256(data).hexdigest(), zlib.compress(data)
