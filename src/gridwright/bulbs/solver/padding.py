"""Padding: hiding idle lines, so that different tallies give different replies.

With a rows and b columns unhidden, the reply shows (a - h) * (b - v). If a = b, it cannot tell
(h, v) from (v, h); a well-chosen a and b keep nearly all the likely tallies apart.
"""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.experiment import TALLY_BASE, Experiment, doubt
from gridwright.bulbs.solver.grid import Side
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.table import Table

MOST_PADDING = 40  # lines a side; small factors make products collide, so less is tried more often


class Padded(NamedTuple):
    experiment: Experiment
    reply_doubt: float


def pad(
    draft: Experiment, sample: Table, masks: Masks, size: int, tries: int, rng: Random
) -> Padded:
    """The draft with the best of some random paddings."""
    busy = {line for lamp in draft.on for line in lamp}
    bare = Experiment(draft.on, draft.hidden & busy | masks.core)
    idle = [line for line in masks.optional_lines() if line not in busy]
    idle_rows = [line for line in idle if line.side is Side.ROWS][:MOST_PADDING]
    idle_columns = [line for line in idle if line.side is Side.COLUMNS][:MOST_PADDING]
    rows, columns = bare.unhidden(size)
    outcomes = [
        (rows - tally // TALLY_BASE, columns - tally % TALLY_BASE, count)
        for tally, count in Counter(sample.tallies(bare)).items()
    ]

    def reply_doubt(more_rows: int, more_columns: int) -> float:
        replies: dict[int, int] = {}
        for dark_rows, dark_columns, count in outcomes:
            dark = (dark_rows - more_rows) * (dark_columns - more_columns)
            replies[dark] = replies.get(dark, 0) + count
        return doubt(replies.values())

    def up_to(most: int) -> int:
        return int(rng.random() ** 2 * (most + 1))

    paddings = {(up_to(len(idle_rows)), up_to(len(idle_columns))) for _ in range(tries)}
    least, more_rows, more_columns = min((reply_doubt(*each), *each) for each in paddings)
    hidden = bare.hidden.union(idle_rows[:more_rows], idle_columns[:more_columns])
    return Padded(Experiment(draft.on, hidden), least)
