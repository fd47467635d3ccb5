"""The winner against the middle of the ranges, on fresh cases.

The best of many candidates is partly the luckiest, so its lead on the search's cases proves little.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridwright.arena.comparison.standing import Gap, failures, figure, gap
from gridwright.arena.store import Run
from gridwright.arena.tuning.sampling import Params
from gridwright.arena.tuning.search import Candidate, Cases, Search, digest_of
from gridwright.arena.values import Value, shown_interval
from gridwright.problem import Problem

LEAST_FRESH = 6  # fewer equal gains could all be a fair coin's


@dataclass(frozen=True)
class Confirmation:
    middle: Run
    best: Run
    gap: Gap
    failed: tuple[int, int]  # by the middle, and by the best


@dataclass(frozen=True)
class Tuning:
    """What a search found."""

    problem: Problem[Any]
    candidates: list[Candidate]  # the best first
    middle: Params
    confirmation: Confirmation | None

    @property
    def best(self) -> dict[str, Value]:
        return self.candidates[0].run.typed_params

    @property
    def failed(self) -> int:
        """The cases that the best candidate failed, fresh ones too."""
        fresh = self.confirmation.failed[1] if self.confirmation else 0
        return failures(self.candidates[0].marks.values()) + fresh

    @property
    def score(self) -> float | None:
        """The best candidate's first figure, on the cases of the search."""
        return figure(self.problem, self.problem.order[0], self.candidates[0].marks.values())

    @property
    def is_confirmed(self) -> bool:
        return self.confirmation is not None and self.confirmation.gap.direction > 0

    def sentence(self) -> str:
        if self.score is None:
            return "No trial passed any case, so none is better than another."
        if self.candidates[0].run.params == self.middle:
            return "No trial beat the middle of the ranges, so there is no gain to confirm."
        if not (check := self.confirmation):
            return f"Not confirmed: too few distinct cases to leave {LEAST_FRESH} fresh ones."
        facts = []
        if check.gap.mean is not None:
            measure = self.problem.order[0].measure
            facts.append(f"mean {measure} {check.gap.mean:+,.3f}".rstrip("0").rstrip("."))
        if check.gap.interval:
            facts.append(f"95% interval {shown_interval(*check.gap.interval)}")
        if any(check.failed):
            facts.append("{1:,} failed, against {0:,}".format(*check.failed))
        finding = {
            1: "Confirmed: the gain is more than noise",
            0: "Not confirmed: the difference is no more than noise could explain",
            -1: "Not confirmed: it does worse on average",
        }[check.gap.direction]
        where = f"on {check.best.planned:,} fresh cases against the middle of the ranges"
        return f"{finding}, {where} ({', '.join(facts)})."

    def to_json(self) -> dict[str, Any]:
        check = self.confirmation
        return {
            "best": self.best,
            "score": self.score,
            "failed": self.failed,
            "trials": len(self.candidates),
            "pruned": sum(candidate.is_pruned for candidate in self.candidates),
            "confirmed": self.is_confirmed,
            "confirmation": check
            and {
                "baseline": check.middle.id,
                "challenger": check.best.id,
                "cases": check.best.planned,
                **check.gap.to_json(),
            },
            "sentence": self.sentence(),
        }


def confirm(
    search: Search, fresh: Cases, name: str, note: str | None, watch: Callable[[Run, int], None]
) -> Tuning:
    """Play the two as ordinary runs, NAME-middle and NAME-best, unless they are stored already."""
    problem, best = search.problem, search.leader
    passes_none = failures(best.marks.values()) == len(best.marks)
    if passes_none or best.run.params == search.middle or len(fresh) < LEAST_FRESH:
        return Tuning(problem, search.candidates, search.middle, None)
    note = "; ".join(filter(None, [note, f"fresh cases {digest_of(fresh)} of tuning {search.key}"]))
    stored = [run for run in search.store.runs() if run.note == note]

    def run_of(params: Params, name: str) -> Run:
        earlier = (run for run in stored if (run.params, run.name) == (params, name))
        return next(earlier, None) or search.plan(params, fresh, name=name, note=note)

    runs = run_of(search.middle, f"{name}-middle"), run_of(best.run.params, f"{name}-best")
    before, after = (search.complete(run, watch, run.planned) for run in runs)
    after = {case: mark for case, mark in after.items() if case in before}
    failed = failures(before.values()), failures(after.values())
    confirmation = Confirmation(*runs, gap(problem, after, before), failed)
    return Tuning(problem, search.candidates, search.middle, confirmation)
