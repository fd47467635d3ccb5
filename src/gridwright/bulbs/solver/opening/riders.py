"""Riders: lamps under test that travel with the proof of a mask, so that it teaches something too.

A proof that succeeds leaves one dark line, so its reply is simply the number of dark lines on the
other side. A rider that shines across takes one away, and the reply counts them. The price is
small: a rider's own line is proven to be lit only with its help, until the rider itself is known.
"""

from __future__ import annotations

from typing import NamedTuple

from gridwright.bulbs.solver.grid import ImpossibleRepliesError, Lamp, LineOrder, Side, crossing
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

# Tuned on generated rooms.
RIDERS_SHARE = 0.2  # of a side, at most; they lie at its end, and the core grows from its start


class Riders(NamedTuple):
    """The lamps that rode with the proof of a side, and how many of them shine across it."""

    side: Side
    lamps: list[Lamp]
    across: int

    @property
    def experiment(self) -> Experiment:
        return Experiment(frozenset(self.lamps), frozenset(lamp[self.side] for lamp in self.lamps))

    @property
    def tally(self) -> int:
        return self.across * TALLY_UNIT[self.side.other]


def choose_riders(order: LineOrder, side: Side, most: int) -> list[Lamp]:
    """Lamps that share no line with each other, and seldom one with the other side's riders."""
    count = min(most, int(RIDERS_SHARE * len(order[side])))
    lines, others = order[side][-2::-1], order[side.other][-2::-1]  # no proof has the last line
    return list(map(crossing, lines[:count], others[count:]))


def most_failures(dark: int, size: int, width: int, riders: int) -> int:
    """The most failed lines that would explain a reply. It is 0 only if none has failed.

    A failed line lights the whole band; of the lines beside the band, riders light some.
    """
    fewest = size - width - riders
    if fewest <= dark <= size:
        return 0
    dark_lines = [dark // count for count in range(fewest, size - width + 1) if dark % count == 0]
    if not (possible := [count for count in dark_lines if 1 < count <= size]):
        raise ImpossibleRepliesError
    return max(possible) - 1
