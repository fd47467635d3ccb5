"""Planning a run, recording its cases and deleting it."""

import hashlib
import json
import math
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import astuple
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gridwright import __version__
from gridwright.arena.store.claims import claiming
from gridwright.arena.store.database import StoreError
from gridwright.arena.store.reading import ID, StoreReader, storable
from gridwright.arena.store.records import ProgramFile, Run
from gridwright.arena.values import Value
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath
from gridwright.problem import Limits, Problem, Result

MOST_STDERR_BYTES = 64 * 1024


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

        A `command` of None is our own solver. Raises InputError for a name that looks like an id.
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
        if not _fits(result.score):
            found = f"found {excerpt(str(result.score))}"
            raise StoreError(f"expected a score that is a 64-bit integer or a real number, {found}")
        packed = zlib.compress(output), zlib.compress(stderr[-MOST_STDERR_BYTES:])
        judged = result.verdict.value, result.score, storable(result.message)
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

    def _lock_file(self, run: Run) -> Path:
        return self._database.path.with_name(f"run-{run.id}.lock")

    def _drop_lock_file(self, run: Run) -> None:
        with suppress(OSError):
            self._lock_file(run).unlink()

    def _draft_plan(self, problem: Problem[Any], cases: Iterable[tuple[str, str]]) -> int:
        """Gather the cases aside: making them may be slow, and other benches must not wait."""
        with self._database.drafting() as sql:
            sql.execute("DROP TABLE IF EXISTS temp.draft")
            sql.execute("CREATE TEMP TABLE draft (position, label, digest TEXT, text, features)")
            rows = (
                (position, storable(label), *_digest_and_pack(text), _features(problem, text))
                for position, (label, text) in enumerate(cases)
            )
            return sql.executemany("INSERT INTO draft VALUES (?,?,?,?,?)", rows).rowcount


def _keep_draft(sql: sqlite3.Connection, run_id: int | None, problem: str) -> None:
    drafted = "FROM draft CROSS JOIN cases USING (digest) WHERE problem = ?"
    sql.execute("INSERT OR IGNORE INTO cases SELECT NULL, ?, digest, text FROM draft", [problem])
    # Replaced, so that a feature which is named later describes the earlier runs too.
    sql.execute(f"REPLACE INTO case_features SELECT cases.id, features {drafted}", [problem])
    sql.execute(
        "INSERT INTO trials (run_id, position, label, case_id)"
        f" SELECT ?, position, label, cases.id {drafted}",
        [run_id, problem],
    )
    sql.execute("DROP TABLE draft")


def _keep_file(sql: sqlite3.Connection, run_id: int | None, file: ProgramFile) -> None:
    row = run_id, os.fsencode(file.name), file.digest, file.content is not None
    sql.execute("INSERT INTO program_files VALUES (?,?,?,?)", row)
    if file.content is not None:
        packed = zlib.compress(file.content)
        sql.execute("INSERT OR IGNORE INTO contents VALUES (?,?)", [file.digest, packed])


def _fits(score: float) -> bool:
    return -(2**63) <= score < 2**63 if isinstance(score, int) else math.isfinite(score)


def _features(problem: Problem[Any], text: str) -> str:
    try:
        return json.dumps(dict(problem.features(problem.parse_case(text))))
    except InputError:  # which is reported when the case is played
        return "{}"


def _digest_and_pack(text: str) -> tuple[str, bytes]:
    data = text.encode()
    return hashlib.sha256(data).hexdigest(), zlib.compress(data)
