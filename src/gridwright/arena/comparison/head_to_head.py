"""One run against another, case by case, and what that comes to in a sentence."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gridwright.arena.comparison.features import Dependence, Features, Group, dependence, narrowed
from gridwright.arena.comparison.standing import (
    RELATIVE,
    Finding,
    Gap,
    Scorecard,
    cached_facts,
    check_comparable,
    doubts_about,
    figure,
    gap,
    points,
    scorecard,
    telling_gap,
)
from gridwright.arena.store import Run, Store, Trial
from gridwright.arena.values import Value, shown_change, shown_interval, shown_share
from gridwright.errors import GridwrightError
from gridwright.problem import MEAN_SCORE, Better, Problem, Scoring

MOST_PAIRS_LISTED = 5


@dataclass(frozen=True)
class Pair:
    baseline: Trial
    challenger: Trial

    @property
    def case(self) -> int:
        return self.baseline.case

    @property
    def passes_gained(self) -> int:
        """1 if fixed, -1 if broken, otherwise 0."""
        return self.challenger.result.accepted - self.baseline.result.accepted

    @property
    def difference(self) -> float | None:
        """Of the scores. None unless both passed: a failure's 0 is no score."""
        before, after = self.baseline.result, self.challenger.result
        return after.score - before.score if before.accepted and after.accepted else None

    def to_json(self) -> dict[str, Any]:
        trials = {"baseline": self.baseline.to_json(), "challenger": self.challenger.to_json()}
        return trials | {"difference": self.difference}


def paired(store: Store, baseline: Run, challenger: Run) -> Iterator[Pair]:
    """The cases that both runs have finished, each once, in the baseline's order."""
    for trial in store.trials(baseline):
        rival = store.first_trial(challenger, trial.digest)
        if rival and trial == store.first_trial(baseline, trial.digest):
            yield Pair(trial, rival)


@dataclass(frozen=True)
class Comparison(Gap):
    problem: Problem[Any]
    baseline: Run
    challenger: Run
    where: Sequence[str]
    cards: tuple[Scorecard, Scorecard]  # the baseline's and the challenger's, on the same cases
    features: Mapping[int, Mapping[str, Value]]  # by case
    warnings: list[str]
    # A few of each, those that moved most first. The first two are of cases that both pass.
    worst_losses: list[Pair]
    best_gains: list[Pair]
    broken_cases: list[Pair]
    fixed_cases: list[Pair]

    @property
    def moved_most(self) -> list[Pair]:
        """Any change between passing and failing outranks any change of score."""
        scored = sorted(self.worst_losses + self.best_gains, key=lambda p: -abs(self.gains[p.case]))
        return [*self.broken_cases, *self.fixed_cases, *scored][:MOST_PAIRS_LISTED]

    @cached_property
    def dependence(self) -> Dependence | None:
        return dependence(self.gains, self.features)

    def relative(self, pair: Pair) -> tuple[float, float]:
        return self.cards[0][pair.case].relative, self.cards[1][pair.case].relative

    def difference(self, pair: Pair) -> float | None:
        """In the comparison's measure."""
        before, after = self.relative(pair)
        return after - before if self.measure == RELATIVE.measure else pair.difference

    def doubts(self) -> list[str]:
        return self.warnings

    def totals(self) -> dict[str, Any]:
        """Each run's relative score, and its points if the problem has them."""
        totals: dict[str, Any] = {}
        for side, card in zip(["baseline", "challenger"], self.cards):
            totals[f"{side}_relative"] = figure(self.problem, RELATIVE, card.values())
            if earned := points(self.problem, card.values()):
                totals[f"{side}_points"] = earned["points"]
        return totals

    def group_rows(self, groups: Sequence[Group]) -> list[dict[str, Any]]:
        """The gap in each group of cases."""
        rows = []
        criterion = RELATIVE if self.measure == RELATIVE.measure else MEAN_SCORE
        for group in groups:
            after = {case: self.cards[1][case] for case in group.cases}
            part = gap(self.problem, after, self.cards[0], criterion)
            counts = {"wins": part.wins, "losses": part.losses}
            rows.append({"group": group.title} | group.to_json() | counts | part.to_json())
        return rows

    def figures(self) -> dict[str, str]:
        """By their titles, for people."""
        counts = {
            "Cases in common": self.pairs,
            "Wins": self.wins,
            "Ties": self.ties,
            "Losses": self.losses,
            "Both pass": self.both_passed,
        }
        if self.both_failed:
            counts["Both fail, as ties"] = self.both_failed
        figures, totals = {name: f"{count:,}" for name, count in counts.items()}, self.totals()
        shares = totals["baseline_relative"], totals["challenger_relative"]
        figures["Relative score"] = " -> ".join(map(shown_share, shares))
        if self.problem.points:
            figures["Points"] = "{baseline_points} -> {challenger_points}".format_map(totals)
        if self.mean is not None:
            figures["Mean difference"] = shown_change(self.mean, self.measure)
        if self.interval:
            figures["95% interval"] = shown_interval(*self.interval, self.measure)
        return figures

    @property
    def both_passed(self) -> int:
        return self.pairs - self.fixed - self.broken - self.both_failed

    def sentence(self) -> str:
        new, old = f"R{self.challenger.title[1:]}", self.baseline.title
        is_relative = self.measure == RELATIVE.measure
        match finding := self.finding():
            case Finding.SAME if self.both_failed == self.pairs:
                return f"{new} and {old} both fail every case."
            case Finding.SAME if self.both_failed:
                failed = f"both fail {self.both_failed:,} of the cases"
                return f"{new} ties with {old} where both pass, and {failed}."
            case Finding.SAME:
                claim = f"{new} ties with {old} on every case"
            case Finding.NOISE if self.fixed != self.broken and not is_relative:
                how = "more" if self.broken > self.fixed else "less"
                claim = (
                    f"{new} fails {how} often than {old}, but by too few cases to rule out noise"
                )
            case Finding.NOISE:
                claim = f"{new} differs from {old} by no more than noise could explain"
            case Finding.MIXED if self.broken > self.fixed:
                claim = f"{new} scores better than {old} where both pass, but fails more often"
            case Finding.MIXED:
                claim = f"{new} scores worse than {old} where both pass, but fails less often"
            case _:
                measure = " in relative score" if is_relative else ""
                claim = f"{new} is {finding} than {old}{measure}, by more than noise"
        if self.fixed or self.broken:
            claim += f"; it fixes {self.fixed:,} and breaks {self.broken:,} of the cases"
        return f"{claim}."

    def to_json(self) -> dict[str, Any]:
        counts = "pairs", "wins", "ties", "losses", "fixed", "broken", "both_passed"
        lists = "moved_most", "worst_losses", "best_gains", "broken_cases", "fixed_cases"
        found = self.dependence
        return {
            "baseline": self.baseline.id,
            "challenger": self.challenger.id,
            "better": self.problem.better.name.lower(),
            **{name: getattr(self, name) for name in counts},
            **self.differences.to_json(),
            "finding": self.finding(),
            "sentence": self.sentence(),
            "measure": self.measure,
            **self.totals(),
            "feature": found and found.feature,
            "feature_p_value": found and found.p_value,
            "groups": self.group_rows(found.groups if found else []),
            **{name: [pair.to_json() for pair in getattr(self, name)] for name in lists},
        }


