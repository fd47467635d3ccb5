"""The store's tables and columns. A new column begins here.

A released format never changes. So a new column also takes a new FORMAT_VERSION and an upgrade from
the format before, to be written in `database`. `records` then gains the field, `queries` writes and
reads it, `arena.tables` shows it, and docs/store.md describes it.
"""

APPLICATION_ID = int.from_bytes(b"GrWr")
FORMAT_VERSION = 1

SCHEMA = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        problem TEXT NOT NULL,
        name TEXT,
        command TEXT,
        folder BLOB NOT NULL,
        limit_seconds REAL NOT NULL,
        limit_mb REAL NOT NULL,
        started TEXT NOT NULL,
        release TEXT NOT NULL,
        planned INTEGER NOT NULL
    )""",
    """CREATE TABLE cases (
        id INTEGER PRIMARY KEY,
        problem TEXT NOT NULL,
        digest TEXT NOT NULL,
        text BLOB NOT NULL,
        UNIQUE (digest, problem)
    )""",
    """CREATE TABLE trials (
        run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
        position INTEGER NOT NULL,
        label TEXT NOT NULL,
        case_id INTEGER NOT NULL REFERENCES cases,
        verdict TEXT,
        score INTEGER,
        message TEXT,
        warnings TEXT,
        cpu_seconds REAL,
        peak_mb REAL,
        PRIMARY KEY (run_id, position)
    ) WITHOUT ROWID""",
    "CREATE INDEX trials_by_score ON trials (case_id, verdict, score)",
    "CREATE INDEX trials_by_case ON trials (run_id, case_id, position)",
    """CREATE TABLE printed (
        run_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        output BLOB NOT NULL,
        stderr BLOB NOT NULL,
        PRIMARY KEY (run_id, position),
        FOREIGN KEY (run_id, position) REFERENCES trials ON DELETE CASCADE
    )""",
)
