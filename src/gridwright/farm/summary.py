"""A run as the farm's contest would score it.

share           a case's score over the best stored for that case; 0 if it failed
contest score   the total of the plants, or 0 if any case failed
"""

from collections.abc import Iterable

from gridwright.farm.rules import Board
from gridwright.problem import Outcome, Summary


def summarize(outcomes: Iterable[Outcome[Board]]) -> Summary:
    count = failed = total = contested = 0
    shares = contested_shares = 0.0
    least: Outcome[Board] | None = None
    for outcome in outcomes:
        count += 1
        failed += not outcome.result.accepted
        total += int(outcome.result.score)
        shares += _share(outcome)
        if outcome.has_rival:  # alone on a case, any score is the best
            contested += 1
            contested_shares += _share(outcome)
        if least is None or outcome.result.score < least.result.score:
            least = outcome
    figures = {
        "total": total,
        "mean": total / count if count else None,
        "least": least.result.score if least else None,
        "share_of_best": shares / count if count else None,
        "contest_score": 0 if failed else total,
    }
    if least is None:
        return Summary(figures, [])
    lines = [
        f"Plants: total {total:,}, mean {total / count:,.1f},"
        f" least {least.result.score:,} ({least.label})",
    ]
    if contested:
        lines.append(
            f"Share of the best stored score: {contested_shares / contested:.2%}, as a mean over"
            f" the {contested:,} of {count:,} cases that another run passes"
        )
    if failed:
        lines.append(f"The contest would score 0: one invalid output zeroes it ({failed:,} here)")
    return Summary(figures, lines)


def _share(outcome: Outcome[Board]) -> float:
    if not outcome.result.accepted:
        return 0.0
    return outcome.result.score / outcome.best if outcome.best else 1.0
