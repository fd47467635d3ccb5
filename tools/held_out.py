"""Whether new numbers play better than the old, on boards that training never sees."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
from boards import FIRST_HELD_OUT_SEED, cramped_board, usual_board

from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.search import play_on
from gridwright.farm.solver.value.perceptron import Perceptron
from gridwright.native.records import Array

WIDTH = 8
WORST_SHARE = 0.1
CRAMPED_ONE_IN = 5


def game_on(rows: list[str], numbers: Numbers, perceptron: Perceptron, width: int) -> Playthrough:
    return play_on(Playthrough(new_farm(rows)), numbers, perceptron, [FixedWidths(width)], 0)


def score_of(numbers: Numbers, perceptron: Perceptron, seed: int) -> int:
    rows = usual_board(seed) if seed % CRAMPED_ONE_IN else cramped_board(seed)
    return game_on(rows, numbers, perceptron, WIDTH).score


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
