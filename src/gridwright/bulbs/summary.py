"""A run as the Light Bulbs jury would score it, out of 100.

group       the rooms up to some size; it earns its points only if all of them pass
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gridwright.bulbs.rules import Room
from gridwright.problem import Outcome, Summary


@dataclass
class _Group:
    rooms: str
    largest_size: int
    worth: int
    cases: int = 0
    failed: int = 0

    def score(self, points_if_passed: int) -> dict[str, Any]:
        points = None if not self.cases else 0 if self.failed else points_if_passed
        counts = {"cases": self.cases, "failed": self.failed}
        return {"rooms": self.rooms, **counts, "points": points, "worth": self.worth}


def last_group_points(most_experiments: int) -> int:
    """The official formula, rounded down."""
    if most_experiments <= 85:
        return 78
    if most_experiments <= 200:
        return 58 + (200 - most_experiments) * 4 // 23
    return (2000 - most_experiments) * 29 // 900


def summarize(outcomes: Iterable[Outcome[Room]]) -> Summary:
    """A failed case counts against its groups, and its score of 0 is no number of experiments."""
    groups = _Group("N = 3", 3, 11), _Group("N <= 10", 10, 11), _Group("all", 100, 78)
    passed = total = most = largest = 0
    for outcome in outcomes:
        size, result = outcome.case().size, outcome.result
        largest = max(largest, size)
        for group in groups:
            if size <= group.largest_size:
                group.cases += 1
                group.failed += not result.accepted
        if result.accepted:
            passed += 1
            total += result.score
            most = max(most, result.score)

    *small, last = groups
    scores = [*(group.score(group.worth) for group in small), last.score(last_group_points(most))]
    points = sum(score["points"] or 0 for score in scores)
    untested = sum(group.worth for group in groups if not group.cases)
    figures = {
        "most": most if passed else None,
        "mean": total / passed if passed else None,
        "groups": scores,
        "points": points,
    }
    experiments = [f"Experiments: most {most:,}, mean {total / passed:,.1f}"] if passed else []
    lines = [
        *experiments,
        *(_describe(number, score) for number, score in enumerate(scores, 1)),
        f"Points: {points} of 100" + (f" ({untested} not tested)" if untested else ""),
    ]
    if 0 < largest < last.largest_size:
        lines.append(f"Group 3 is provisional: its hardest rooms have N = 100, these {largest}")
    return Summary(figures, lines)


def _describe(number: int, score: dict[str, Any]) -> str:
    title = f"Group {number} ({score['rooms']})"
    if not score["cases"]:
        return f"{title}: not tested"
    passed = f"{score['cases'] - score['failed']:,} of {score['cases']:,} passed"
    return f"{title}: {score['points']} of {score['worth']} points, {passed}"
