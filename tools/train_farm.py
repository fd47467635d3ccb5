"""Train the farm solver: `python tools/train_farm.py FOLDER`.

It makes the prices and the value from nothing but the guesses in `first_prices.json`; `rounds.py`
says how. If the rounds before the first beam or cramped one lack a policy round, it starts from the
solver's prices, and if they lack a value round, from its value. Each round is saved in the folder,
so the same command goes on after a stop. The result replaces the solver's data only if it does
better on held-out boards.
"""

import argparse
import json
import os
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import takewhile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the processes fill the cores already

import numpy as np
from evolution import Player
from fitting import blank_perceptron, save_perceptron
from held_out import held_out_scores, improves, worst_mean
from rounds import KINDS, Round

from gridwright.errors import InputError
from gridwright.farm.solver import data
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.value.perceptron import Perceptron, parse_perceptron
from gridwright.files import together, write_text
from gridwright.interrupts import unwinding_on_signals
from gridwright.native.entries import load_entries

PRICES, VALUE, JOURNAL = "prices.json", "value.json", "journal.txt"
# Powers of ten. A price in a list is to have a schedule, which starts flat.
FIRST_PRICES = Path(__file__).with_name("first_prices.json")


def read_prices(path: Path) -> Numbers:
    numbers: Numbers = json.loads(path.read_text())
    return numbers


def read_value(folder: Path) -> Perceptron:
    return parse_perceptron((folder / VALUE).read_text())


def read_player(folder: Path) -> Player:
    return Player(read_prices(folder / PRICES), read_value(folder))


def save_numbers(numbers: Numbers, path: Path) -> None:
    """One price a line, to three figures."""
    rounded = json.loads(json.dumps(numbers), parse_float=lambda text: float(f"{float(text):.3g}"))
    groups = (
        f'  "{group}": {{\n'
        + ",\n".join(f'    "{name}": {json.dumps(price)}' for name, price in prices.items())
        + "\n  }"
        for group, prices in rounded.items()
    )
    write_text(path, "{\n" + ",\n".join(groups) + "\n}\n")


def save_player(player: Player, folder: Path) -> None:
    with together():
        save_numbers(player.numbers, folder / PRICES)
        save_perceptron(player.perceptron, folder / VALUE)


def offer(workers: Executor, player: Player, folder: Path, boards: int) -> None:
    """Replace the data in a folder, if the player beats them."""
    new = held_out_scores(workers, *player, boards)
    try:
        old = held_out_scores(workers, *read_player(folder), boards)
    except (InputError, KeyError):  # those data lack a feature or a price, and cannot play
        old = np.zeros(boards)
    for name, scores in ("old", old), ("new", new):
        print(f"Held out, {name}: mean {scores.mean():,.0f}, worst tenth {worst_mean(scores):,.0f}")
    if improves(new, old):
        save_player(player, folder)
        print(f"Saved in {folder}.")
    else:
        print("The old data stay.")


ROUNDS = "policy:30 value:8 beam:12 value:7 beam:18 cramped:8"


def parse_rounds(text: str) -> list[str]:
    """The kind of each round: `beam:2 cramped:1` gives beam, beam, cramped."""
    counts = [part.split(":") for part in text.split()]
    if any(len(part) != 2 or part[0] not in KINDS or not part[1].isdecimal() for part in counts):
        raise argparse.ArgumentTypeError(f"expected KIND:COUNT, with a kind of {', '.join(KINDS)}")
    return [kind for kind, count in counts for _ in range(int(count))]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the work in progress")
    parser.add_argument("--data", type=Path, default=Path(data.__file__).parent, help="to replace")
    parser.add_argument("--rounds", type=parse_rounds, default=ROUNDS, help=f"default: {ROUNDS}")
    parser.add_argument("--batches", type=int, default=8, help="of 128 games and 25 MB, a round")
    parser.add_argument("--twins", type=int, default=160, help="pairs of games a round")
    parser.add_argument("--held-out", type=int, default=160, help="boards")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    first_rounds = set(takewhile({"policy", "value"}.__contains__, options.rounds))
    new_prices, new_value = "policy" in first_rounds, "value" in first_rounds
    rounds = [start := f"start (new prices: {new_prices}, new value: {new_value})", *options.rounds]
    journal = options.folder / JOURNAL
    done = journal.read_text().splitlines() if journal.exists() else []
    if done != rounds[: len(done)]:
        raise SystemExit(f"The rounds in {journal} are not the first of these. Use a new folder.")
    load_entries()
    with unwinding_on_signals(), ProcessPoolExecutor() as workers:
        for kind in rounds[len(done) :]:
            print(f"Round {len(done)} of {len(rounds) - 1}: {kind}", flush=True)
            if kind == start:
                player = Player(
                    read_prices(FIRST_PRICES if new_prices else options.data / PRICES),
                    blank_perceptron() if new_value else read_value(options.data),
                )
            else:
                rng, earlier = np.random.default_rng(len(done)), done.count(kind)
                this = Round(workers, rng, earlier, options.twins, options.batches, options.folder)
                player = KINDS[kind](read_player(options.folder), this)
            done.append(kind)
            with together():
                save_player(player, options.folder)
                write_text(journal, "\n".join(done) + "\n")
        offer(workers, read_player(options.folder), options.data, options.held_out)


if __name__ == "__main__":
    main()
