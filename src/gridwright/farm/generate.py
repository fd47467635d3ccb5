"""Boards drawn as the contest draws them."""

import random

from gridwright.farm.land import AREA, SIZE
from gridwright.farm.rules import Board

ROCK_CHANCE = 0.15


def generate(seed: int) -> Board:
    """The board of a seed, the same in every release: the order of the draws must not change."""
    chance = random.Random(seed)
    ground = "".join("#" if chance.random() < ROCK_CHANCE else "." for _ in range(AREA))
    gate = chance.randrange(AREA)
    symbols = f"{ground[:gate]}W{ground[gate + 1 :]}"
    return Board(tuple(symbols[start : start + SIZE] for start in range(0, AREA, SIZE)))
