"""Many hypotheses side by side, so that an experiment is tried on all of them at once.

Lanes are one integer with 16 bits for each hypothesis: 0x0002_0001 holds 1 and 2. `|` and `+` on
lanes act on every hypothesis in one step, at the speed of the interpreter's own arithmetic, so a
sample costs a few operations a lamp and no Python loop over its hypotheses.
"""

from __future__ import annotations

import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log2

from gridwright.bulbs.solver.grid import Lamp, Line, Side
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

LANE_BYTES = 2
LANE_MAX = (1 << 8 * LANE_BYTES) - 1


class Sample:
    """Hypotheses about the lamps in `slots`. None may have a bit set above the highest slot."""

    def __init__(self, hypotheses: Sequence[int], slots: Mapping[Lamp, int]) -> None:
        self.hypotheses, self.slots = hypotheses, slots
        self._width = width = max(slots.values(), default=0) // 8 + 1
        self._records = b"".join([each.to_bytes(width, "little") for each in hypotheses])
        self._ones = int.from_bytes((1).to_bytes(LANE_BYTES, "little") * len(self), "little")
        self._octets: dict[int, int] = {}
        self._along: dict[int, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self.hypotheses)

    def lit(self, line: Line, lamps: Iterable[Lamp]) -> int:
        """Lanes that hold 1 where one of the lamps shines along the line, and 0 elsewhere."""
        lanes = 0
        for lamp in lamps:
            lanes |= self._along_sides(self.slots[lamp])[line.side]
        return lanes

    def share_lit(self, line: Line, lamps: Iterable[Lamp]) -> float:
        """The share of the hypotheses, fewer than LANE_MAX, in which the lamps light the line."""
        return self.lit(line, lamps) % LANE_MAX / len(self)  # sums lanes as mod 9 sums digits

    def tally_lanes(self, experiment: Experiment) -> int:
        counts = dict.fromkeys(Side, 0)
        for line, lamps in experiment.shown().items():
            counts[line.side] += self.lit(line, lamps)
        return sum(counts[side] * TALLY_UNIT[side] for side in Side)

    def tallies(self, experiment: Experiment) -> Sequence[int]:
        """The tally under each hypothesis."""
        return self.unpack(self.tally_lanes(experiment))

    def unpack(self, lanes: int) -> Sequence[int]:
        numbers = array("H", lanes.to_bytes(LANE_BYTES * len(self), "little"))
        if sys.byteorder == "big":
            numbers.byteswap()
        return numbers.tolist()

    def _along_sides(self, slot: int) -> tuple[int, int]:
        """Lanes that hold 1 where a lamp is H, and lanes that hold 1 where it is V."""
        if slot not in self._along:
            horizontal = self._octet(slot // 8) >> slot % 8 & self._ones
            self._along[slot] = horizontal, horizontal ^ self._ones
        return self._along[slot]

    def _octet(self, index: int) -> int:
        """Lanes that hold one byte of each hypothesis."""
        if index not in self._octets:
            lanes = bytearray(LANE_BYTES * len(self))
            lanes[::LANE_BYTES] = self._records[index :: self._width]
            self._octets[index] = int.from_bytes(bytes(lanes), "little")
        return self._octets[index]


def entropy_left(group_sizes: Iterable[int]) -> float:
    """The bits needed to tell apart the members of each group, summed over all members.

    Group a sample by the reply that it predicts: the less is left, the more the reply will teach.
    """
    return sum([size * log2(size) for size in group_sizes if size > 1])


def entropy_given_tally(tallies: Sequence[int]) -> float:
    """The usual cost: what is still unknown about the hypotheses once the tally is known."""
    return entropy_left(Counter(tallies).values())
