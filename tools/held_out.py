"""Whether new numbers play better than the old, on boards that training never sees."""

from concurrent.futures import Executor
from functools import partial

import numpy as np

from gridwright.farm import generate
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.search import play_on
from gridwright.farm.solver.value.perceptron import Perceptron
from gridwright.native.records import Array

FIRST_HELD_OUT_SEED = 500_000  # between the boards of the figures and those of training
WIDTH = 8
WORST_SHARE = 0.1


def board_of(seed: int) -> list[str]:
    """One in five has its gate walled into a corner, since a value can fail on those alone."""
    rows = [list(row) for row in generate(seed).rows]
    if seed % 5 == 0:
        rows, wall = [["." if cell == "W" else cell for cell in row] for row in rows], 2 + seed % 11
        for y in range(wall + 1):
            rows[y][wall - y] = "#"
        rows[0][0] = "W"
    return ["".join(row) for row in rows]


def game_on(rows: list[str], numbers: Numbers, perceptron: Perceptron, width: int) -> Playthrough:
    return play_on(Playthrough(new_farm(rows)), numbers, perceptron, [FixedWidths(width)], 0)


def score_of(numbers: Numbers, perceptron: Perceptron, seed: int) -> int:
    return game_on(board_of(seed), numbers, perceptron, WIDTH).score


def held_out_scores(
    workers: Executor, numbers: Numbers, perceptron: Perceptron, boards: int
) -> Array:
    seeds = range(FIRST_HELD_OUT_SEED, FIRST_HELD_OUT_SEED + boards)
    return np.array(list(workers.map(partial(score_of, numbers, perceptron), seeds)))


def worst_mean(scores: Array) -> float:
    return float(np.sort(scores)[: max(1, round(WORST_SHARE * len(scores)))].mean())


def improves(scores: Array, standing: Array) -> bool:
    """Both the mean and the worst boards must gain."""
    return bool(scores.mean() > standing.mean()) and worst_mean(scores) > worst_mean(standing)
