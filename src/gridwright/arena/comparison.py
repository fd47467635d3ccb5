"""Comparing two runs case by case.

baseline    the run compared against; the other is the challenger, whose wins and losses count
pair        the two runs' trials of one case, matched by content
fixed       a case that only the challenger passes: a win, whatever the scores
broken      a case that only the baseline passes: a loss
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from gridwright.arena.records import Run, Trial
from gridwright.arena.statistics import Differences, sign_lean
from gridwright.arena.store import Store
from gridwright.errors import GridwrightError
from gridwright.problem import Better

MOST_MOVES_KEPT = 5


class Finding(StrEnum):
    """How the challenger stands."""

    BETTER = "better"
    WORSE = "worse"
    MIXED = "mixed"  # the scores point one way and the failures the other
    SAME = "same"
    NOISE = "noise"


@dataclass(frozen=True)
class Pair:
    baseline: Trial
    challenger: Trial

    @property
    def passes_gained(self) -> int:
        """1 if fixed, -1 if broken, otherwise 0."""
        return self.challenger.result.accepted - self.baseline.result.accepted

    @property
    def difference(self) -> int | None:
        """None unless both passed: a failure's 0 is no score."""
        before, after = self.baseline.result, self.challenger.result
        return after.score - before.score if before.accepted and after.accepted else None

    def movement(self) -> tuple[int, int]:
        """Any change between passing and failing outranks any change of score."""
        return abs(self.passes_gained), abs(self.difference or 0)

    def to_json(self) -> dict[str, Any]:
        trials = {"baseline": self.baseline.to_json(), "challenger": self.challenger.to_json()}
        return trials | {"difference": self.difference}


@dataclass
class Comparison:
    baseline: Run
    challenger: Run
    better: Better
    wins: int = 0
    ties: int = 0
    losses: int = 0
    fixed: int = 0
    broken: int = 0
    differences: Differences = field(default_factory=Differences)
    moved_most: list[Pair] = field(default_factory=list)

    @property
    def pairs(self) -> int:
        return self.wins + self.ties + self.losses

    def add(self, pair: Pair) -> None:
        gain = pair.passes_gained or (pair.difference or 0) * self.better
        self.wins += gain > 0
        self.ties += gain == 0
        self.losses += gain < 0
        self.fixed += pair.passes_gained > 0
        self.broken += pair.passes_gained < 0
        if pair.difference is not None:
            self.differences.add(pair.difference)
        if gain:
            candidates = [*self.moved_most, pair]
            self.moved_most = heapq.nlargest(MOST_MOVES_KEPT, candidates, key=Pair.movement)

    def finding(self) -> Finding:
        """Failures come first, so that no run looks better for failing its hard cases."""
        if self.ties == self.pairs:
            return Finding.SAME
        lean = sign_lean(self.fixed, self.broken) or self.differences.lean() * self.better
        if lean == 0:
            return Finding.NOISE
        if lean * (self.fixed - self.broken) < 0:
            return Finding.MIXED
        return Finding.BETTER if lean > 0 else Finding.WORSE

    def doubts(self) -> list[str]:
        if self.baseline.limits == self.challenger.limits:
            return []
        return [f"{self.baseline.title} and {self.challenger.title} had different limits"]

    def sentence(self) -> str:
        new, old = f"R{self.challenger.title[1:]}", self.baseline.title
        match finding := self.finding():
            case Finding.SAME:
                return f"{new} ties with {old} on every case."
            case Finding.NOISE if self.fixed != self.broken:
                claim = f"{new} fails on other cases than {old}, but on too few to rule out noise"
            case Finding.NOISE:
                claim = f"{new} differs from {old} by no more than noise could explain"
            case Finding.MIXED if self.broken > self.fixed:
                claim = f"{new} scores better than {old} where both pass, but fails more often"
            case Finding.MIXED:
                claim = f"{new} scores worse than {old} where both pass, but fails less often"
            case _:
                claim = f"{new} is {finding} than {old}, by more than noise"
        if self.fixed or self.broken:
            claim += f"; it fixes {self.fixed:,} and breaks {self.broken:,} of the cases"
        return f"{claim}."

    def to_json(self) -> dict[str, Any]:
        low, high = self.differences.interval() or (None, None)
        return {
            "baseline": self.baseline.id,
            "challenger": self.challenger.id,
            "better": self.better.name.lower(),
            "pairs": self.pairs,
            "wins": self.wins,
            "ties": self.ties,
            "losses": self.losses,
            "fixed": self.fixed,
            "broken": self.broken,
            "both_passed": self.differences.count,
            "mean_difference": self.differences.mean(),
            "interval_low": low,
            "interval_high": high,
            "finding": self.finding(),
            "sentence": self.sentence(),
            "moved_most": [pair.to_json() for pair in self.moved_most],
        }


def compare(store: Store, baseline: Run, challenger: Run, better: Better) -> Comparison:
    """Raises GridwrightError unless the runs have finished some case in common."""
    check_one_problem(baseline, challenger)
    comparison = Comparison(baseline, challenger, better)
    with store.snapshot():
        for pair in paired(store, baseline, challenger):
            comparison.add(pair)
    if not comparison.pairs:
        titles = f"{baseline.title} and {challenger.title}"
        raise GridwrightError(f"{titles} have no finished case in common")
    return comparison


def check_one_problem(baseline: Run, challenger: Run) -> None:
    if baseline.problem != challenger.problem:
        raise GridwrightError(
            f"expected runs of one problem, but {baseline.title} is of {baseline.problem}"
            f" and {challenger.title} of {challenger.problem}"
        )


def paired(store: Store, baseline: Run, challenger: Run) -> Iterator[Pair]:
    """A case listed twice is paired once, for a repeat is no independent evidence."""
    for trial in store.trials(baseline):
        rival = store.first_trial(challenger, trial.digest)
        if rival and trial == store.first_trial(baseline, trial.digest):
            yield Pair(trial, rival)
