"""Hill-climbing on an experiment, to lower its cost: what would still be unknown after it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, cycle
from operator import and_
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.chains import Chain
from gridwright.bulbs.solver.grid import Lamp, Line, by_line
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.sample import Sample, entropy_left
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

Cost = Callable[[Sequence[int]], float]  # of a sample's tallies; the lower, the better

LEAST_FALL = 1e-6  # in cost: above the error of floating point


class Move(NamedTuple):
    """For one lamp, any mix of switching it, hiding or showing its row, and its column."""

    lamp: Lamp
    switched: frozenset[Lamp]
    flipped: frozenset[Line]

    def applied_to(self, experiment: Experiment) -> Experiment:
        return Experiment(experiment.on ^ self.switched, experiment.hidden ^ self.flipped)


def moves_for(lamp: Lamp, masks: Masks) -> list[Move]:
    optional = [line for line in lamp if masks.is_optional(line)]
    return [
        Move(lamp, frozenset(switched), frozenset(flipped))
        for switched in ([], [lamp])
        for count in range(len(optional) + 1)
        for flipped in combinations(optional, count)
        if switched or flipped
    ]


def climb(
    drafts: Sequence[Experiment],
    chains: Sequence[Chain],
    sample: Sample,
    masks: Masks,
    cost: Cost,
    steps: Iterator[int],
    rng: Random,
) -> Experiment:
    """Climb from each draft in turn until the steps run out, and return the best."""
    chain_of = {lamp: chain for chain in chains for lamp in chain.lamps}
    on_line = by_line(chain_of)
    moves = [move for lamp in chain_of for move in moves_for(lamp, masks)]

    def share_of(lines: Lamp, experiment: Experiment) -> int:
        """What two lines add to the lanes of the tallies."""
        return sum(
            TALLY_UNIT[line.side] * sample.lit(line, experiment.on.intersection(on_line[line]))
            for line in lines
            if line not in experiment.hidden
        )

    summits = []
    for experiment in drafts:
        lanes = sample.tally_lanes(experiment)
        lowest, in_vain = cost(sample.unpack(lanes)), 0
        rng.shuffle(moves)
        for move in cycle(moves):
            if in_vain == len(moves):
                break
            in_vain += 1
            moved = move.applied_to(experiment)
            if not chain_of[move.lamp].respects_spares(moved):
                continue
            if change := share_of(move.lamp, moved) - share_of(move.lamp, experiment):
                if next(steps, None) is None:
                    break
                after = cost(sample.unpack(lanes + change))
                if after < lowest - LEAST_FALL:
                    experiment, lanes, lowest, in_vain = moved, lanes + change, after, 0
        summits.append((lowest, experiment))
    return min(summits, key=lambda summit: summit[0])[1]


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
