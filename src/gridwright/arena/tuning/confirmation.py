"""The winner against the start, on fresh cases, and all that a search has to say in the end.

The best of many candidates is partly the luckiest, so its lead on the search's cases proves little.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridwright.arena.comparison.standing import Gap, criteria, failures, figure, telling_gap
from gridwright.arena.store import Run
from gridwright.arena.tuning.ranges import size
from gridwright.arena.tuning.search import Candidate, Cases, Search, digest_of
from gridwright.arena.values import Value, shown, shown_change, shown_interval
from gridwright.errors import shell_line

LEAST_FRESH = 6  # fewer equal gains could all be a fair coin's


@dataclass(frozen=True)
class Confirmation:
    start: Run
    best: Run
    gap: Gap
    start_failed: int
    best_failed: int


@dataclass(frozen=True)
class Tuning:
    """What a search found."""

    trials: list[Candidate]
    reused: int  # of those, from an earlier command
    start: Candidate
    start_words: str  # what the start is, such as "the program as it is"
    leader: Candidate
    score: float | None  # the leader's first figure, on the cases of the search
    importance: dict[str, float]  # the parameters that mattered, each with its share
    confirmation: Confirmation | None

    @property
    def best(self) -> dict[str, Value]:
        """Without the tuned variables, if the program is best as it is."""
        return self.leader.run.typed_params

    @property
    def failed(self) -> int:
        """The cases that the best failed, fresh ones too."""
        fresh = self.confirmation.best_failed if self.confirmation else 0
        return failures(self.leader.card.values()) + fresh

    @property
    def is_confirmed(self) -> bool:
        return self.confirmation is not None and self.confirmation.gap.direction > 0

    def lines(self) -> list[str]:
        best, count = self.leader.run, len(self.trials)
        flags = [word for each in best.params.items() for word in ("--param", "=".join(each))]
        heading = f"Best of {count:,} trial{'s' * (count != 1)}"
        lines = [f"{heading}: {shell_line(flags) or 'no --param'}", self.sentence()]
        if check := self.confirmation:
            lines.append(f"Stored as {check.start.title} and {check.best.title}.")
        if self.failed:
            lines.append(f"Even the best failed {self.failed:,} cases; it is {best.title}.")
        if self.importance:
            shares = ", ".join(f"{name} {share:.0%}" for name, share in self.importance.items())
            return [*lines, f"What mattered, by its share of the trials' differences: {shares}."]
        return [*lines, "These trials do not show that any one parameter mattered."]

    def sentence(self) -> str:
        if self.leader.passes_none:
            return "No trial passed any case, so none is better than another."
        if self.leader is self.start:
            return f"No trial beat {self.start_words}, so there is no gain to confirm."
        if not (check := self.confirmation):
            return f"Not confirmed: too few distinct cases to leave {LEAST_FRESH} fresh ones."
        facts, measure = [], check.gap.measure
        if check.gap.mean is not None:
            facts.append(f"mean {measure} {shown_change(check.gap.mean, measure)}")
        if check.gap.interval:
            facts.append(f"95% interval {shown_interval(*check.gap.interval, measure)}")
        if check.best_failed or check.start_failed:
            facts.append(f"{check.best_failed:,} failed, against {check.start_failed:,}")
        finding = {
            1: "Confirmed: the gain is more than noise",
            0: "Not confirmed: the difference is no more than noise could explain",
            -1: "Not confirmed: it does worse on average",
        }[check.gap.direction]
        where = f"on {check.best.planned:,} fresh cases against {self.start_words}"
        return f"{finding}, {where} ({', '.join(facts)})."

    def to_json(self) -> dict[str, Any]:
        check = self.confirmation
        return {
            "best": self.best,
            "start": self.start.run.typed_params,
            "score": self.score,
            "failed": self.failed,
            "trials": len(self.trials),
            "pruned": sum(each.is_pruned for each in self.trials),
            "reused": self.reused,
            "importance": self.importance,
            "confirmed": self.is_confirmed,
            "confirmation": check
            and {
                "baseline": check.start.id,
                "challenger": check.best.id,
                "cases": check.best.planned,
                **check.gap.to_json(),
            },
            "sentence": self.sentence(),
        }


def is_confirmation(run: Run, key: str) -> bool:
    return (run.note or "").endswith(f" of tuning {key}")


def conclude(
    search: Search, key: str, stored: Sequence[Run], fresh: Cases, name: str, note: str | None
) -> Tuning:
    """`stored` has the runs that the search began with, confirmations too."""
    start, leader, problem = search.start, search.leader, search.problem
    confirmation = None
    if leader is not start and not leader.passes_none and len(fresh) >= LEAST_FRESH:
        note = "; ".join(filter(None, [note, f"fresh cases {digest_of(fresh)} of tuning {key}"]))
        confirmation = _confirm(search, stored, fresh, name, note)
    importance = search.importance()
    tuned = [each for each, values in search.ranges.items() if size(values) > 1]
    if len(tuned) == 1 and confirmation and confirmation.gap.direction > 0:
        importance = importance or {tuned[0]: 1.0}  # however few the trials
    old = {run.id for run in stored}
    return Tuning(
        trials=search.trials,
        reused=sum(each.run.id in old for each in search.trials),
        start=start,
        start_words=_start_words(search, tuned),
        leader=leader,
        score=figure(problem, criteria(problem)[0], search.current(leader.card).values()),
        importance=importance,
        confirmation=confirmation,
    )


def _confirm(
    search: Search, stored: Sequence[Run], fresh: Cases, name: str, note: str
) -> Confirmation:
    """Play the two as ordinary runs, NAME-start and NAME-best, unless they are stored already."""

    def run_of(candidate: Candidate, name: str) -> Run:
        params = candidate.run.params
        same = (run for run in stored if (run.params, run.name, run.note) == (params, name, note))
        return next(same, None) or search.plan(params, fresh, name=name, note=note)

    runs = run_of(search.start, f"{name}-start"), run_of(search.leader, f"{name}-best")
    before, after = map(search.current, [search.complete(run) for run in runs])
    gain = telling_gap(search.problem, after, before, criteria(search.problem)[0])
    return Confirmation(*runs, gain, failures(before.values()), failures(after.values()))


def _start_words(search: Search, tuned: Sequence[str]) -> str:
    params = search.start.run.params
    values = shown({name: params[name] for name in tuned if name in params})
    if search.start is not search.candidates[0]:
        unset = ", ".join(name for name in tuned if name not in search.entrant.params)
        return f"the middle of the ranges, {values}, as the program fails without {unset}"
    return f"the start, {values}" if values else "the program as it is"
