"""Small colonies in large dishes, against a full dish and against Golly.

Stepping alone runs from the packed dish to the packed dish. Golly's time to read its input is
taken off likewise. Everything has one thread, and gives its best and its worst of some rounds.
"""

import argparse
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from dish_processes import GRIDWRIGHT
from dish_rivals import CHAOTIC_DNA, Cells, golly_seconds
from needs import has

from gridwright.dish import new_dish, simulate
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.stepper import Stepper
from gridwright.dish.rules import Dna

DNAS = {
    "regular": (0, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3),
    "chaotic": CHAOTIC_DNA,
}
SIDE, DAYS = 16384, 1000
PAIR_SIDE, PAIR_DAYS = 8192, 2000


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def stepping_seconds(cells: Cells, dna: Dna, days: int) -> float:
    stepper = Stepper(cells, dna, threads=1)
    return seconds_of(lambda: deque(passes(stepper, days), maxlen=0))


def colonies(side: int, *places: int) -> Cells:
    cells = np.zeros((side, side), np.uint8)
    cells[places, places] = 3
    return cells


def report(trials: dict[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(rounds):
        for name, trial in trials.items():
            times[name].append(trial())
    for name, each in times.items():
        print(f"  {name:<34}{min(each):8.3f} s to {max(each):.3f} s", flush=True)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--days", type=int, default=DAYS, help="for the lone colonies")
    parser.add_argument("--dnas", nargs="+", choices=DNAS, default=list(DNAS))
    options = parser.parse_args()
    simulate(colonies(2048, 0), CHAOTIC_DNA, 1)  # compiles

    def simulating(cells: Cells, dna: Dna) -> Callable[[], float]:
        return partial(seconds_of, partial(simulate, cells, dna, PAIR_DAYS, threads=1))

    print(f"`simulate`, {PAIR_SIDE} x {PAIR_SIDE}, {PAIR_DAYS:,} days")
    pair = colonies(PAIR_SIDE, PAIR_SIDE // 4, 3 * PAIR_SIDE // 4)
    full = {"a full chaotic dish": simulating(new_dish(PAIR_SIDE, PAIR_SIDE), CHAOTIC_DNA)}
    pairs = {f"two {name} colonies": simulating(pair, DNAS[name]) for name in options.dnas}
    report(full | pairs, options.rounds)

    lone = colonies(SIDE, SIDE // 2)
    for name in options.dnas:
        dna = DNAS[name]
        print(f"One {name} colony, {SIDE} x {SIDE}, {options.days:,} days")
        with tempfile.TemporaryDirectory() as folder:
            start = [
                "--size",
                f"{SIDE}x{SIDE}",
                "--fill=center",
                f"--dna={','.join(map(str, dna))}",
            ]
            command = [*GRIDWRIGHT, "dish", "run", *start, f"--days={options.days}", "--threads=1"]
            running = partial(subprocess.run, check=True, cwd=folder, stderr=subprocess.DEVNULL)
            trials: dict[str, Callable[[], float]] = {
                "stepping alone": partial(stepping_seconds, lone, dna, options.days),
                "`dish run --out last.rle`": partial(
                    seconds_of, partial(running, [*command, "--out=last.rle"])
                ),
            }
            if has("bgolly", "Golly"):
                trials["Golly"] = partial(golly_seconds(Path(folder), lone, dna), options.days)
            report(trials, options.rounds)


if __name__ == "__main__":
    main()
