"""Decide which run is better, whether by more than noise, and why.

baseline    the run compared against: `before` in `compare(store, before, after, better)`
challenger  the other, whose wins and losses are counted
pair        the two runs' trials of one case, matched by content
fixed       a case that only the challenger passes, such as WA then AC: a win, whatever the scores
broken      a case that only the baseline passes: a loss
difference  the challenger's score less the baseline's, where both pass: 90 then 100 is +10
interval    the range that holds the true mean difference with 95% confidence: +4.2 to +15.8
direction   1 or -1 for a change that is more than noise, as that one is; otherwise 0
finding     how the challenger stands: better, worse, mixed, same or noise
mark        what ranks a case of a run: whether it passed, its score and its time
standing    a run's failures, then its figures in the problem's order: 0 failed, most 41, mean 35.2

`findings` adds up the `pairs` with `statistics`, and `losses` says what moved. `ranking` sorts runs
by their `standing`. Of the arena, only the store is imported.
"""

from gridwright.arena.comparison.findings import Comparison, Finding, compare
from gridwright.arena.comparison.losses import mean_losses, moved_losses
from gridwright.arena.comparison.pairs import Pair, paired
from gridwright.arena.comparison.ranking import Ranking, rank

__all__ = [
    "Comparison",
    "Finding",
    "Pair",
    "Ranking",
    "compare",
    "mean_losses",
    "moved_losses",
    "paired",
    "rank",
]
