"""Opening the store's SQLite file without harming it, and its transactions."""

import os
import re
import shutil
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from gridwright.arena.store.schema import APPLICATION_ID, FORMAT_VERSION, additions_since
from gridwright.errors import GridwrightError

PATIENCE_SECONDS = 60.0  # with another process that is writing
CHECKPOINT_SECONDS = 0.02

_FULL_DISK_BYTES = 64 * 1024  # SQLite's index of its log takes half of this
# Names, and not `*`, as the folder may hold the user's files too.
_GITIGNORE = "# Written by Gridwright.\n/.gitignore\n/runs.sqlite*\n/run-*.lock\n/tune-*.lock\n"
_UNSHARED = "?mode=ro&vfs=unix-none"
_NAME_OF_NEW = re.compile(r"^CREATE (TABLE|INDEX) ")


class StoreError(GridwrightError):
    """The store cannot be used, or lacks what was asked for."""


class Database:
    """One thread's connection. Every failure is a StoreError that names the file."""

    def __init__(self, path: Path, *, create: bool) -> None:
        """Without `create`, a missing or blank file reads as an empty store and stays as it is."""
        self.path = path
        self._checkpointer: threading.Thread | None = None  # started by the first write
        self._closing = threading.Event()
        with self.explaining():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connect(_address(path) if create or path.exists() else ":memory:")
            try:
                if self._is_blank():
                    if not create:
                        self.close()
                        self._connect(":memory:")
                    self._lay_out()
                self._stand_in_for(additions_since(self._checked_format()))
                self._file = path.stat() if path.exists() else None
                self._connection.execute("PRAGMA synchronous = NORMAL")  # at each checkpoint
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._closing.set()
        if self._checkpointer:
            self._checkpointer.join()
        self._connection.close()

    def is_in_place(self) -> bool:
        """SQLite goes on writing to a file that has been removed, and reports nothing."""
        try:
            return self._file is not None and os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False

    def check_in_place(self) -> None:
        if self._file and not self.is_in_place():
            raise StoreError(f"{self.path}: the store was removed or replaced while in use")

    def rows(self, query: str, *values: object) -> Iterator[sqlite3.Row]:
        with self.explaining():
            cursor = self._connection.execute(query, values)
            while row := cursor.fetchone():
                yield row

    def tuples(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        """As `rows`, but quicker, for a ranking may read a million."""
        with self.explaining():
            cursor = self._connection.execute(query, values)
            cursor.row_factory = None
            while some := cursor.fetchmany(100):
                yield from some

    def row(self, query: str, *values: object) -> Any:
        """The first row, or None."""
        with self.explaining():
            return self._connection.execute(query, values).fetchone()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Within the block, every query sees the store as it was at one moment."""
        with nullcontext() if self._connection.in_transaction else self._transaction("BEGIN"):
            yield

    @contextmanager
    def drafting(self) -> Iterator[sqlite3.Connection]:
        """A transaction for temporary tables, which keeps no other process waiting."""
        with self._transaction("BEGIN"):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, begun only if the whole file has been found sound and is up to date."""
        if not self._checkpointer:
            if (finding := self.row("PRAGMA quick_check(1)")[0]) != "ok":
                raise self._damaged(finding.splitlines()[-1])
            with self._transaction("BEGIN IMMEDIATE"):
                self._upgrade()
            with suppress(OSError), self.path.with_name(".gitignore").open("x") as ignored:
                ignored.write(_GITIGNORE)
            self._checkpointer = threading.Thread(target=self._checkpoint, daemon=True)
            self._checkpointer.start()
        with self._transaction("BEGIN IMMEDIATE"):
            yield self._connection
        self.check_in_place()

    def shrink(self) -> None:
        """Give the space of deleted rows back to the disk."""
        with self.explaining():
            self._connection.executescript("PRAGMA incremental_vacuum")

    def unpack(self, packed: bytes) -> bytes:
        try:
            return zlib.decompress(packed)
        except zlib.error as error:
            raise self._damaged(error) from error

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Within the block, a value that makes no sense is damage that SQLite could not see."""
        try:
            yield
        except (ValueError, TypeError) as error:
            raise self._damaged(error) from error

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.OperationalError as error:  # locked, read-only, a full disk
            cause = "the disk is full" if _is_disk_full(self.path.parent) else error
            raise StoreError(f"{self.path}: the store cannot be used ({cause})") from error
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from error
        except OSError as error:
            raise StoreError(f"{self.path}: the store cannot be used ({error.strerror})") from error

    def _checkpoint(self) -> None:
        """Keep moving commits from the log into the file, so that it stands alone after a kill.

        That waits for the disk, which would slow a bench of quick cases if each commit did it.
        """
        address = f"{self.path.as_uri()}?mode=rw"
        # The log keeps whatever cannot be moved, and the writer reports the cause.
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
            while not self._closing.wait(CHECKPOINT_SECONDS):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self.explaining(), self._connection:
            self._connection.execute(begin)
            yield

    def _connect(self, address: str) -> None:
        self._connection = sqlite3.connect(
            address, timeout=PATIENCE_SECONDS, isolation_level=None, uri=True
        )
        if address.endswith(_UNSHARED):  # keeps the log's index in memory
            self._connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._connection.row_factory = sqlite3.Row
        self._connection.execute("PRAGMA foreign_keys = ON")

    def _is_blank(self) -> bool:
        """Whether the file has nothing in it yet, as another process may just have made it."""
        marks = self.row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        return not any(marks)

    def _lay_out(self) -> None:
        self._choose_file_modes()
        with self._transaction("BEGIN IMMEDIATE"):
            if self._is_blank():  # unless another process came first
                self._connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self._upgrade()

    def _upgrade(self) -> None:
        """Within a transaction, add whatever the file lacks."""
        if statements := additions_since(self._format()):
            for statement in statements:
                self._connection.execute(statement)
            self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _stand_in_for(self, statements: list[str]) -> None:
        """Let an older file be read as it is, by making the tables that it lacks in memory.

        SQLite looks for a table in the file first, so these give way once anyone upgrades it.
        It notices that only in a query that reads the file, so each must name an old table too.
        """
        if statements:
            self._connection.execute("ATTACH ':memory:' AS stand_in")
            for statement in statements:
                self._connection.execute(_NAME_OF_NEW.sub(r"\g<0>stand_in.", statement))

    def _format(self) -> int:
        version: int = self._connection.execute("PRAGMA user_version").fetchone()[0]
        return version

    def _choose_file_modes(self) -> None:
        """With a write-ahead log, readers and a writer never wait for each other."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._connection.executescript(
                    "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
                )
                return
            except sqlite3.OperationalError as error:  # SQLite does not wait for this one lock
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _checked_format(self) -> int:
        version = self._format()
        if self.row("PRAGMA application_id")[0] != APPLICATION_ID or version < 1:
            raise StoreError(f"{self.path}: expected a Gridwright store, found another database")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path}: the store has format {version}, newer than this Gridwright's"
                f" {FORMAT_VERSION}; upgrade Gridwright, or choose another `store`"
            )
        return version

    def _damaged(self, finding: object) -> StoreError:
        return StoreError(
            f"{self.path}: the store is damaged ({finding}) and was left as it is;"
            " move it away, or choose another `store`"
        )


def _is_disk_full(folder: Path) -> bool:
    """SQLite often says only "disk I/O error"."""
    return os.access(folder, os.W_OK) and shutil.disk_usage(folder).free < _FULL_DISK_BYTES


def _address(path: Path) -> str:
    """Even a reader makes files beside the store, unless it is told that it cannot."""
    address = path.as_uri()
    if os.access(path.parent, os.W_OK) or not path.exists() or Path(f"{path}-shm").exists():
        return address
    return address + (_UNSHARED if Path(f"{path}-wal").exists() else "?immutable=1")
