"""Random numbers for kernels, by xorshift. The dice are an array of one word, which is not 0."""

import random
from typing import Annotated

import numpy as np

from gridwright.native.kernels import inline, kernel
from gridwright.native.records import Array, int64

Dice = Annotated[Array, np.uint64]


def new_dice(seed: int) -> Array:
    return np.array([random.Random(seed).getrandbits(64) | 1], np.uint64)


@kernel
def uniform(dice: Dice) -> float:
    """From 0 to just under 1."""
    word = dice[0]
    word ^= word << np.uint64(13)
    word ^= word >> np.uint64(7)
    dice[0] = word = word ^ word << np.uint64(17)
    return int64(word >> np.uint64(11)) * 2.0**-53


@inline
def between(dice: Dice, least: int, most: int) -> int:
    return least + int(uniform(dice) * (most - least + 1))
