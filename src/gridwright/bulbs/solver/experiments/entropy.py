"""The cost of an experiment: what would still be unknown after it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import log2
from operator import and_

from gridwright.bulbs.solver.grid import Lamp, Line, by_line
from gridwright.bulbs.solver.hypotheses.sample import Sample

Cost = Callable[[Sequence[int]], float]  # of a sample's tallies; the lower, the better


def entropy_left(group_sizes: Iterable[int]) -> float:
    """The bits needed to tell apart the members of each group, summed over all members.

    Group a sample by the reply that it predicts: the less is left, the more the reply will teach.
    """
    return sum([size * log2(size) for size in group_sizes if size > 1])


def entropy_given_tally(tallies: Sequence[int]) -> float:
    """The usual cost: what is still unknown about the hypotheses once the tally is known."""
    return entropy_left(Counter(tallies).values())


class AnswerEntropy:
    """The endgame's cost: what is still unknown about the answer, for other lamps no longer matter.

    Under a hypothesis, the answer for a line is the first of its lamps that shines along it.
    """

    def __init__(self, unsolved: Sequence[Line], lamps: Sequence[Lamp], sample: Sample) -> None:
        on_line = by_line(lamps)
        self._every_line_has_lamps = all(line in on_line for line in unsolved)
        self._lines: list[int] = []  # in these integers, each line has its own run of bits
        self._along = [0] * len(sample)
        self._answers = [0] * len(sample)
        bit = 1
        for line in unsolved:
            if line not in on_line:
                continue
            first_bit = bit
            for lamp in sorted(on_line[line], key=lambda lamp: -sample.share_lit(line, [lamp])):
                for i, lit in enumerate(sample.unpack(sample.lit(line, [lamp]))):
                    if lit:
                        if self._along[i] < first_bit:
                            self._answers[i] |= bit
                        self._along[i] |= bit
                bit <<= 1
            self._lines.append(bit - first_bit)

    def __call__(self, tallies: Sequence[int]) -> float:
        groups = defaultdict(list)
        for i, tally in enumerate(tallies):
            groups[tally].append(i)
        return sum(map(self._group_cost, groups.values()))

    def _group_cost(self, group: list[int]) -> float:
        proven = reduce(and_, [self._along[i] for i in group])
        still_open = sum([line for line in self._lines if not line & proven])
        if not still_open and self._every_line_has_lamps:
            return 0
        answers: dict[int, int] = {}
        for i in group:
            answer = self._answers[i] & still_open
            answers[answer] = answers.get(answer, 0) + 1
        unfinished = len(group)  # needing another experiment at all counts as one more bit
        return unfinished + entropy_left([len(group)]) - entropy_left(answers.values())
