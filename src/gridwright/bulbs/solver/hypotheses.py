"""The hypothesis set: every way that the lamps in flight can shine, given all the replies.

in flight  a lamp under test whose direction is not proven yet
half       the lamps in flight are split in two, left and right, and no line has lamps in both
product    a list of hypotheses about each half; any left one with any right one fits the replies
flat       a single product, with every lamp in the left half

The set is a union of disjoint products, so two lists of 2**15 stand for 2**30 hypotheses. As the
halves share no line, their tallies add, and a reply is applied by a hash join: group both lists by
tally, and pair the groups whose sum explains the reply. Nothing here is approximate.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.experiment import Experiment
from gridwright.bulbs.solver.grid import ImpossibleRepliesError, Lamp, Side
from gridwright.bulbs.solver.table import Table


class Half(IntEnum):
    LEFT = 0
    RIGHT = 1


class Product(NamedTuple):
    left: list[int]
    right: list[int]


class Hypotheses:
    def __init__(self) -> None:
        self.in_flight: dict[Lamp, Half] = {}
        self.count = 1
        self._slots: dict[Lamp, int] = {}  # a proven lamp keeps its slot until `flatten`
        self._products = [Product([0], [0])]

    def __iter__(self) -> Iterator[int]:
        return (a | b for left, right in self._products for b in right for a in left)

    def length(self, half: Half) -> int:
        """The entries stored for a half, which is what an experiment costs in time."""
        return sum([len(product[half]) for product in self._products])

    def halves_open_to(self, lamp: Lamp) -> list[Half]:
        """The halves that a new lamp can join without a line having lamps in both."""
        tied = {
            half
            for other, half in self.in_flight.items()
            if other.row == lamp.row or other.column == lamp.column
        }
        return [half for half in Half if tied <= {half}]

    def add(self, lamp: Lamp, half: Half) -> None:
        """Put a lamp in flight, in a half that is open to it. That doubles the set."""
        slot = min(set(range(len(self._slots) + 1)).difference(self._slots.values()))
        self._slots[lamp], self.in_flight[lamp] = slot, half
        horizontal = 1 << slot
        for product in self._products:
            product[half].extend([each | horizontal for each in product[half]])
        self.count *= 2

    def flatten(self, forget: Collection[Lamp] = ()) -> None:
        """List the set in full, to make room for a new right half; and give up some lamps."""
        self.in_flight = {lamp: Half.LEFT for lamp in self.in_flight if lamp not in forget}
        self._slots = {lamp: self._slots[lamp] for lamp in self.in_flight}
        kept = sum(1 << slot for slot in self._slots.values())
        listed = [each & kept for each in self]
        if forget:
            listed = list(dict.fromkeys(listed))
        self._products, self.count = [Product(listed, [0])], len(listed)

    def sample(self, count: int, rng: Random) -> Table:
        """A uniform sample, stratified by product, or the whole set if it is no larger."""
        if self.count <= count:
            return Table(list(self), dict(self._slots))
        drawn, random, stride = [], rng.random, self.count / count
        ahead = random() * stride
        for left, right in self._products:
            span = len(left) * len(right)
            while ahead < span:
                drawn.append(left[int(random() * len(left))] | right[int(random() * len(right))])
                ahead += stride
            ahead -= span
        return Table(drawn, dict(self._slots))

    def keep(self, experiment: Experiment, tallies: Collection[int]) -> None:
        """Keep exactly the hypotheses under which the experiment has one of these tallies."""
        products = []
        for lefts, rights in zip(*(self._grouped(half, experiment) for half in Half)):
            for tally, left in lefts.items():
                right: list[int] = []
                for total in tallies:
                    right += rights.get(total - tally, ())
                if right:
                    products.append(Product(left, right))
        if not products:
            raise ImpossibleRepliesError
        self._products = products
        self.count = sum([len(left) * len(right) for left, right in products])

    def take_proven(self) -> dict[Lamp, Side]:
        """Take out of flight the lamps on which all hypotheses agree, with the way each shines."""
        always, ever = -1, 0
        for left, right in self._products:
            always &= reduce(and_, left) | reduce(and_, right)
            ever |= reduce(or_, left) | reduce(or_, right)
        proven = {
            lamp: Side.ROWS if always >> slot & 1 else Side.COLUMNS
            for lamp, slot in self._slots.items()
            if lamp in self.in_flight and not (always ^ ever) >> slot & 1
        }
        for lamp in proven:
            del self.in_flight[lamp]
        return proven

    def _grouped(self, half: Half, experiment: Experiment) -> Iterator[dict[int, list[int]]]:
        """For each product, its list for one half, grouped by that half's share of the tally."""
        lists = [product[half] for product in self._products]
        table = Table([each for entries in lists for each in entries], self._slots)
        on = frozenset(lamp for lamp in experiment.on if self.in_flight[lamp] is half)
        tallies = iter(table.tallies(experiment._replace(on=on)))
        for entries in lists:
            groups = defaultdict(list)
            for each, tally in zip(entries, tallies):
                groups[tally].append(each)
            yield groups
