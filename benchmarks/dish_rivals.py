"""The other steppers that `dish.py` races: NumPy slices, hand-written AVX2 and Golly."""

import math
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from needs import built_rival, has, skip
from numpy.typing import NDArray

from gridwright.dish import write_dish
from gridwright.dish.engine.vectors import instruction_set
from gridwright.dish.lab.golly import rule_name
from gridwright.dish.rules import Dna
from gridwright.native.target import widest_target

Cells = NDArray[np.uint8]
Trial = Callable[[], float]  # runs once and returns cell updates a second

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)  # no cycle to skip
GOLLY_DAYS, GOLLY_SECONDS = 3, 2  # of a full dish; after which a colony is stopped


def numpy_slices(cells: Cells, days: int) -> Cells:
    changes = np.array(CHAOTIC_DNA, np.int8)
    padded = np.pad(cells.astype(np.int8), 1)
    dish = padded[1:-1, 1:-1]
    for _ in range(days):
        totals = dish + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        np.clip(dish + changes.take(totals), 0, 3, out=dish)
    return dish.astype(np.uint8)


def c_rival(build: Path, side: int, days: int) -> Trial | None:
    if instruction_set(widest_target()) not in ("AVX2", "AVX-512"):
        skip("dish_limit.c", "the processor has no AVX2")
        return None
    if not (program := built_rival("dish_limit.c", build, "gcc", "-O3")):
        return None
    return lambda: float(subprocess.check_output([str(program), str(side), str(days)]).split()[0])


def run_golly(
    folder: Path, days: int, step: int, timeout: float | None = None
) -> tuple[float, int]:
    """The seconds that `in.rle` takes, and the living cells at the end."""
    command = f"bgolly -a RuleLoader -s ./ -M 2000 -m {days} -i {step} in.rle".split()
    start = time.perf_counter()
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=timeout)
    return time.perf_counter() - start, int(said.stdout.split()[-1].replace(b",", b""))


def golly_rival(build: Path, cells: Cells) -> Trial | None:
    if not has("bgolly", "Golly"):
        return None
    write_dish(build / "in.rle", cells, CHAOTIC_DNA)
    return lambda: (
        cells.size * GOLLY_DAYS / (run_golly(build, GOLLY_DAYS, 1)[0] - run_golly(build, 0, 1)[0])
    )


def golly_colony_seconds(folder: Path, dna: Dna, days: int, living: int) -> float:
    """On an unbounded plane, with the best of some sizes of step. Infinite if all are stopped."""
    write_dish(folder / "in.rle", [[3]], dna)  # for the rule beside it
    (folder / "in.rle").write_text(f"x = 1, y = 1, rule = {rule_name(dna)}\nC!\n")
    best, start_up = math.inf, min(run_golly(folder, 0, 1)[0] for _ in range(3))
    for step in days, days & -days:  # one leap, and the greatest power of two that gets there
        with suppress(subprocess.TimeoutExpired):
            seconds, alive = run_golly(folder, days, step, min(best + start_up, GOLLY_SECONDS))
            if alive != living:
                sys.exit("Golly disagrees")
            best = min(best, seconds - start_up)
    return best
