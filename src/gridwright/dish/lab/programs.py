"""The space of DNA programs, and a seeded order of it that takes no memory.

effect  clamping makes some changes equal: with a total of 0 the cell is empty, so -3 acts as 0.
        Of such changes the smallest stands for all, so that different programs act differently
space   a base program with some entries free, each to take any of its effects
rank    a program's number in a space: its free entries are the digits, the last the lowest
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.rules import DNA_LENGTH, MOST_DENSITY, Dna

Ranks = NDArray[np.uint64]

_ROUNDS = 6


def effects(total: int) -> range:
    """The changes that act differently on the cells that can have this total."""
    thinnest, densest = max(0, total - 4 * MOST_DENSITY), min(MOST_DENSITY, total)
    return range(-densest, MOST_DENSITY - thinnest + 1)


class Space:
    def __init__(self, base: Dna = (0,) * DNA_LENGTH, free: Sequence[int] = range(DNA_LENGTH)):
        self._base, self._free = base, free
        radices = [len(effects(total)) for total in free]
        self.size = math.prod(radices)
        self._halves = math.prod(radices[::2]), math.prod(radices[1::2])

    def programs(self, ranks: Ranks) -> NDArray[np.int8]:
        """A row of DNA for each rank."""
        programs = np.tile(np.array(self._base, np.int8), (len(ranks), 1))
        for total in reversed(self._free):
            ranks, digits = np.divmod(ranks, len(effects(total)))
            programs[:, total] = digits.astype(np.int8) + effects(total).start
        return programs

    def shuffled(self, ranks: Ranks, seed: int) -> Ranks:
        """Where a seed's permutation of the space sends these ranks: a Feistel network."""
        high_size, low_size = self._halves
        high, low = np.divmod(ranks, low_size)
        keys = np.random.SeedSequence(seed).generate_state(2 * _ROUNDS, np.uint64)
        for high_key, low_key in keys.reshape(_ROUNDS, 2):
            high = (high + _scrambled(low + high_key) % high_size) % high_size
            low = (low + _scrambled(high + low_key) % low_size) % low_size
        mixed: Ranks = high * low_size + low
        return mixed


class Mutants:
    """The programs that differ from a base in the effect of just one of its free entries."""

    def __init__(self, base: Dna, free: Sequence[int]) -> None:
        mutants = [
            (*base[:total], change, *base[total + 1 :])
            for total in free
            for change in effects(total)
            if change != np.clip(base[total], effects(total)[0], effects(total)[-1])
        ]
        self._programs, self.size = np.array(mutants, np.int8), len(mutants)

    def programs(self, ranks: Ranks) -> NDArray[np.int8]:
        return self._programs[ranks]

    def shuffled(self, ranks: Ranks, seed: int) -> Ranks:
        order = np.argsort(np.random.SeedSequence(seed).generate_state(self.size), kind="stable")
        return order[ranks].astype(np.uint64)


def _scrambled(numbers: Ranks) -> Ranks:
    """The mixing step of SplitMix64."""
    numbers = (numbers ^ (numbers >> 30)) * 0xBF58476D1CE4E5B9
    numbers = (numbers ^ (numbers >> 27)) * 0x94D049BB133111EB
    scrambled: Ranks = numbers ^ (numbers >> np.uint64(31))
    return scrambled
