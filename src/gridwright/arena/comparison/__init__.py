"""Decide whether one run is better than another, or differs only by noise.

baseline    the run compared against: `before` in `compare(store, before, after, better)`
challenger  the other, whose wins and losses are counted
pair        the two runs' trials of one case, matched by content
fixed       a case that only the challenger passes, such as WA then AC: a win, whatever the scores
broken      a case that only the baseline passes: a loss
difference  the challenger's score less the baseline's, where both pass: 90 then 100 is +10
interval    the range that holds the true mean difference with 95% confidence: +4.2 to +15.8
direction   1 or -1 for a change that is more than noise, as that one is; otherwise 0
finding     how the challenger stands: better, worse, mixed, same or noise

`findings` adds up the `pairs` with `statistics`. Of the arena, only the store is imported.
"""

from gridwright.arena.comparison.findings import Comparison, Finding, compare
from gridwright.arena.comparison.pairs import Pair, paired

__all__ = ["Comparison", "Finding", "Pair", "compare", "paired"]
