"""Playing candidates one after another, each on as few cases as show that it cannot lead."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from gridwright import __version__
from gridwright.arena.bench import complete_run, plan_run
from gridwright.arena.comparison.standing import Scorecard, failures, gap, scorecard, standing
from gridwright.arena.crew import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.store import Run, Store
from gridwright.arena.tuning.ranges import Range
from gridwright.arena.tuning.sampling import Params, suggest
from gridwright.problem import Problem

Cases = Sequence[tuple[str, str]]

FIRST_LOOK = 4  # cases; each later look comes after half as many again


@dataclass(frozen=True)
class Candidate:
    run: Run
    marks: Scorecard  # of the cases by which it was judged
    standing: tuple[float, ...]  # on those
    is_pruned: bool


class Search:
    """The candidates of one program, ranges and cases. The cases must be distinct."""

    def __init__(
        self,
        store: Store,
        crew: Crew,
        entrant: Entrant,
        ranges: Mapping[str, Range],
        cases: Cases,
        warn: Callable[[str], None],
    ) -> None:
        self.store, self.crew, self.ranges, self.cases, self.warn = store, crew, ranges, cases, warn
        self.entrant, self.problem = entrant.pinned(), entrant.problem
        self.key = _key(self.entrant, ranges, cases)
        self.middle = {name: each.middle for name, each in ranges.items()}
        self.candidates: list[Candidate] = []  # the best first

    @property
    def leader(self) -> Candidate:
        return self.candidates[0]

    def play(self, count: int, watch: Callable[[Run, int], None]) -> Iterator[Candidate]:
        """Go through the stored candidates, and then new ones until there are `count`.

        `watch` hears how many cases a run has finished.
        """
        stored = [run for run in self.store.runs() if run.tuning == self.key]
        for number in range(max(count, len(stored))):
            if number < len(stored):
                run = stored[number]
            elif params := self._next_params():
                run = self.plan(params, self.cases, tuning=self.key)
            else:
                return
            self.candidates.append(candidate := self._judge(run, watch))
            # The sooner a candidate was pruned, the worse it is.
            self.candidates.sort(key=lambda each: (-len(each.marks), each.standing))
            yield candidate

    def plan(self, params: Params, cases: Cases, **details: str | None) -> Run:
        entrant = replace(self.entrant, params=params)
        return plan_run(self.store, entrant, cases, self.crew, **details)

    def complete(self, run: Run, watch: Callable[[Run, int], None], first: int) -> Scorecard:
        complete_run(
            self.store,
            run,
            self.problem,
            self.crew,
            lambda progress: watch(run, progress.finished),
            warn=self.warn,
            first=first,
        )
        return scorecard(self.store, run, self.problem)

    def _next_params(self) -> Params | None:
        tried = [candidate.run.params for candidate in self.candidates]
        return suggest(self.ranges, tried) if tried else self.middle

    def _judge(self, run: Run, watch: Callable[[Run, int], None]) -> Candidate:
        """The looks are fixed, so that neither the crew's width nor a kill changes a decision."""
        marks: Scorecard = scorecard(self.store, run, self.problem)
        look = FIRST_LOOK
        while self.candidates and look < run.planned:
            first_cases = list(islice(self.leader.marks, look))
            if not all(case in marks for case in first_cases):
                marks = self.complete(run, watch, max(look, len(marks) + self.crew.width()))
            seen = {case: marks[case] for case in first_cases}
            if cannot_lead(self.problem, seen, self.leader.marks):
                return Candidate(run, seen, standing(self.problem, seen.values()), is_pruned=True)
            look += look // 2
        marks = self.complete(run, watch, run.planned)
        return Candidate(run, marks, standing(self.problem, marks.values()), is_pruned=False)


def cannot_lead(problem: Problem[Any], marks: Scorecard, leader: Scorecard) -> bool:
    """Whether a candidate's first cases put it behind the leader, for sure or beyond noise."""
    failed, leader_failed = failures(marks.values()), failures(leader.values())
    if failed > leader_failed or (failed == len(marks) and leader_failed == len(leader)):
        return True
    if leader_failed:  # fewer failures would win, whatever the scores
        return False
    if problem.order[0].over == "worst":  # which can only get worse
        return standing(problem, marks.values())[1] > standing(problem, leader.values())[1]
    return gap(problem, marks, leader).direction < 0


def _key(entrant: Entrant, ranges: Mapping[str, Range], cases: Cases) -> str:
    """What must be the same for a search to go on where an earlier one stopped."""
    program = entrant.snapshot.digest if entrant.snapshot else __version__
    place = [entrant.problem.name, str(entrant.folder), *map(float, vars(entrant.limits).values())]
    return digest_of(cases, json.dumps([program, place, sorted(map(repr, ranges.items()))]))


def digest_of(cases: Cases, heading: str = "") -> str:
    digest = hashlib.sha256(heading.encode())
    for _, text in cases:
        digest.update(hashlib.sha256(text.encode()).digest())
    return digest.hexdigest()[:12]
