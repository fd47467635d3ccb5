"""The farm solver as AtCoder runs it: once to prepare, without input, and then once a board."""

import sys

from gridwright.farm.solver.budget import Clock
from gridwright.farm.solver.search import find_plan, warm_up

CONTEST_SECONDS = 6.0


def submit(started: float) -> None:
    """A board on stdin to a plan on stdout. `started` is `time.monotonic()` at start-up."""
    if sys.argv[1:] == ["ONLINE_JUDGE"]:
        warm_up()
    else:
        rows = ["".join(line.split()) for line in sys.stdin if line.strip()]
        print("\n".join(find_plan(rows, Clock(CONTEST_SECONDS, started + warm_up()), 0)))
