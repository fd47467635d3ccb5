"""The boards of training: usual ones, and cramped ones."""

import numpy as np

from gridwright.farm import generate
from gridwright.farm.land import SIZE

# Boards below these are kept for the figures.
FIRST_HELD_OUT_SEED, FIRST_TRAINING_SEED = 500_000, 1_000_000
# Untuned.
STOP_CHANCES = (0.55, 0.2)  # for the gate, on each step from the corner: down, and across
POCKET_CHANCE, WIDEST_POCKET, MOST_EXTRA_ROCK = 0.8, 14, 0.15


def training_seed(rng: np.random.Generator) -> int:
    return FIRST_TRAINING_SEED + int(rng.integers(2**40))


def usual_board(seed: int) -> list[str]:
    return list(generate(seed).rows)


def cramped_board(seed: int) -> list[str]:
    """The gate lies towards a corner: mostly behind a wall, and otherwise among more rock."""
    rng = np.random.default_rng(seed)
    cells = np.array([list(row.replace("W", ".")) for row in usual_board(seed)])
    (y, x), (gate_y, gate_x) = np.indices(cells.shape), (rng.geometric(STOP_CHANCES) - 1) % SIZE
    steps = abs(y - gate_y) + abs(x - gate_x)
    if rng.random() < POCKET_CHANCE:
        cells[steps == rng.integers(1, WIDEST_POCKET)] = "#"
    else:
        cells[rng.random(cells.shape) < MOST_EXTRA_ROCK * rng.random()] = "#"
    cells[steps == 0] = "W"
    return ["".join(row) for row in np.rot90(cells, int(rng.integers(4)))]
