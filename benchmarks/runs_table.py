"""How long `runs list` and `runs rank` take on a large store, and on one twice as large."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from gridwright.arena.sources import seeded_cases
from gridwright.arena.store import Store
from gridwright.arena.store.reading import FILE_NAME
from gridwright.farm import PROBLEM

RUNS, CASES, REPEATS = 200, 1000, 5


def add_runs(folder: str, cases: list[tuple[str, str]]) -> None:
    """With made-up results, all at once, as a bench would sync each to the disk."""
    with Store(folder) as store:
        for number in range(RUNS):
            store.create_run(
                problem=PROBLEM,
                name=None,
                command=["./a.out"],
                folder=folder,
                limits=PROBLEM.limits,
                cases=cases,
                params={"K": str(number)},
            )
    with closing(sqlite3.connect(Path(folder, FILE_NAME))) as connection, connection:
        connection.execute(
            "UPDATE trials SET (verdict, score, message, warnings, cpu_seconds, peak_mb)"
            " = ('AC', 2000000 + random() % 50000, 'plants harvested: 2,000,000', '[]', 1.5, 20)"
        )


def seconds(verb: str, folder: str) -> float:
    command = [sys.executable, "-m", "gridwright", "runs", *verb.split(), "--store", folder]
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    cases = list(seeded_cases(PROBLEM, range(CASES)))
    with tempfile.TemporaryDirectory() as folder:
        for runs in RUNS, 2 * RUNS:
            add_runs(folder, cases)
            for verb in "list", "rank", "rank --by rocks@4":
                times = sorted(seconds(verb, folder) for _ in range(REPEATS))
                print(
                    f"runs {verb}, {runs} runs of {CASES:,} cases:"
                    f" median {times[REPEATS // 2]:.2f} s, slowest {times[-1]:.2f} s"
                )


if __name__ == "__main__":
    main()
