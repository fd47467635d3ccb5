"""Tune the farm solver's prices and fit its value, by self-play: `python tools/train_farm.py`.

Each round plays games, takes one step of the evolution strategy, and refits the value to the latest
games. Every few rounds the result plays held-out boards, and replaces the data only if it does
better there. It can be stopped at any time, and goes on from what was saved.
"""

import argparse
import os
from collections import deque
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the processes fill the cores already

import json

import numpy as np
from evolution import evolved, save_numbers
from fitting import refitted, save_perceptron
from held_out import held_out_scores, improves, worst_mean
from rich.progress import track
from self_play import FAMILY, Experience, merged, play_families

from gridwright.farm.solver import data
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.value.perceptron import Perceptron, parse_perceptron
from gridwright.native.entries import load_entries
from gridwright.native.records import Array


class Keeper:
    """The data in a folder, and how they do on the held-out boards."""

    def __init__(self, folder: Path, workers: Executor, boards: int, afresh: bool) -> None:
        self.prices_file, self.value_file = folder / "prices.json", folder / "value.json"
        self.workers, self.boards = workers, boards
        self.numbers: Numbers = json.loads(self.prices_file.read_text())
        self.perceptron = None if afresh else parse_perceptron(self.value_file.read_text())
        self.standing = self.perceptron and self.measure(self.numbers, self.perceptron)

    def measure(self, numbers: Numbers, perceptron: Perceptron) -> Array:
        scores = held_out_scores(self.workers, numbers, perceptron, self.boards)
        print(f"Held out: mean {scores.mean():,.0f}, worst tenth {worst_mean(scores):,.0f}")
        return scores

    def offer(self, numbers: Numbers, perceptron: Perceptron) -> None:
        scores = self.measure(numbers, perceptron)
        if self.standing is None or improves(scores, self.standing):
            save_numbers(numbers, self.prices_file)
            save_perceptron(perceptron, self.value_file)
            self.numbers, self.standing = numbers, scores
            print("Saved.")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    folder = Path(data.__file__).parent
    parser.add_argument("--data", type=Path, default=folder, help="has prices.json and value.json")
    parser.add_argument("--afresh", action="store_true", help="fit a value from nothing")
    parser.add_argument("--keep-prices", action="store_true", help="only fit the value")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--batches", type=int, default=16, help="of 128 games, in each round")
    parser.add_argument("--memory", type=int, default=32, help="batches to fit to, at 50 MB each")
    parser.add_argument("--share", type=float, default=0.3, help="of each fit that is taken up")
    parser.add_argument("--held-out", type=int, default=160, help="boards")
    parser.add_argument("--every", type=int, default=3, help="rounds between tries on them")
    parser.add_argument("--seed", type=int, help="by default, every run plays new boards")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    rng = np.random.default_rng(options.seed)
    remembered: deque[Experience] = deque(maxlen=options.memory)
    load_entries()
    with ProcessPoolExecutor() as workers:
        keeper = Keeper(options.data, workers, options.held_out, options.afresh)
        numbers, perceptron = keeper.numbers, keeper.perceptron

        def start_round() -> list[Future[Experience]]:
            seeds = rng.integers(2**32, size=options.batches).tolist()
            return [workers.submit(play_families, numbers, perceptron, seed) for seed in seeds]

        playing = start_round()
        for rounds_left in track(range(options.rounds)[::-1], "Training"):
            remembered.extend(batches := [batch.result() for batch in playing])
            latest = merged(batches)
            mean, least = latest.finals.mean(), latest.finals.min()
            print(f"Worth of the games: mean {mean:,.0f}, least {least:,.0f}", flush=True)
            if perceptron is not None and not options.keep_prices:
                numbers = evolved(numbers, latest.nudges.T, latest.gains, latest.finals, FAMILY)
            playing = start_round() if rounds_left else []  # they play on while the value is fitted
            perceptron = refitted(perceptron, merged(remembered), options.share, rng)
            if rounds_left % options.every == 0:
                keeper.offer(numbers, perceptron)
                numbers = keeper.numbers  # prices that did not pay are not built on


if __name__ == "__main__":
    main()
