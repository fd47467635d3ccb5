"""How a run stands, and how far it is from another. Each figure of a run is worked out here."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache, partial
from operator import attrgetter
from statistics import StatisticsError, fmean
from typing import Any, NamedTuple

from gridwright.arena.comparison.statistics import Differences, sign_test
from gridwright.arena.store import Run, Store
from gridwright.arena.store.records import CaseFacts
from gridwright.errors import GridwrightError
from gridwright.problem import MEAN_SCORE, Better, Criterion, Problem, Score, Scoring

RELATIVE = Criterion("relative score", "relative", "mean")


class CaseScore(NamedTuple):
    """What a figure needs of a trial. A tuple, as a ranking may read a million."""

    score: Score | None  # None if it failed, for a failure's 0 is no score
    cpu_seconds: float
    relative: float
    facts: CaseFacts


Scorecard = Mapping[int, CaseScore]
FactsOf = Callable[[int], CaseFacts]


def relative_score(score: Score | None, best: Score | None, better: Better) -> float:
    """`score / best`, or `best / score` if less is better; 0 for a failure, and 1 for a tie.

    Negative scores take the other ratio. Across zero there is none, and the worse score gets 0.
    """
    if score is None or best is None:
        return 0.0
    if (score > 0 and best > 0) or (score < 0 and best < 0):
        return score / best if better * best > 0 else best / score
    return float(better * score >= better * best)


def cached_facts(store: Store, problem: Problem[Any], run: Run) -> FactsOf:
    """For many runs that are comparable with this one, while the store stands still."""
    return cache(partial(store.facts, problem, run.version))


def case_scores(
    store: Store, run: Run, problem: Problem[Any], facts_of: FactsOf | None = None
) -> Iterator[tuple[int, CaseScore]]:
    """Each finished case's id and score, in order."""
    facts_of, better = facts_of or partial(store.facts, problem, run.version), problem.better
    for case, score, seconds in store.scores(run):
        facts = facts_of(case)
        yield case, CaseScore(score, seconds, relative_score(score, facts.best, better), facts)


def scorecard(
    store: Store, run: Run, problem: Problem[Any], facts_of: FactsOf | None = None
) -> Scorecard:
    """A run of format 1 or 2 may have played a case twice. Its first result counts."""
    card: dict[int, CaseScore] = {}
    for case, score in case_scores(store, run, problem, facts_of):
        card.setdefault(case, score)
    return card


def check_comparable(runs: Sequence[Run]) -> None:
    first = runs[0]
    for run in runs:
        if run.problem != first.problem:
            raise GridwrightError(
                f"expected runs of one problem, but {first.title} is of {first.problem}"
                f" and {run.title} of {run.problem}"
            )
        if run.version != first.version:
            raise GridwrightError(
                f"{first.title} and {run.title} were scored by different versions of the tools;"
                " bench the older program again"
            )


def doubts_about(store: Store, runs: Sequence[Run]) -> list[str]:
    """What makes it less than fair to set these runs against each other."""
    doubts = []
    if other := next((run for run in runs if run.limits != runs[0].limits), None):
        doubts.append(f"{runs[0].title} and {other.title} had different limits")
    if len({(run.rules.better, run.rules.scoring) for run in runs if run.rules}) > 1:
        doubts.append("better or scoring has changed between these runs; the newest run's hold")
    if crowded := [str(run.id) for run in runs if store.crowded(run)]:
        which = f"run{'s' * (len(crowded) > 1)} {', '.join(crowded)}"
        doubts.append(f"the machine was crowded during {which}, so scores may be lower")
    return doubts


# A run's figures


def criteria(problem: Problem[Any]) -> tuple[Criterion, ...]:
    """The figures that rank runs, the weightiest first."""
    return (RELATIVE, *problem.order) if problem.scoring is Scoring.RELATIVE else problem.order


def failures(scores: Iterable[CaseScore]) -> int:
    return sum(1 for each in scores if each.score is None)


def figure(
    problem: Problem[Any], criterion: Criterion, scores: Iterable[CaseScore]
) -> float | None:
    """In one pass. The relative score covers every case, and other figures the accepted ones."""
    exact = _exact_figure(problem, criterion, scores)
    return float(exact) if isinstance(exact, Fraction) else exact


def points(problem: Problem[Any], scores: Iterable[CaseScore]) -> dict[str, int | None]:
    """The total and each group's, as `{"points": 11, "group_1": 11, ...}`, if there are points."""
    if not problem.points:
        return {}
    groups = problem.points((each.facts.features, each.score) for each in scores)
    by_group = {f"group_{number}": each for number, each in enumerate(groups, 1)}
    return {"points": sum(filter(None, groups))} | by_group


