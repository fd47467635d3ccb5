"""Train the farm solver: `python tools/train_farm.py FOLDER`.

It starts from the solver's prices. The first rounds fit a value from nothing, by self-play, and the
later ones evolve the prices and that value together. Each round is saved in the folder, so the same
command goes on after a stop. The result replaces the solver's data only if it does better on
held-out boards.
"""

import argparse
import json
import os
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the processes fill the cores already

import numpy as np
from evolution import Player, genome_of, play_twins, save_numbers, step_from
from fitting import refitted, save_perceptron
from held_out import board_of, held_out_scores, improves, worst_mean
from self_play import Experience, merged, play_families, training_seed

from gridwright.errors import InputError
from gridwright.farm.solver import data
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.value.perceptron import Perceptron, parse_perceptron
from gridwright.files import together, write_text, writing
from gridwright.interrupts import unwinding_on_signals
from gridwright.native.entries import load_entries

PRICES, VALUE, ROUNDS_DONE = "prices.json", "value.json", "rounds-done.txt"


def read_prices(folder: Path) -> Numbers:
    numbers: Numbers = json.loads((folder / PRICES).read_text())
    return numbers


def read_value(folder: Path) -> Perceptron:
    return parse_perceptron((folder / VALUE).read_text())


def read_player(folder: Path) -> Player:
    return Player(read_prices(folder), read_value(folder))


def save_player(player: Player, folder: Path) -> None:
    with together():
        save_numbers(player.numbers, folder / PRICES)
        save_perceptron(player.perceptron, folder / VALUE)


def fitting_round(
    workers: Executor, numbers: Numbers, done: int, batches: int, folder: Path
) -> Player:
    """The first round has no value to play by. The fit is to the later half of all games."""
    rng, perceptron = np.random.default_rng(done), read_value(folder) if done else None
    seeds = rng.integers(2**32, size=batches).tolist()
    games = merged(workers.map(partial(play_families, numbers, perceptron), seeds))
    print(f"Worth of the games: mean {games.finals.mean():,.0f}, least {games.finals.min():,.0f}")
    files = [folder / f"games-{each + 1}.npz" for each in range(done - done // 2, done + 1)]
    with writing(files[-1]) as file:
        np.savez(file, *games)
    remembered = merged(Experience(*np.load(each).values()) for each in files if each.exists())
    return Player(numbers, refitted(perceptron, remembered, rng))


def evolving_round(workers: Executor, player: Player, done: int, twins: int) -> Player:
    rng = np.random.default_rng(done)
    genome = genome_of(player, play_families(*player, seed=done))
    boards = [board_of(training_seed(rng)) for _ in range(twins)]
    nudges = rng.choice([-1.0, 1.0], (twins, len(genome.first_peaks)))
    margins = np.array(list(workers.map(partial(play_twins, player, genome), boards, nudges)))
    return genome.nudged(player, step_from(nudges, margins, genome.first_peaks))


def offer(workers: Executor, player: Player, folder: Path, boards: int) -> None:
    """Replace the data in a folder, if the player beats them."""
    new = held_out_scores(workers, *player, boards)
    try:
        old = held_out_scores(workers, *read_player(folder), boards)
    except InputError:  # that value was fitted to other features, and cannot play
        old = np.zeros(boards)
    for name, scores in ("old", old), ("new", new):
        print(f"Held out, {name}: mean {scores.mean():,.0f}, worst tenth {worst_mean(scores):,.0f}")
    if improves(new, old):
        save_player(player, folder)
        print(f"Saved in {folder}.")
    else:
        print("The old data stay.")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the work in progress")
    parser.add_argument("--data", type=Path, default=Path(data.__file__).parent, help="to replace")
    parser.add_argument("--fits", type=int, default=9, help="rounds; 0 keeps the solver's value")
    parser.add_argument("--batches", type=int, default=8, help="of 128 games and 25 MB, in each")
    parser.add_argument("--steps", type=int, default=4, help="rounds of evolution")
    parser.add_argument("--twins", type=int, default=400, help="pairs of games in each")
    parser.add_argument("--held-out", type=int, default=160, help="boards")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    counter = options.folder / ROUNDS_DONE
    first = int(counter.read_text()) if counter.exists() else 0
    rounds = options.fits + options.steps
    load_entries()
    with unwinding_on_signals(), ProcessPoolExecutor() as workers:
        for done in range(first, rounds):
            print(f"Round {done + 1} of {rounds}", flush=True)
            last = options.folder if done else options.data
            if done < options.fits:
                player = fitting_round(
                    workers, read_prices(last), done, options.batches, options.folder
                )
            else:
                player = evolving_round(workers, read_player(last), done, options.twins)
            with together():
                save_player(player, options.folder)
                write_text(counter, f"{done + 1}\n")
        offer(workers, read_player(options.folder), options.data, options.held_out)


if __name__ == "__main__":
    main()
