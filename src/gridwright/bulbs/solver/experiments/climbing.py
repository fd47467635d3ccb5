"""Hill-climbing on an experiment, judged by what it would really teach."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, cycle
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.experiments.chains import Chain
from gridwright.bulbs.solver.experiments.entropy import Cost
from gridwright.bulbs.solver.grid import Lamp, Line, by_line
from gridwright.bulbs.solver.hypotheses.sample import Sample
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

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
    steps: int,
    rng: Random,
) -> Experiment:
    """Climb from each draft in turn until `steps` moves have been weighed; return the best."""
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
            if not steps or in_vain == len(moves):
                break
            in_vain += 1
            moved = move.applied_to(experiment)
            if not chain_of[move.lamp].respects_spares(moved):
                continue
            if change := share_of(move.lamp, moved) - share_of(move.lamp, experiment):
                steps -= 1
                trial = cost(sample.unpack(lanes + change))
                if trial < lowest - LEAST_FALL:
                    experiment, lanes, lowest, in_vain = moved, lanes + change, trial, 0
        summits.append((lowest, experiment))
    return min(summits, key=lambda summit: summit[0])[1]
