"""The other steppers that `dish.py` races: NumPy slices, hand-written AVX2 and Golly."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from needs import built_rival, has, skip
from numpy.typing import NDArray

from gridwright.dish import write_dish
from gridwright.dish.engine.vectors import instruction_set
from gridwright.dish.rules import Dna
from gridwright.native.target import widest_target

Cells = NDArray[np.uint8]
Trial = Callable[[], float]  # runs once and returns cell updates a second

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)  # no cycle to skip
GOLLY_DAYS = 3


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


def golly_seconds(build: Path, cells: Cells, dna: Dna) -> Callable[[int], float]:
    """What takes some days, and gives Golly's time for them less its time to read the pattern."""
    write_dish(build / "in.rle", cells, dna)

    def seconds(days: int) -> float:
        command, start = f"bgolly -a RuleLoader -s ./ -m {days} -q -q in.rle", time.perf_counter()
        subprocess.run(command.split(), cwd=build, check=True, capture_output=True)
        return time.perf_counter() - start

    return lambda days: seconds(days) - seconds(0)


def golly_rival(build: Path, cells: Cells) -> Trial | None:
    if not has("bgolly", "Golly"):
        return None
    seconds = golly_seconds(build, cells, CHAOTIC_DNA)
    return lambda: cells.size * GOLLY_DAYS / seconds(GOLLY_DAYS)
