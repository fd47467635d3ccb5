"""A run as the farm's contest would score it: the total of the plants, or 0 if any case failed."""

from collections.abc import Iterable

from gridwright.farm.rules import Board
from gridwright.problem import Outcome, Summary


def summarize(outcomes: Iterable[Outcome[Board]]) -> Summary:
    count = failed = total = 0
    least: Outcome[Board] | None = None
    for outcome in outcomes:
        count += 1
        failed += not outcome.result.accepted
        total += int(outcome.result.score)
        if least is None or outcome.result.score < least.result.score:
            least = outcome
    figures = {
        "total": total,
        "mean": total / count if count else None,
        "least": least.result.score if least else None,
        "contest_score": 0 if failed else total,
    }
    if least is None:
        return Summary(figures, [])
    lines = [
        f"Plants: total {total:,}, mean {total / count:,.1f},"
        f" least {least.result.score:,} ({least.label})",
    ]
    if failed:
        lines.append(f"The contest would score 0: one invalid output zeroes it ({failed:,} here)")
    return Summary(figures, lines)
