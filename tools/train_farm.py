"""Tune the farm solver's prices and fit its value, by self-play: `python tools/train_farm.py`.

Each round plays games, takes one step of the evolution strategy, refits the value to the latest
games, and saves both. It can be stopped at any time, and goes on from what was saved.
"""

import argparse
import os
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the processes fill the cores already

import json

import numpy as np
from evolution import evolved, save_numbers
from fitting import refitted, save_perceptron
from rich.progress import track
from self_play import FAMILY, Experience, merged, play_families

from gridwright.farm.solver import data
from gridwright.farm.solver.value.perceptron import parse_perceptron

LEAST_BATCHES = 16  # a value fitted to fewer is likely to be worse than the one it replaces


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(data.__file__).parent,
        help="holds prices.json and value.json; without the latter, a value is fitted from nothing",
    )
    parser.add_argument("--keep-prices", action="store_true", help="only fit the value")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--batches", type=int, default=8, help="of 128 games, in each round")
    parser.add_argument("--memory", type=int, default=64, help="batches to fit to, at 35 MB each")
    parser.add_argument("--seed", type=int, help="by default, every run plays new boards")
    options = parser.parse_args()
    if min(options.memory, options.rounds * options.batches) < LEAST_BATCHES:
        parser.error(f"a fit needs at least {LEAST_BATCHES} batches, played and in memory")
    prices_file, value_file = options.data / "prices.json", options.data / "value.json"

    chance, numbers = np.random.default_rng(options.seed), json.loads(prices_file.read_text())
    perceptron = parse_perceptron(value_file.read_text()) if value_file.exists() else None
    remembered: deque[Experience] = deque(maxlen=options.memory)
    with ProcessPoolExecutor() as workers:

        def start_round() -> list[Future[Experience]]:
            seeds = chance.integers(2**32, size=options.batches).tolist()
            return [workers.submit(play_families, numbers, perceptron, seed) for seed in seeds]

        playing = start_round()
        for rounds_left in track(range(options.rounds)[::-1], "Training"):
            remembered.extend(batches := [batch.result() for batch in playing])
            latest = merged(batches)
            mean, least = latest.finals.mean(), latest.finals.min()
            print(f"Worth of the games: mean {mean:,.0f}, least {least:,.0f}", flush=True)
            if perceptron is not None and not options.keep_prices:
                numbers = evolved(numbers, latest.nudges.T, latest.gains, latest.finals, FAMILY)
                save_numbers(numbers, prices_file)
            playing = start_round() if rounds_left else []  # they play on while the value is fitted
            if perceptron is None or len(remembered) >= LEAST_BATCHES:
                perceptron = refitted(perceptron, merged(remembered), chance)
                save_perceptron(perceptron, value_file)


if __name__ == "__main__":
    main()
