"""Keeping two benches off one run.

The lock is SQLite's, on an empty file: it holds between threads and on any system, and ends with
its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def claiming(path: Path) -> Iterator[bool]:
    """Yield whether the lock was free, and is now held. Raises sqlite3.Error."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
            is_held = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            is_held = False
        yield is_held
