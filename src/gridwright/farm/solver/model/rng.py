"""Random numbers for kernels, by xorshift. The state is an array of one word, which is not 0."""

import random
from typing import Annotated

import numpy as np

from gridwright.native.kernels import inline, kernel
from gridwright.native.records import Array, int64

Rng = Annotated[Array, np.uint64]


def new_rng(seed: int) -> Array:
    return np.array([random.Random(seed).getrandbits(64) | 1], np.uint64)


@kernel
def uniform(rng: Rng) -> float:
    """From 0 to just under 1."""
    word = rng[0]
    word ^= word << np.uint64(13)
    word ^= word >> np.uint64(7)
    rng[0] = word = word ^ word << np.uint64(17)
    return int64(word >> np.uint64(11)) * 2.0**-53


@inline
def between(rng: Rng, least: int, most: int) -> int:
    return least + int(uniform(rng) * (most - least + 1))
