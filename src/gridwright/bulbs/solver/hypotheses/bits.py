"""Sums over the bits of many small integers, which is all that long lists of hypotheses need.

PyPy keeps a list of integers below 2**63 as machine words, and these loops then run at C's speed.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gridwright.bulbs.solver.grid import Lamp, Line, Side
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

WORD_BITS = 62  # so that an entry fits a signed machine word
LEAST_LOOKUP_BITS, MOST_LOOKUP_BITS = 4, 11  # of a lookup; they change no result, only the speed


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
