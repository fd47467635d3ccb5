"""The hypothesis set: every way that the lamps under test can shine, given all the replies.

A hypothesis is an integer with a bit for each lamp, set if it is H; the bit's position is the
lamp's slot. The lamps are split into a left and a right half, and the set is a union of products
of a list of entries for each, so two lists of 2**15 stand for 2**30 hypotheses. The tallies of the
halves add, so a reply is applied by a hash join: group both lists by tally, and pair the groups
whose sum explains the reply. Nothing here is approximate.

PyPy keeps a list of integers below 2**63 as machine words, and loops over it at C's speed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import combinations
from math import log2
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.grid import ImpossibleRepliesError, Lamp, Line, Side
from gridwright.bulbs.solver.sample import Sample
from gridwright.bulbs.solver.tally import TALLY_BASE, TALLY_UNIT, Experiment

WORD_BITS = 62  # so that an entry fits a signed machine word
LEAST_LOOKUP_BITS, MOST_LOOKUP_BITS = 4, 11  # of a lookup; they change no result, only the speed

STEPS_A_BIT = 8  # logarithms of odds are summed as whole steps, each within about 4% of the truth
MARK = 2 * TALLY_BASE**2  # above any sum of two tallies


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

    def halves_by_line(self) -> dict[Line, set[Half]]:
        """The halves in which each line has lamps under test."""
        halves: dict[Line, set[Half]] = {}
        for lamp, half in self.under_test.items():
            for line in lamp:
                halves.setdefault(line, set()).add(half)
        return halves

    def add(self, lamp: Lamp, half: Half) -> None:
        """Put a lamp under test. That doubles the set."""
        horizontal = 1 << self.width(half)
        self._enrol(lamp, half)
        for entries in self._lists(half):
            for i in range(len(entries)):
                entries.append(entries[i] | horizontal)
        self._lengths[half] *= 2
        self.count *= 2

    def add_counted(self, lamps: Sequence[Lamp], horizontal: int, half: Half) -> None:
        """Put lamps under test of which so many are known to be H."""
        bits = [1 << slot for slot in range(self.width(half), self.width(half) + len(lamps))]
        if 2 * horizontal <= len(lamps):
            ways = list(map(sum, combinations(bits, horizontal)))
        else:
            every = sum(bits)
            ways = [
                every - sum(vertical) for vertical in combinations(bits, len(lamps) - horizontal)
            ]
        for lamp in lamps:
            self._enrol(lamp, half)
        for entries in self._lists(half):
            entries[:] = [entry | way for entry in entries for way in ways]
        self._store(self._products)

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
        return self._sample_of(self._drawn_evenly(count, rng))

    def weighted_sample(
        self, count: int, unweighted: int, odds: Mapping[Lamp, float], rng: Random
    ) -> Sample:
        """A sample in which some lamps have these odds of being H, but for some of its members."""
        lefts, rights = (self._weights(half, odds) for half in Half)
        masses = [sum(left) * sum(right) for left, right in zip(lefts, rights)]
        drawn, shift = self._drawn_evenly(unweighted, rng), self.width(Half.LEFT)
        for i, k in Counter(rng.choices(range(len(masses)), masses, k=count - unweighted)).items():
            left, right = self._products[i]
            pairs = zip(rng.choices(left, lefts[i], k=k), rng.choices(right, rights[i], k=k))
            drawn += [a | b << shift for a, b in pairs]
        return self._sample_of(drawn)

    def keep(self, experiment: Experiment, tallies: Collection[int]) -> None:
        """Keep exactly the hypotheses under which the experiment has one of these tallies.

        A shared line counts once if both halves light it, so each half marks it in place of that.
        """
        shared = sorted(
            line
            for line, lamps in experiment.shown().items()
            if len({self.under_test[lamp] for lamp in lamps}) > 1
        )
        marks = {line: MARK << i for i, line in enumerate(shared)}
        worths = weigh(list(range(1 << len(shared))), [TALLY_UNIT[line.side] for line in shared])
        # By the left's marks: what its key and the right's may add up to.
        sums = [
            [
                total - worths[own | other] + (own + other) * MARK
                for other in range(len(worths))
                for total in tallies
                if total >= worths[own | other]
            ]
            for own in range(len(worths))
        ]
        products = []
        for lefts, rights in zip(*(self._grouped(half, experiment, marks) for half in Half)):
            for key, left in lefts.items():
                right: list[int] = []
                for total in sums[key // MARK]:
                    if total - key in rights:
                        right += rights[total - key]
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

    def _enrol(self, lamp: Lamp, half: Half) -> None:
        self._slots[half][lamp] = self._widths[half]
        self._widths[half] += 1
        self.under_test[lamp] = half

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

    def _drawn_evenly(self, count: int, rng: Random) -> list[int]:
        drawn, random, stride = [], rng.random, self.count / max(1, count)
        ahead, shift = random() * stride, self.width(Half.LEFT)
        for left, right in self._products:
            span = len(left) * len(right)
            while ahead < span:
                a, b = left[int(random() * len(left))], right[int(random() * len(right))]
                drawn.append(a | b << shift)
                ahead += stride
            ahead -= span
        return drawn

    def _sample_of(self, drawn: list[int]) -> Sample:
        shift = self.width(Half.LEFT)
        shifted = {lamp: slot + shift for lamp, slot in self._slots[Half.RIGHT].items()}
        return Sample(drawn, self._slots[Half.LEFT] | shifted)

    def _weights(self, half: Half, odds: Mapping[Lamp, float]) -> list[list[float]]:
        """For each of a half's lists, the weights of its entries."""
        steps = [0] * self.width(half)
        for lamp, slot in self._slots[half].items():
            steps[slot] = round(STEPS_A_BIT * log2(odds.get(lamp, 1)))
        least = sum([step for step in steps if step < 0])
        table = [2.0 ** ((least + i) / STEPS_A_BIT) for i in range(sum(map(abs, steps)) + 1)]
        sums, start, weights = weigh(self._entries(half), steps, -least), 0, []
        for entries in self._lists(half):
            weights.append([table[sums[i]] for i in range(start, start + len(entries))])
            start += len(entries)
        return weights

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

    def _grouped(
        self, half: Half, experiment: Experiment, marks: Mapping[Line, int]
    ) -> Iterator[dict[int, list[int]]]:
        """For each product, its list for one half, grouped by that half's share of the tally."""
        tallies, start = tally_each(self._entries(half), self._slots[half], experiment, marks), 0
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


