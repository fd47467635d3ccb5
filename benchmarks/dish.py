"""How fast the dish is stepped: `python benchmarks/dish.py`.

The steppers take turns, so that a busy machine slows them alike, and each reports its best time.
One thread is timed by the CPU clock and two by the wall clock. Our times include checking, packing
and cycle detection; the C rival's own do not. Exits with status 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np
from dish_processes import bytes_a_cell, release_rate, start_up_ratio, survey_rate_and_peak
from dish_rivals import CHAOTIC_DNA, Cells, Trial, c_rival, golly_rival, numpy_slices

from gridwright.dish import Culture, new_dish, simulate
from gridwright.dish.engine.big_integer import BigIntegerStepper
from gridwright.dish.engine.vectors import instruction_set
from gridwright.dish.rules import CONTEST_SIDE, grow_plainly
from gridwright.native.target import widest_target

SIDE, DAYS, NUMPY_DAYS = 2048, 2000, 20
C_REPEATS = 5  # the C rival reports its best of so many, so ours get as many
ONE, TWO, HUGE, C = "one thread", "two threads", "huge dish, one thread", "our own C prototype"
NUMPY, GOLLY = "NumPy slices", "Golly"
RELEASE_ONE, RELEASE_TWO = "the release, one thread", "the release, two threads"
APART, LONG = "two halves, a process each", "one thread, many runs"


def timed(
    grow: Callable[[int], object],
    cells: Cells,
    days: int,
    repeats: int = 1,
    clock: Callable[[], float] = time.process_time,
) -> Trial:
    def once() -> float:
        start = clock()
        grow(days)
        return cells.size * days / (clock() - start)

    return lambda: max(once() for _ in range(repeats))


def grow_half(side: int, days: int) -> None:
    simulate(half_dish(side), CHAOTIC_DNA, days, threads=1)


@cache
def half_dish(side: int) -> Cells:
    return new_dish(side, side)[: side // 2]


def grow_halves(processes: Executor, side: int, days: int) -> None:
    list(processes.map(grow_half, [side] * 2, [days] * 2))


def full_dish_trials(cells: Cells, days: int, build: Path) -> dict[str, Trial]:
    """Ours and its rivals, on one thread."""
    one = partial(simulate, cells, CHAOTIC_DNA, threads=1)
    if not np.array_equal(one(3), numpy_slices(cells, 3)):
        sys.exit("the steppers disagree")
    trials = {
        ONE: timed(one, cells, days, C_REPEATS),
        C: c_rival(build, len(cells), days),
        NUMPY: timed(partial(numpy_slices, cells), cells, NUMPY_DAYS),
        GOLLY: golly_rival(build, cells),
    }
    return {name: trial for name, trial in trials.items() if trial}


def large_trials(options: argparse.Namespace, build: Path, processes: Executor) -> dict[str, Trial]:
    cells, huge = (new_dish(side, side) for side in (options.size, options.huge))
    days = options.days
    one, two = (partial(simulate, cells, CHAOTIC_DNA, threads=count) for count in (1, 2))
    if not np.array_equal(one(days), two(days)):
        sys.exit("one thread and two disagree")
    halves = partial(grow_halves, processes, options.size)
    trials = full_dish_trials(cells, days, build)
    for threads, name in enumerate([RELEASE_ONE, RELEASE_TWO] if options.release else [], 1):
        trials[name] = partial(
            release_rate, options.release, options.size, days, threads, C_REPEATS
        )
    return trials | {
        TWO: timed(two, cells, days, C_REPEATS, time.perf_counter),
        # What the two cores give when nothing has to be shared.
        APART: timed(halves, cells, days, C_REPEATS, time.perf_counter),
        # As long as the huge dish takes, so that neither can pick a quiet moment.
        LONG: timed(lambda _: [one(days) for _ in range(huge.size // cells.size)], huge, days),
        HUGE: timed(partial(simulate, huge, CHAOTIC_DNA, threads=1), huge, days),
    }


def contest_trials() -> dict[str, Trial]:
    cells = new_dish(CONTEST_SIDE, CONTEST_SIDE)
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
    print(f"\n{title:<30}cell updates a second")
    for name, rate in best.items():
        print(f"  {name:<28}{rate:.2e}", flush=True)
    return best


def meets(name: str, figure: float, least: float = 0, most: float = float("inf")) -> bool:
    met = least <= figure <= most
    target = f"at least {least:g}" if least else f"at most {most:g}"
    print(f"  {name:<54}{figure:>10,.2f}  {'met' if met else 'MISSED'}: {target}", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=SIDE, help="side of the large dish")
    parser.add_argument(
        "--days", type=int, default=DAYS, help="days for the large and the huge dish"
    )
    parser.add_argument("--huge", type=int, default=16384, help="side of the huge dish")
    parser.add_argument("--programs", type=int, default=400_000, help="for the survey")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--release", type=Path, metavar="DIR", help="a checkout of 9e81a25")
    options = parser.parse_args()

    print(f"Instruction set: {instruction_set(widest_target())}")
    with tempfile.TemporaryDirectory() as build, ProcessPoolExecutor(2) as processes:
        title = f"{options.size} x {options.size}, {options.days} days"
        rates = race(title, large_trials(options, Path(build), processes), options.rounds)
    race(f"{CONTEST_SIDE} x {CONTEST_SIDE}", contest_trials(), options.rounds)
    _, few_peak = survey_rate_and_peak(options.programs // 10)
    survey_rate, peak = survey_rate_and_peak(options.programs)
    print("\nTargets")
    results = [
        C not in rates or meets("one thread against C", rates[ONE] / rates[C], least=0.95),
        *(
            meets(f"{ours} against the release", rates[ours] / rates[theirs], least=1)
            for ours, theirs in [(ONE, RELEASE_ONE), (TWO, RELEASE_TWO)]
            if theirs in rates
        ),
        meets("two threads against two processes", rates[TWO] / rates[APART], least=0.9),
        meets("the huge dish against the large", rates[HUGE] / rates[LONG], least=0.85),
        meets(
            "bytes a cell of the huge dish, beyond the input", bytes_a_cell(options.huge), most=3
        ),
        meets("programs surveyed a CPU second, whole process", survey_rate, least=40_000),
        meets("the survey's peak memory against a tenth as many", peak / few_peak, most=1.1),
        meets("`dish solve` on the sample against `--version`", start_up_ratio(), most=1.5),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
