"""The store's tables, by the format that added them.

A released table never changes, and a new format only adds tables, of which a run may have no rows.
So an upgrade rewrites nothing, and an older store reads as if the new tables were empty.

A new field is written in `writing`, read in `reading` into `records`, shown by `arena.tables`, and
described in docs/store.md.
"""

APPLICATION_ID = int.from_bytes(b"GrWr")

_FORMAT_1 = (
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
_FORMAT_2 = (
    """CREATE TABLE run_details (
        run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
        params TEXT NOT NULL,
        note TEXT,
        git_commit TEXT,
        source BLOB,
        tuning TEXT
    )""",
    """CREATE TABLE program_files (
        run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
        name BLOB NOT NULL,
        digest TEXT NOT NULL,
        is_kept INTEGER NOT NULL,
        PRIMARY KEY (run_id, name)
    ) WITHOUT ROWID""",
    """CREATE TABLE contents (
        content_digest TEXT PRIMARY KEY,
        content BLOB NOT NULL
    )""",
    """CREATE TABLE trial_data (
        run_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (run_id, position),
        FOREIGN KEY (run_id, position) REFERENCES trials ON DELETE CASCADE
    ) WITHOUT ROWID""",
)
_FORMAT_3 = (
    """CREATE TABLE run_rules (
        run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
        title TEXT NOT NULL,
        better INTEGER NOT NULL,
        scoring TEXT NOT NULL,
        criteria TEXT NOT NULL,
        version TEXT NOT NULL,
        definition TEXT NOT NULL
    )""",
    """CREATE TABLE run_builds (
        run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
        flags TEXT NOT NULL,
        build TEXT NOT NULL,
        is_dirty INTEGER NOT NULL
    )""",
    """CREATE TABLE case_features (
        case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
        features TEXT NOT NULL
    )""",
    """CREATE TABLE crowded_trials (
        run_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        PRIMARY KEY (run_id, position),
        FOREIGN KEY (run_id, position) REFERENCES trials ON DELETE CASCADE
    ) WITHOUT ROWID""",
    """CREATE TABLE repeats (
        run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
        label TEXT NOT NULL,
        case_id INTEGER NOT NULL
    )""",
    "CREATE INDEX repeats_by_label ON repeats (run_id, label)",
)
_FORMATS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT_VERSION = len(_FORMATS)


def additions_since(version: int) -> list[str]:
    """The statements that bring a store of this format up to date. A blank file has format 0."""
    return [statement for later in _FORMATS[version:] for statement in later]