def compare(
    store: Store,
    baseline: Run,
    challenger: Run,
    problem: Problem[Any] | Better,
    *,
    where: Sequence[str] = (),
) -> Comparison:
    """On the cases that meet the conditions. Raises GridwrightError if the runs share none.

    The problem's `better` may stand for it. Then there are no points.
    """
    check_comparable([baseline, challenger])
    if isinstance(problem, Better):
        problem = replace(challenger.kept_problem(), better=problem)
    with store.snapshot():
        runs = baseline, challenger = narrowed(store, problem, [baseline, challenger], where)
        facts_of = cached_facts(store, problem, baseline)
        before, after = (scorecard(store, run, problem, facts_of) for run in runs)
        if not (shared := [case for case in before if case in after]):
            titles = f"{baseline.title} and {challenger.title}"
            raise GridwrightError(f"{titles} have no finished case in common, by content")
        before, after = ({case: card[case] for case in shared} for card in (before, after))
        criterion = RELATIVE if problem.scoring is Scoring.RELATIVE else MEAN_SCORE
        found = telling_gap(problem, after, before, criterion)
        moves = _greatest_moves(paired(store, baseline, challenger), found.gains)
        return Comparison(
            **vars(found),
            problem=problem,
            baseline=baseline,
            challenger=challenger,
            where=where,
            cards=(before, after),
            features=Features(store, runs, shared, facts_of).undisputed(),
            warnings=doubts_about(store, runs),
            worst_losses=moves["loss"],
            best_gains=moves["gain"],
            broken_cases=moves["broken"],
            fixed_cases=moves["fixed"],
        )


def _greatest_moves(pairs: Iterator[Pair], gains: Mapping[int, float]) -> dict[str, list[Pair]]:
    lists = defaultdict[str, list[Pair]](list)
    for pair in pairs:
        if pair.passes_gained:
            kept = lists["fixed" if pair.passes_gained > 0 else "broken"]
        elif gain := gains[pair.case]:
            kept = lists["gain" if gain > 0 else "loss"]
        else:
            continue
        kept[:] = heapq.nlargest(MOST_PAIRS_LISTED, [*kept, pair], lambda p: abs(gains[p.case]))
    return lists
