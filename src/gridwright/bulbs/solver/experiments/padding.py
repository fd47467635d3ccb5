"""Padding: hiding unused lines, so that different tallies give different replies.

With a rows and b columns unhidden, the reply shows (a - h) * (b - v). If a = b, it cannot tell
(h, v) from (v, h); a well-chosen a and b keep nearly all the likely tallies apart.
"""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.experiments.entropy import entropy_left
from gridwright.bulbs.solver.grid import Side
from gridwright.bulbs.solver.hypotheses.sample import Sample
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.tally import TALLY_BASE, Experiment

# Tuned on generated rooms.
MOST_PADDING = 40  # lines a side
PADDING_SKEW = 2  # small factors make products collide, so less padding is tried more often


class Padded(NamedTuple):
    experiment: Experiment
    entropy_given_reply: float


def pad(
    draft: Experiment, sample: Sample, masks: Masks, size: int, tries: int, rng: Random
) -> Padded:
    """The draft with the best of some random paddings."""
    busy = {line for lamp in draft.on for line in lamp}
    bare = Experiment(draft.on, draft.hidden & busy | masks.core)
    unused = [line for line in masks.optional_lines() if line not in busy]
    unused_rows = [line for line in unused if line.side is Side.ROWS][:MOST_PADDING]
    unused_columns = [line for line in unused if line.side is Side.COLUMNS][:MOST_PADDING]
    rows, columns = bare.unhidden(size)
    outcomes = [
        (rows - tally // TALLY_BASE, columns - tally % TALLY_BASE, count)
        for tally, count in Counter(sample.tallies(bare)).items()
    ]

    def entropy_given_reply(more_rows: int, more_columns: int) -> float:
        replies: dict[int, int] = {}
        for dark_rows, dark_columns, count in outcomes:
            dark = (dark_rows - more_rows) * (dark_columns - more_columns)
            replies[dark] = replies.get(dark, 0) + count
        return entropy_left(replies.values())

    def up_to(most: int) -> int:
        return int(rng.random() ** PADDING_SKEW * (most + 1))

    paddings = {(up_to(len(unused_rows)), up_to(len(unused_columns))) for _ in range(tries)}
    least, more_rows, more_columns = min((entropy_given_reply(*each), *each) for each in paddings)
    hidden = bare.hidden.union(unused_rows[:more_rows], unused_columns[:more_columns])
    return Padded(Experiment(draft.on, hidden), least)
