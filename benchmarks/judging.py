"""What judging costs: `python benchmarks/judging.py`.

Each figure is the best of a few rounds, inside a running process. The exchanges are with a real
program, and count only the judge's own CPU time. The trivial program is timed by the wall clock,
also as a whole command, which includes starting Python and a reaper. Exits with status 1 if a
target is missed. To time another release, put its `src` on PYTHONPATH.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat

from gridwright import bulbs, farm
from gridwright.arena.running import run_case
from gridwright.bulbs.rules import MOST_EXPERIMENTS
from gridwright.problem import Limits, Result

FARM_DATA = Path(__file__).parents[1] / "tests" / "farm" / "data"
ROUNDS, SHORT_ROUNDS = 5, 40
ROOMY = Limits(seconds=60, memory_mb=1024)
SIZE = 100
TRIVIAL = ["printf", r"!\n100\n100\n100\n"]
FARM_TARGET_SECONDS, EXCHANGE_TARGET_SECONDS = 0.5, 2.0

# In a room of H lamps, the first column is a right answer.
ASKER = f"""
import os, sys
size = int(input())
rows = ["1".ljust(size, "0") + "\\n"] * size
def send(*lines):
    for piece in lines if sys.argv[1] == "line" else ["".join(lines)]:
        os.write(1, piece.encode())
for _ in range({MOST_EXPERIMENTS}):
    send("?\\n", *rows)
    input()
send("!\\n", *rows)
"""


def best_seconds(
    judge: Callable[[], Result], clock: Callable[[], float], rounds: int = ROUNDS
) -> float:
    if not (result := judge()).accepted:
        sys.exit(f"{result.verdict}: {result.message}")
    return min(repeat(judge, timer=clock, repeat=rounds, number=1))


def farm_plan_seconds() -> float:
    board = farm.PROBLEM.read_case(FARM_DATA / "strong.in")
    judge = partial(farm.PROBLEM.judge_file, board, FARM_DATA / "strong.plan")
    return best_seconds(judge, time.perf_counter)


def exchange_seconds(flush_each: str) -> float:
    room = bulbs.Room(("H" * SIZE,) * SIZE)
    command = [sys.executable, "-c", ASKER, flush_each]
    return best_seconds(
        lambda: run_case(bulbs.PROBLEM, room, command, ROOMY).result, time.process_time
    )


def trivial_run_seconds() -> float:
    room = bulbs.Room(("HHH",) * 3)
    return best_seconds(
        lambda: run_case(bulbs.PROBLEM, room, TRIVIAL, ROOMY).result,
        time.perf_counter,
        SHORT_ROUNDS,
    )


def whole_command_seconds() -> float:
    command = [sys.executable, "-m", "gridwright", "bulbs", "judge", "-", "--", *TRIVIAL]
    room = b"3\nHHH\nHHH\nHHH\n"
    judge = partial(subprocess.run, command, input=room, capture_output=True, check=True)
    return min(repeat(judge, repeat=SHORT_ROUNDS, number=1))


def main() -> None:
    exchange = f"{MOST_EXPERIMENTS:,} experiments at N = {SIZE}, flushed by the"
    figures = [
        ("A strong farm plan", farm_plan_seconds(), FARM_TARGET_SECONDS),
        (f"{exchange} message", exchange_seconds("message"), EXCHANGE_TARGET_SECONDS),
        (f"{exchange} line", exchange_seconds("line"), EXCHANGE_TARGET_SECONDS),
    ]
    for name, seconds, target in figures:
        print(f"{name:<55}{seconds:7.3f} s  (target {target:g} s)")
    print(f"{'One run of a trivial program':<55}{1000 * trivial_run_seconds():7.2f} ms")
    print(f"{'The same as a whole command':<55}{1000 * whole_command_seconds():7.2f} ms")
    sys.exit(any(seconds > target for _, seconds, target in figures))


if __name__ == "__main__":
    main()
