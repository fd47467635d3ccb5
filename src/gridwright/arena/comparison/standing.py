"""How a run stands by its problem's order, and how far it is from another."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from operator import mul
from typing import Any

from gridwright.arena.comparison.statistics import Differences, sign_test
from gridwright.arena.store.records import Mark
from gridwright.problem import Criterion, Problem

Marks = Mapping[int, Mark]  # by case

_UNITS = {"score": 1, "cpu_seconds": 1000}  # whole ones, which `Differences` sums exactly


def figure(problem: Problem[Any], criterion: Criterion, marks: Collection[Mark]) -> float | None:
    """None if no case was accepted: a failure's 0 is no score."""
    field = Mark._fields.index(criterion.measure)
    values: list[float] = [mark[field] for mark in marks if mark.accepted]
    if not values:
        return None
    if criterion.over == "mean":
        return sum(values) / len(values)
    return min(values) if problem.direction(criterion) > 0 else max(values)


def failures(marks: Collection[Mark]) -> int:
    return len(marks) - sum([mark.accepted for mark in marks])


def standing(problem: Problem[Any], marks: Collection[Mark]) -> tuple[float, ...]:
    """A key that sorts runs on the same cases, the best first."""
    costs = (-problem.direction(c) * (figure(problem, c, marks) or 0) for c in problem.order)
    return failures(marks), *costs


@dataclass(frozen=True)
class Gap:
    """A run less its rival, case by case, in the measure of the problem's first criterion."""

    mean: float | None  # on the cases that both pass
    interval: tuple[float, float] | None
    direction: int  # 1 if the run is the better by more than noise, -1 if the worse, else 0

    def to_json(self) -> dict[str, Any]:
        low, high = self.interval or (None, None)
        return {"mean_difference": self.mean, "interval_low": low, "interval_high": high}


def gap(problem: Problem[Any], marks: Marks, rival: Marks) -> Gap:
    """On the cases of `marks`, all of which the rival has."""
    criterion, others = problem.order[0], [rival[case] for case in marks]
    field, unit = Mark._fields.index(criterion.measure), _UNITS[criterion.measure]
    changes = [
        round(unit * (mark[field] - other[field]))
        for mark, other in zip(marks.values(), others)
        if mark.accepted and other.accepted
    ]
    differences = Differences(len(changes), sum(changes), sum(map(mul, changes, changes)))
    fixed, broken = (
        len(marks) - failures(each) - len(changes) for each in (marks.values(), others)
    )
    direction = sign_test(fixed, broken) or differences.direction() * problem.direction(criterion)
    mean, interval = differences.mean(), differences.interval()
    return Gap(
        None if mean is None else mean / unit,
        interval and (interval[0] / unit, interval[1] / unit),
        0 if direction * (fixed - broken) < 0 else direction,
    )
