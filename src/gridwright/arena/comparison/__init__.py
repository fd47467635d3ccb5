"""Decide which run is better, whether by more than noise, and where.

relative score  a score's share of the best known for its case, from 0 for a failure to 1
scorecard       a run's scores, by case
baseline        the run compared against: `before` in `compare(store, before, after, problem)`
challenger      the other, whose wins and losses are counted
pair            the two runs' trials of one case, matched by content
fixed, broken   said of a case that only the challenger passes, and that only the baseline passes
difference      the challenger's score less the baseline's: 90 then 100 is +10
interval        the range that holds the true mean difference with 95% confidence: +4.2 to +15.8
feature         what describes a case, such as its N; the problem or a `[DATA]` line gives it

`standing` has the one routine for a run's figure, and the one for the gap between two runs.
`head_to_head` compares two runs, `ranking` sorts many, and `features` narrows and groups their
cases. Of the arena, only the store is imported.
"""

from gridwright.arena.comparison.features import narrowed
from gridwright.arena.comparison.head_to_head import Comparison, Pair, compare, paired
from gridwright.arena.comparison.losses import mean_losses, moved_losses
from gridwright.arena.comparison.ranking import Ranking, rank
from gridwright.arena.comparison.standing import Finding, relative_score

__all__ = [
    "Comparison",
    "Finding",
    "Pair",
    "Ranking",
    "compare",
    "mean_losses",
    "moved_losses",
    "narrowed",
    "paired",
    "rank",
    "relative_score",
]
