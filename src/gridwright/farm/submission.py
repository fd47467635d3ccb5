"""The farm solver as AtCoder runs it: once to compile, without input, and then once a board."""

import gc
import sys

from gridwright.farm.solver.search import find_plan
from gridwright.native.entries import load_entries

CONTEST_SECONDS = 6.0


def submit(started: float) -> None:
    """A board on stdin to a plan on stdout. `started` is `time.monotonic()` at start-up."""
    gc.set_threshold(100_000)  # loading compiled code makes many objects and no garbage
    if sys.argv[1:] == ["ONLINE_JUDGE"]:
        load_entries()
    else:
        rows = ["".join(line.split()) for line in sys.stdin if line.strip()]
        print("\n".join(find_plan(rows, CONTEST_SECONDS, 0, None, started)))
    gc.freeze()  # collecting Numba's objects would delay the exit by half a second
