"""How a bench grows with its number of cases: `python benchmarks/bench_scaling.py`.

Ten times the cases may take at most 11 times the time and 1.5 times the memory. The cases are
trivial, one cell for no days, and the program is a shell's `echo`: what is measured is the bench.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

GROWTH = 10
MOST_TIME_RATIO = 11.0
MOST_MEMORY_RATIO = 1.5

TRIVIAL_CASES = ["--width=1", "--height=1", "--days=0"]
# The last line of such a case is the cell's density, and the answer is its symbol.
PROGRAM = """
while read -r line; do density=$line; done
case $density in 0) echo . ;; 1) echo ! ;; 2) echo X ;; 3) echo '#' ;; esac
"""


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


def measure(cases: int, jobs: int) -> Cost:
    """The whole command, from start-up to its JSON report, in a new store."""
    command = [sys.executable, "-m", "gridwright", "dish", "bench", *TRIVIAL_CASES, "--json"]
    command += [f"--seeds=1-{cases}", f"--jobs={jobs}", "--", "sh", "-c", PROGRAM]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"the bench of {cases:,} cases was not all accepted")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000, help="the size of the smaller bench")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()

    costs = []
    for cases in (arguments.cases, GROWTH * arguments.cases):
        costs.append(cost := measure(cases, arguments.jobs))
        print(f"{cases:>7,} cases {cost.seconds:8.2f} s {cost.peak_mb:7.1f} MB", flush=True)
    small, large = costs
    time_ratio, memory_ratio = large.seconds / small.seconds, large.peak_mb / small.peak_mb
    print(f"time:   {time_ratio:.2f} times (at most {MOST_TIME_RATIO:g})")
    print(f"memory: {memory_ratio:.2f} times (at most {MOST_MEMORY_RATIO:g})")
    sys.exit(time_ratio > MOST_TIME_RATIO or memory_ratio > MOST_MEMORY_RATIO)


if __name__ == "__main__":
    main()