def standing(problem: Problem[Any], scores: Collection[CaseScore]) -> tuple[float | Fraction, ...]:
    """A key that sorts runs on the same cases, the best first."""
    costs = [
        -problem.direction(criterion) * (_exact_figure(problem, criterion, scores) or 0)
        for criterion in criteria(problem)
    ]
    # Failures come first, unless the relative score has already counted them.
    costs.insert(problem.scoring is Scoring.RELATIVE, failures(scores))
    return tuple(costs)


def _exact_figure(
    problem: Problem[Any], criterion: Criterion, scores: Iterable[CaseScore]
) -> float | Fraction | None:
    """A mean is a fraction, as a float could not tell two 64-bit scores apart."""
    if criterion == RELATIVE:
        try:
            return fmean(each.relative for each in scores)
        except StatisticsError:
            return None
    values = map(attrgetter(criterion.measure), (each for each in scores if each.score is not None))
    if criterion.over == "worst":
        worst: float | None = (min if problem.direction(criterion) > 0 else max)(
            values, default=None
        )
        return worst
    count = total = 0
    for value in values:
        count += 1
        total += value
    return Fraction(total) / count if count else None


# The gap between two runs


class Finding(StrEnum):
    """How the challenger stands."""

    BETTER = "better"
    WORSE = "worse"
    MIXED = "mixed"  # the scores point one way and the failures the other
    SAME = "same"
    NOISE = "noise"


@dataclass(frozen=True)
class Gap:
    """A challenger against a baseline, on the cases that both have finished."""

    measure: str  # of the differences
    better: Better  # in that measure
    # By case, for the challenger's good. Where no difference exists, infinite if fixed or broken.
    gains: Mapping[int, float]
    differences: Differences
    fixed: int
    broken: int
    both_failed: int

    @property
    def pairs(self) -> int:
        return len(self.gains)

    @property
    def wins(self) -> int:
        return sum(gain > 0 for gain in self.gains.values())

    @property
    def losses(self) -> int:
        return sum(gain < 0 for gain in self.gains.values())

    @property
    def ties(self) -> int:
        return self.pairs - self.wins - self.losses

    @property
    def mean(self) -> float | None:
        return self.differences.mean()

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.differences.interval()

    @property
    def direction(self) -> int:
        """1 if the challenger is better by more than noise, -1 if worse, and otherwise 0."""
        return {Finding.BETTER: 1, Finding.WORSE: -1}.get(self.finding(), 0)

    def finding(self) -> Finding:
        """No run looks better for failing its hard cases."""
        if not any(self.gains.values()):
            return Finding.SAME
        direction = self.differences.direction() * self.better
        if self.measure != RELATIVE.measure:
            direction = sign_test(self.fixed, self.broken) or direction
            if direction * (self.fixed - self.broken) < 0:
                return Finding.MIXED
        return {1: Finding.BETTER, -1: Finding.WORSE, 0: Finding.NOISE}[direction]

    def to_json(self) -> dict[str, Any]:
        return self.differences.to_json()


def gap(
    problem: Problem[Any],
    challenger: Scorecard,
    baseline: Scorecard,
    criterion: Criterion | None = None,
) -> Gap:
    """In the measure of a criterion, or else of the problem's first."""
    criterion = criterion or criteria(problem)[0]
    better, measured = problem.direction(criterion), attrgetter(criterion.measure)
    has_all = criterion == RELATIVE  # in which a failure is a 0 like any other
    gains, differences, failed = {}, [], {1: 0, -1: 0, 0: 0}
    for case, after in challenger.items():
        if (before := baseline.get(case)) is None:
            continue
        if after.score is None or before.score is None:
            passes_gained = (before.score is None) - (after.score is None)
            failed[passes_gained] += 1
            if not has_all:
                gains[case] = passes_gained and passes_gained * math.inf
                continue
        differences.append(difference := measured(after) - measured(before))
        gains[case] = difference * better
    return Gap(criterion.measure, better, gains, Differences(differences), *failed.values())


def telling_gap(
    problem: Problem[Any], challenger: Scorecard, baseline: Scorecard, criterion: Criterion
) -> Gap:
    """As `gap`, but in raw scores if only those differ.

    Relative scores cannot tell runs apart where the best score is 0, or by a 64-bit score's end.
    """
    found = gap(problem, challenger, baseline, criterion)
    if criterion != RELATIVE or found.finding() is not Finding.SAME:
        return found
    raw = gap(problem, challenger, baseline, MEAN_SCORE)
    return found if raw.finding() is Finding.SAME else raw
