"""The farm's worst boards: `python benchmarks/farm_boards.py FAMILY...`.

shut-in   every board among 50,000 seeds whose gate cannot reach most of the soil
pockets   a gate walled into 1 to 100 cells, anywhere and in a corner
walls     a gate inside rock 2 to 12 thick, in the middle, at an edge and in a corner
ordinary  1,000 boards as they come
rock-30   boards of 30% rock, and `rock-50` of 50%
late      ordinary boards, taken over after 40 idle turns
"""

import argparse
import itertools
import random
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy import ndimage

from gridwright import farm
from gridwright.farm.land import AREA, NEIGHBOURS, SIZE

Boards = Iterator[tuple[str, farm.Board]]

FIRST_SEED = 100_000  # of boards that no other figure or tuning uses
POCKET_SIZES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 42, 52, 65, 80, 100)
CORNERS = (0, SIZE - 1, AREA - SIZE, AREA - 1)
IDLE_TURNS = 40


def board_of(cells: list[str]) -> farm.Board:
    return farm.Board(tuple("".join(cells[top : top + SIZE]) for top in range(0, AREA, SIZE)))


def shut_in() -> Boards:
    for seed in range(50_000):
        board = farm.generate(seed)
        cells = np.frombuffer("".join(board.rows).encode(), "S1").reshape(SIZE, SIZE)
        parts, _ = ndimage.label(cells != b"#")
        if (size := (parts == parts[cells == b"W"]).sum()) < AREA / 2:
            yield f"seed {seed}, a pocket of {size}", board


def pockets() -> Boards:
    for seed, (size, cornered) in enumerate(itertools.product(POCKET_SIZES, (0, 1)), FIRST_SEED):
        chance = random.Random(seed)
        cells = list("".join(farm.generate(seed).rows).replace("W", "."))
        inside = [chance.choice(CORNERS if cornered else range(AREA))]
        while len(inside) < size:
            inside += {chance.choice(NEIGHBOURS[chance.choice(inside)])} - set(inside)
        for cell in inside:
            for near in NEIGHBOURS[cell]:
                cells[near] = "." if near in inside else "#"
        cells[inside[0]] = "W"
        yield f"a pocket of {size}{' in a corner' * cornered}", board_of(cells)


def walls() -> Boards:
    shapes = itertools.product((2, 3, 5, 12), (0, 2), ((25, 25), (0, 30), (49, 49)))
    for seed, (thickness, radius, (x, y)) in enumerate(shapes, FIRST_SEED):
        cells = list("".join(farm.generate(seed).rows).replace("W", "."))
        for cell in range(AREA):
            steps = max(abs(cell % SIZE - x), abs(cell // SIZE - y))
            if steps <= radius + thickness:
                cells[cell] = "#" if steps > radius else "." if steps else "W"
        yield f"{thickness} thick, {radius} from the gate at {x + 1} {y + 1}", board_of(cells)


def ordinary(count: int = 1000) -> Boards:
    return ((f"seed {seed}", farm.generate(seed)) for seed in range(FIRST_SEED, FIRST_SEED + count))


def rocky(share: float) -> Boards:
    for seed in range(FIRST_SEED, FIRST_SEED + 6):
        chance = random.Random(seed)
        cells = ["#" if chance.random() < share else "." for _ in range(AREA)]
        cells[chance.randrange(AREA)] = "W"
        yield f"seed {seed}", board_of(cells)


FAMILIES: dict[str, Callable[[], Boards]] = {
    "shut-in": shut_in,
    "pockets": pockets,
    "walls": walls,
    "ordinary": ordinary,
    "rock-30": partial(rocky, 0.3),
    "rock-50": partial(rocky, 0.5),
    "late": partial(ordinary, 6),
}


def score_of(board: farm.Board, effort: int | None, idle_turns: int) -> int:
    plan = (
        farm.improve(board, "work\n" * 1000, from_turn=idle_turns, effort=effort)
        if idle_turns
        else farm.solve(board, effort=effort)
    )
    result = farm.judge(board, plan)
    assert not result.warnings, result.warnings
    return int(result.score)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("families", nargs="+", choices=FAMILIES)
    parser.add_argument("--effort", type=int, help="in place of the contest's 6 s")
    options = parser.parse_args()
    farm.PROBLEM.prepare()
    with ProcessPoolExecutor() as workers:
        for family in options.families:
            names, boards = zip(*FAMILIES[family]())
            play = partial(
                score_of, effort=options.effort, idle_turns=IDLE_TURNS * (family == "late")
            )
            scores = list(workers.map(play, boards))
            print(
                f"{family}: {len(scores)} boards, mean {statistics.mean(scores):,.0f}; the worst:"
            )
            for score, name in sorted(zip(scores, names))[:5]:
                print(f"  {score:,}  {name}", flush=True)


if __name__ == "__main__":
    main()
