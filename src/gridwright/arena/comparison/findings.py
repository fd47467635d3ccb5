"""What two runs' pairs add up to: wins and losses, and a finding in a sentence."""

import heapq
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from gridwright.arena.comparison.pairs import Pair, check_one_problem, paired
from gridwright.arena.comparison.statistics import Differences, sign_test
from gridwright.arena.store import Run, Store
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
    worst_losses: list[Pair] = field(default_factory=list)
    best_gains: list[Pair] = field(default_factory=list)

    @property
    def pairs(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def both_failed(self) -> int:
        return self.pairs - self.differences.count - self.fixed - self.broken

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
            for kept in self.moved_most, self.best_gains if gain > 0 else self.worst_losses:
                kept[:] = heapq.nlargest(MOST_MOVES_KEPT, [*kept, pair], key=Pair.movement)

    def finding(self) -> Finding:
        """Failures come first, so that no run looks better for failing its hard cases."""
        if self.ties == self.pairs:
            return Finding.SAME
        direction = sign_test(self.fixed, self.broken) or self.differences.direction() * self.better
        if direction == 0:
            return Finding.NOISE
        if direction * (self.fixed - self.broken) < 0:
            return Finding.MIXED
        return Finding.BETTER if direction > 0 else Finding.WORSE

    def doubts(self) -> list[str]:
        if self.baseline.limits == self.challenger.limits:
            return []
        return [f"{self.baseline.title} and {self.challenger.title} had different limits"]

    def sentence(self) -> str:
        new, old = f"R{self.challenger.title[1:]}", self.baseline.title
        match finding := self.finding():
            case Finding.SAME if self.both_failed == self.pairs:
                return f"{new} and {old} both fail every case."
            case Finding.SAME if self.both_failed:
                failed = f"both fail {self.both_failed:,} of the cases"
                return f"{new} ties with {old} where both pass, and {failed}."
            case Finding.SAME:
                return f"{new} ties with {old} on every case."
            case Finding.NOISE if self.fixed != self.broken:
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
            "worst_losses": [pair.to_json() for pair in self.worst_losses],
            "best_gains": [pair.to_json() for pair in self.best_gains],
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
