"""Matching two runs' trials by the content of their cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridwright.arena.store import Run, Store, Trial
from gridwright.errors import GridwrightError


@dataclass(frozen=True)
class Pair:
    baseline: Trial
    challenger: Trial

    @property
    def passes_gained(self) -> int:
        """1 if fixed, -1 if broken, otherwise 0."""
        return self.challenger.result.accepted - self.baseline.result.accepted

    @property
    def difference(self) -> float | None:
        """None unless both passed: a failure's 0 is no score."""
        before, after = self.baseline.result, self.challenger.result
        return after.score - before.score if before.accepted and after.accepted else None

    def movement(self) -> tuple[int, float]:
        """Any change between passing and failing outranks any change of score."""
        return abs(self.passes_gained), abs(self.difference or 0)

    def to_json(self) -> dict[str, Any]:
        trials = {"baseline": self.baseline.to_json(), "challenger": self.challenger.to_json()}
        return trials | {"difference": self.difference}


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
