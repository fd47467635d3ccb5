"""How fast the dish is stepped: `python benchmarks/dish.py`.

The steppers take turns, so that a busy machine slows them alike, and each reports its best round.
One thread is timed by the CPU clock and all cores by the wall clock. Our times include checking and
packing the cells; the C rival's own do not. Exits with status 1 if `simulate` misses its target.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridwright.dish import Culture, simulate
from gridwright.dish.engine.big_integer import BigIntegerStepper
from gridwright.dish.engine.vectors import instruction_set
from gridwright.dish.rules import CONTEST_SIDE, grow_plainly

Cells = NDArray[np.uint8]
Clock = Callable[[], float]
Trial = Callable[[], float]  # runs once and returns cell updates a second

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)  # no cycle to skip
NUMPY_DAYS = 20
TARGET_SPEED_UP = 50
OURS, NUMPY = "simulate, one thread", "NumPy slices"


def numpy_slices(cells: Cells, days: int) -> Cells:
    changes = np.array(CHAOTIC_DNA, np.int8)
    padded = np.pad(cells.astype(np.int8), 1)
    dish = padded[1:-1, 1:-1]
    for _ in range(days):
        totals = dish + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        np.clip(dish + changes.take(totals), 0, 3, out=dish)
    return dish.astype(np.uint8)


def random_cells(side: int) -> Cells:
    return np.random.default_rng(1).integers(0, 4, (side, side), dtype=np.uint8)


def timed(
    grow: Callable[[int], object], cells: Cells, days: int, clock: Clock = time.process_time
) -> Trial:
    def trial() -> float:
        start = clock()
        grow(days)
        return cells.size * days / (clock() - start)

    return trial


def c_rival(rivals: Path, build: Path, side: int, days: int) -> dict[str, Trial]:
    source, program = rivals / "baselines" / "dish_limit.c", build / "dish_limit"
    if not (source.exists() and shutil.which("gcc") and instruction_set() == "AVX2"):
        print(f"Skipping the C rival, which needs {source}, gcc and AVX2.", file=sys.stderr)
        return {}
    subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program], check=True)

    def trial() -> float:
        return float(subprocess.check_output([str(program), str(side), str(days)]).split()[0])

    return {"AVX2 in C, one thread": trial}


def large_trials(side: int, days: int) -> dict[str, Trial]:
    cells = random_cells(side)
    if not np.array_equal(simulate(cells, CHAOTIC_DNA, 3), numpy_slices(cells, 3)):
        sys.exit("simulate and NumPy disagree")
    grow = partial(simulate, cells, CHAOTIC_DNA)
    return {
        OURS: timed(partial(grow, threads=1), cells, days),
        "simulate, all cores": timed(grow, cells, days, time.perf_counter),
        NUMPY: timed(partial(numpy_slices, cells), cells, NUMPY_DAYS),
    }


def contest_trials() -> dict[str, Trial]:
    cells = random_cells(CONTEST_SIDE)
    dish = tuple(row.tobytes() for row in cells)
    return {
        "simulate": timed(partial(simulate, cells, CHAOTIC_DNA), cells, 1_000_000),
        "big integer": timed(BigIntegerStepper(dish, CHAOTIC_DNA).advance, cells, 20_000),
        "plain rules": timed(lambda n: grow_plainly(Culture(dish, CHAOTIC_DNA, n)), cells, 200),
    }


def race(title: str, trials: dict[str, Trial], rounds: int) -> dict[str, float]:
    best = dict.fromkeys(trials, 0.0)
    for _ in range(rounds):
        for name, trial in trials.items():
            best[name] = max(best[name], trial())
    print(f"\n{title:<28}cell updates a second")
    for name, rate in best.items():
        print(f"  {name:<26}{rate:.2e}")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=2048, help="side of the large dish")
    parser.add_argument("--days", type=int, default=2000, help="days for the large dish")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--rivals", type=Path, default=Path("../shared"), help="holds baselines/dish_limit.c"
    )
    options = parser.parse_args()
    side, days = options.size, options.days

    print(f"Instruction set: {instruction_set()}")
    with tempfile.TemporaryDirectory() as build:
        trials = large_trials(side, days) | c_rival(options.rivals, Path(build), side, days)
        rates = race(f"{side} x {side}, {days} days", trials, options.rounds)
    race(f"{CONTEST_SIDE} x {CONTEST_SIDE}", contest_trials(), options.rounds)
    speed_up = rates[OURS] / rates[NUMPY]
    print(f"\nOne thread is {speed_up:.0f} times as fast as NumPy (target: {TARGET_SPEED_UP}).")
    sys.exit(speed_up < TARGET_SPEED_UP)


if __name__ == "__main__":
    main()