def weigh(entries: list[int], weights: Sequence[int], start: int = 0) -> list[int]:
    """For each entry, `start` plus the weights of its set bits, looked up several bits at once."""
    sums = [start] * len(entries)
    step = max(LEAST_LOOKUP_BITS, min(MOST_LOOKUP_BITS, len(entries).bit_length()))
    for shift in range(0, len(weights), step):
        lookup = [0]
        for weight in weights[shift : shift + step]:
            lookup += [each + weight for each in lookup]
        window = len(lookup) - 1
        for i in range(len(entries)):
            sums[i] += lookup[entries[i] >> shift & window]
    return sums


def tally_each(
    entries: list[int], slots: Mapping[Lamp, int], experiment: Experiment, marks: Mapping[Line, int]
) -> list[int]:
    """What these lamps add to the tally under each entry. A marked line adds its mark."""
    weights, start, crowded = [0] * (max(slots.values(), default=0) + 1), 0, []
    for line, lamps in experiment.shown().items():
        if not (on_line := [lamp for lamp in lamps if lamp in slots]):
            continue
        unit = marks.get(line, TALLY_UNIT[line.side])
        if len(on_line) > 1:
            bits = sum(1 << slots[lamp] for lamp in on_line)
            crowded.append((bits, 0 if line.side is Side.ROWS else bits, unit))
        elif line.side is Side.ROWS:
            weights[slots[on_line[0]]] += unit
        else:  # lit unless the lamp is H
            start += unit
            weights[slots[on_line[0]]] -= unit
    tallies = weigh(entries, weights, start)
    for bits, all_across, unit in crowded:
        for i in range(len(entries)):
            tallies[i] += unit * (entries[i] & bits != all_across)
    return tallies
