"""A run as the Light Bulbs jury would score it, out of 100.

group       the rooms up to some size; it earns its points only if all of them pass
tested      said of a group that has met one of its hardest rooms; easier ones prove little
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gridwright.bulbs.rules import Room
from gridwright.problem import Outcome, Points, Score, Summary

# How many rooms there were of each size and score. A failure has None, and no experiments.
_Rooms = Counter[tuple[Score, Score | None]]


class _Group(NamedTuple):
    rooms: str
    hardest: str
    hardest_sizes: range
    worth: int


_GROUPS = (
    _Group("N = 3", "N = 3", range(3, 4), 11),
    _Group("N <= 10", "N from 4 to 10", range(4, 11), 11),
    _Group("all", "N = 100", range(100, 101), 78),
)


def last_group_points(most_experiments: int) -> int:
    """The official formula, rounded down."""
    if most_experiments <= 85:
        return 78
    if most_experiments <= 200:
        return 58 + (200 - most_experiments) * 4 // 23
    return (2000 - most_experiments) * 29 // 900


def points(results: Iterable[tuple[Mapping[str, Score], Score | None]]) -> Points:
    rooms = Counter((features.get("N", 0), score) for features, score in results)
    return [_scored(group, rooms)["points"] for group in _GROUPS]


def summarize(outcomes: Iterable[Outcome[Room]]) -> Summary:
    rooms: _Rooms = Counter(
        (each.case().size, each.result.score if each.result.accepted else None) for each in outcomes
    )
    passes = [(score, count) for (_, score), count in rooms.items() if score is not None]
    groups = [_scored(group, rooms) for group in _GROUPS]
    earned = sum(group["points"] or 0 for group in groups)
    untested = sum(group["worth"] for group in groups if group["points"] is None)
    most, mean, lines = None, None, []
    if passes:
        most = max(score for score, _ in passes)
        mean = sum(score * count for score, count in passes) / sum(count for _, count in passes)
        lines.append(f"Experiments: most {most:,}, mean {mean:,.1f}")
    lines += [_describe(n, *each) for n, each in enumerate(zip(_GROUPS, groups), 1)]
    lines.append(f"Points: {earned} of 100" + (f" ({untested} not tested)" if untested else ""))
    return Summary({"most": most, "mean": mean, "groups": groups, "points": earned}, lines)


def _scored(group: _Group, rooms: _Rooms) -> dict[str, Any]:
    own = {room: count for room, count in rooms.items() if room[0] <= group.hardest_sizes[-1]}
    failed = sum(count for (_, score), count in own.items() if score is None)
    if not any(size in group.hardest_sizes for size, _ in own):
        earned = None
    elif failed:
        earned = 0
    elif group is _GROUPS[-1]:
        earned = last_group_points(max(int(score or 0) for _, score in own))
    else:
        earned = group.worth
    counts = {"cases": sum(own.values()), "failed": failed}
    return {"rooms": group.rooms, **counts, "points": earned, "worth": group.worth}


def _describe(number: int, group: _Group, score: dict[str, Any]) -> str:
    title = f"Group {number} ({group.rooms})"
    if score["points"] is None:
        lacking = f", as no room had {group.hardest}" if score["cases"] else ""
        return f"{title}: not tested{lacking}"
    passed = f"{score['cases'] - score['failed']:,} of {score['cases']:,} passed"
    return f"{title}: {score['points']} of {group.worth} points, {passed}"
