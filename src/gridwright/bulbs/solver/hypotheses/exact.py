"""The hypothesis set: every way that the lamps under test can shine, given all the replies.

The set is a union of products, so two lists of 2**15 stand for 2**30 hypotheses. As the
halves share no line, their tallies add, and a reply is applied by a hash join: group both lists by
tally, and pair the groups whose sum explains the reply. Nothing here is approximate.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from math import log2
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.grid import ImpossibleRepliesError, Lamp, Side
from gridwright.bulbs.solver.hypotheses.bits import tally_each, weigh
from gridwright.bulbs.solver.hypotheses.sample import Sample
from gridwright.bulbs.solver.tally import Experiment

STEPS_A_BIT = 16  # logarithms of odds are summed as whole steps, each within about 2% of the truth


class Half(IntEnum):
    LEFT = 0
    RIGHT = 1


class Product(NamedTuple):
    left: list[int]
    right: list[int]


class Hypotheses:
    def __init__(self) -> None:
        self.under_test: dict[Lamp, Half] = {}
        self.count = 1
        # The lamp behind each bit of a half's entries. Until `flatten`, a proven lamp keeps its
        # bit, and a forgotten one leaves a gap.
        self._slots: dict[Half, dict[Lamp, int]] = {half: {} for half in Half}
        self._widths = dict.fromkeys(Half, 0)
        self._products = [Product([0], [0])]
        self._lengths = dict.fromkeys(Half, 1)

    def length(self, half: Half) -> int:
        """The entries stored for a half, which is what an experiment costs in time."""
        return self._lengths[half]

    def width(self, half: Half) -> int:
        """The bits in each entry of a half."""
        return self._widths[half]

    def halves_open_to(self, lamp: Lamp) -> list[Half]:
        """The halves that a new lamp can join without a line having lamps in both."""
        tied = {
            half
            for other, half in self.under_test.items()
            if other.row == lamp.row or other.column == lamp.column
        }
        return [half for half in Half if tied <= {half}]

    def add(self, lamp: Lamp, half: Half) -> None:
        """Put a lamp under test, in a half that is open to it. That doubles the set."""
        horizontal = 1 << self.width(half)
        self._slots[half][lamp] = self._widths[half]
        self._widths[half] += 1
        self.under_test[lamp] = half
        for entries in self._lists(half):
            for i in range(len(entries)):
                entries.append(entries[i] | horizontal)
        self._lengths[half] *= 2
        self.count *= 2

    def forget(self, lamps: Collection[Lamp]) -> None:
        """Give up some lamps under test. Products may then overlap, so that `count` is too high."""
        kept = dict.fromkeys(Half, -1)
        for lamp in lamps:
            half = self.under_test.pop(lamp)
            kept[half] &= ~(1 << self._slots[half].pop(lamp))
        if lamps:
            lefts, rights = (distinct(self._lists(half), kept[half]) for half in Half)
            self._store(list(map(Product, lefts, rights)))

    def flatten(self) -> None:
        """List the set in full, to make room for a new right half."""
        listed = self._listed()
        self.under_test = dict.fromkeys(self.under_test, Half.LEFT)
        self._slots = {Half.LEFT: self._listed_slots(), Half.RIGHT: {}}
        self._widths = {Half.LEFT: len(self.under_test), Half.RIGHT: 0}
        self._store([Product(list(dict.fromkeys(listed)), [0])])

    def sample(self, count: int, rng: Random) -> Sample:
        """A sample, uniform but for overlaps of products, or the whole set if it is no larger."""
        if self.count <= count:
            return Sample(self._listed(), self._listed_slots())
        drawn, random, stride = [], rng.random, self.count / count
        ahead, shift = random() * stride, self.width(Half.LEFT)
        for left, right in self._products:
            span = len(left) * len(right)
            while ahead < span:
                a, b = left[int(random() * len(left))], right[int(random() * len(right))]
                drawn.append(a | b << shift)
                ahead += stride
            ahead -= span
        shifted = {lamp: slot + shift for lamp, slot in self._slots[Half.RIGHT].items()}
        return Sample(drawn, self._slots[Half.LEFT] | shifted)

    def weighted_sample(self, count: int, odds: Mapping[Lamp, float], rng: Random) -> Sample:
        """A sample in which some lamps have these odds of being H. It lists the whole set."""
        listed = self._listed()
        steps = [round(STEPS_A_BIT * log2(odds.get(lamp, 1))) for lamp in self.under_test]
        weights = [2.0 ** (each / STEPS_A_BIT) for each in weigh(listed, steps)]
        return Sample(rng.choices(listed, weights, k=count), self._listed_slots())

    def keep(self, experiment: Experiment, tallies: Collection[int]) -> None:
        """Keep exactly the hypotheses under which the experiment has one of these tallies."""
        products = []
        for lefts, rights in zip(*(self._grouped(half, experiment) for half in Half)):
            for tally, left in lefts.items():
                right: list[int] = []
                for total in tallies:
                    if total - tally in rights:
                        right += rights[total - tally]
                if right:
                    products.append(Product(left, right))
        if not products:
            raise ImpossibleRepliesError
        self._store(products)

    def take_proven(self) -> dict[Lamp, Side]:
        """Stop testing the lamps on which all hypotheses agree, with the way each shines."""
        proven = {}
        for half in Half:
            always, ever = -1, 0
            for entries in self._lists(half):
                for each in entries:
                    always &= each
                    ever |= each
            for lamp, slot in self._slots[half].items():
                if lamp in self.under_test and not (always ^ ever) >> slot & 1:
                    proven[lamp] = Side.ROWS if always >> slot & 1 else Side.COLUMNS
                    del self.under_test[lamp]
        return proven

    def _store(self, products: list[Product]) -> None:
        self._products = products
        self._lengths = {half: sum(map(len, self._lists(half))) for half in Half}
        self.count = sum([len(left) * len(right) for left, right in products])

    def _lists(self, half: Half) -> list[list[int]]:
        index = int(half)  # PyPy is slow to index by an enum
        return [product[index] for product in self._products]

    def _entries(self, half: Half) -> list[int]:
        """A half's lists, end to end."""
        joined: list[int] = []
        for entries in self._lists(half):
            joined += entries
        return joined

    def _listed(self) -> list[int]:
        """Every hypothesis, with one bit for each lamp under test, in their order."""
        bits = {half: [0] * self.width(half) for half in Half}
        for lamp, slot in self._listed_slots().items():
            half = self.under_test[lamp]
            bits[half][self._slots[half][lamp]] = 1 << slot
        lefts, rights = (weigh(self._entries(half), bits[half]) for half in Half)
        listed, i, j = [], 0, 0
        for left, right in self._products:
            for b in rights[j : j + len(right)]:
                for a in range(i, i + len(left)):
                    listed.append(lefts[a] | b)
            i, j = i + len(left), j + len(right)
        return listed

    def _listed_slots(self) -> dict[Lamp, int]:
        return {lamp: slot for slot, lamp in enumerate(self.under_test)}

    def _grouped(self, half: Half, experiment: Experiment) -> Iterator[dict[int, list[int]]]:
        """For each product, its list for one half, grouped by that half's share of the tally."""
        tallies, start = tally_each(self._entries(half), self._slots[half], experiment), 0
        for entries in self._lists(half):
            yield group_by(entries, tallies, start)
            start += len(entries)


def distinct(lists: list[list[int]], bits: int) -> list[list[int]]:
    """Each list with only these bits of its entries, and no entry twice."""
    if bits == -1:
        return lists
    return [list(dict.fromkeys([each & bits for each in entries])) for entries in lists]


def group_by(entries: list[int], keys: list[int], start: int) -> dict[int, list[int]]:
    """The entries under their keys, which begin at `keys[start]`."""
    groups: dict[int, list[int]] = {}
    for i in range(len(entries)):
        key = keys[start + i]
        if key in groups:
            groups[key].append(entries[i])
        else:
            groups[key] = [entries[i]]
    return groups
