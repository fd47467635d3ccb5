"""A run as the Light Bulbs jury would score it, out of 100.

group       the rooms up to some size; it earns its points only if all of them pass
tested      said of a group that has met one of its hardest rooms; easier ones prove little
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from gridwright.bulbs.rules import Room
from gridwright.problem import Outcome, Summary


@dataclass
class _Group:
    rooms: str
    hardest: str
    hardest_sizes: range
    worth: int
    cases: int = 0
    failed: int = 0
    is_tested: bool = False

    def add(self, size: int, accepted: bool) -> None:
        if size <= self.hardest_sizes[-1]:
            self.cases += 1
            self.failed += not accepted
            self.is_tested |= size in self.hardest_sizes

    def score(self, points_if_passed: int) -> dict[str, Any]:
        points = None if not self.is_tested else 0 if self.failed else points_if_passed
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
    groups = (
        _Group("N = 3", "N = 3", range(3, 4), 11),
        _Group("N <= 10", "N from 4 to 10", range(4, 11), 11),
        _Group("all", "N = 100", range(100, 101), 78),
    )
    passed = total = most = 0
    for outcome in outcomes:
        size, result = outcome.case().size, outcome.result
        for group in groups:
            group.add(size, result.accepted)
        if result.accepted:
            passed += 1
            total += int(result.score)
            most = max(most, int(result.score))

    *small, last = groups
    scores = [*(group.score(group.worth) for group in small), last.score(last_group_points(most))]
    points = sum(score["points"] or 0 for score in scores)
    untested = sum(group.worth for group in groups if not group.is_tested)
    figures = {
        "most": most if passed else None,
        "mean": total / passed if passed else None,
        "groups": scores,
        "points": points,
    }
    experiments = [f"Experiments: most {most:,}, mean {total / passed:,.1f}"] if passed else []
    lines = [
        *experiments,
        *map(_describe, count(1), groups, scores),
        f"Points: {points} of 100" + (f" ({untested} not tested)" if untested else ""),
    ]
    return Summary(figures, lines)


def _describe(number: int, group: _Group, score: dict[str, Any]) -> str:
    title = f"Group {number} ({score['rooms']})"
    if not group.is_tested:
        return f"{title}: not tested" + (f", as no room had {group.hardest}" if group.cases else "")
    passed = f"{score['cases'] - score['failed']:,} of {score['cases']:,} passed"
    return f"{title}: {score['points']} of {score['worth']} points, {passed}"
