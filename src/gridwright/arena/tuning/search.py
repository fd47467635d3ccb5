"""Playing candidates one after another, each on as few cases as show that it cannot lead."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from gridwright import __version__
from gridwright.arena.bench import plan_run, run_pending
from gridwright.arena.comparison.standing import (
    RELATIVE,
    Scorecard,
    criteria,
    failures,
    gap,
    relative_score,
    scorecard,
    standing,
)
from gridwright.arena.crew import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.store import Run, Store
from gridwright.arena.tuning.ranges import Range, middle
from gridwright.arena.tuning.sampling import Params, Point, importance, point_of, suggest
from gridwright.problem import Problem, Score

Cases = Sequence[tuple[str, str]]

FIRST_LOOK = 4  # cases; each later look comes after half as many again
# The sampler learns from only so many, so that a late candidate costs no more than an early one.
_BEST_REMEMBERED, _NEWEST_REMEMBERED = 20, 60


@dataclass(frozen=True)
class Candidate:
    run: Run
    point: Point | None  # None for a start that is not within the ranges
    card: Scorecard  # of the cases by which it was judged
    is_pruned: bool

    @property
    def passes_none(self) -> bool:
        return failures(self.card.values()) == len(self.card)


@dataclass
class Search:
    """The candidates of one pinned program, ranges, start and set of distinct cases."""

    store: Store
    crew: Crew
    entrant: Entrant  # with the start's parameters
    ranges: Mapping[str, Range]
    cases: Cases
    watch: Callable[[Run, int], None]  # hears how many cases a run has finished
    warn: Callable[[str], None]
    candidates: list[Candidate] = field(default_factory=list)  # as they were played
    _remembered: list[Candidate] = field(default_factory=list)  # the best first
    _best_scores: dict[int, Score | None] = field(default_factory=dict)

    @property
    def problem(self) -> Problem[Any]:
        return self.entrant.problem

    @property
    def leader(self) -> Candidate:
        return self._remembered[0]

    @property
    def trials(self) -> list[Candidate]:
        """Without a start that leaves a variable unset."""
        return [each for each in self.candidates if each.run.params.keys() == self.ranges.keys()]

    @property
    def start(self) -> Candidate:
        """The middle of the ranges stands in for a program that needs its variables."""
        first = self.candidates[0]
        return self.trials[0] if first.passes_none and self.trials else first

    def digest(self) -> str:
        """Of all that must be the same for a search to go on where an earlier one stopped."""
        entrant, problem = self.entrant, self.problem
        program = entrant.snapshot.digest if entrant.snapshot else __version__
        contest = problem.name, problem.version, problem.better, problem.scoring
        limits = float(entrant.limits.seconds), float(entrant.limits.memory_mb)
        space = sorted(map(repr, self.ranges.items())), sorted(entrant.params.items())
        return digest_of(self.cases, ascii([program, str(entrant.folder), contest, limits, space]))

    def play(self, key: str, stored: Sequence[Run], trials: int) -> Iterator[Candidate]:
        """Go through the stored candidates, and then new ones until there are enough trials."""
        runs, tried = iter(stored), set[Point]()
        is_start_a_trial = self.entrant.params.keys() == self.ranges.keys()
        for _ in range(max(len(stored), trials + (not is_start_a_trial))):
            if (run := next(runs, None)) is None:
                if (params := self._next_params(tried)) is None:
                    return
                run = self.plan(params, self.cases, tuning=key)
            self.candidates.append(candidate := self._judge(run))
            self._remember(candidate)
            if candidate.point is not None:
                tried.add(candidate.point)
            yield candidate

    def gives_again(self, stored: Sequence[Run]) -> bool:
        """Whether the program still prints what it did, on one case of each later candidate.

        The start, and a run that is no candidate, are played in full.
        """
        for turn, run in enumerate(stored):
            trials, entrant = list(self.store.trials(run)), replace(self.entrant, params=run.params)
            if turn and run.tuning and trials:
                trials = [trials[turn % len(trials)]]
            for done, trial in enumerate(trials):
                self.watch(run, done)
                now = self.crew.submit(entrant, self.store.case_text(run, trial)).result()
                if now.result.verdict is not trial.result.verdict or (
                    now.result.accepted and now.output != self.store.printed(run, trial).output
                ):
                    return False
        return True

    def plan(self, params: Params, cases: Cases, **details: str | None) -> Run:
        entrant = replace(self.entrant, params=params)
        return plan_run(self.store, entrant, cases, self.crew, **details)

    def complete(self, run: Run, first: int | None = None) -> Scorecard:
        run_pending(
            self.store,
            run,
            replace(self.entrant, params=run.params),
            self.crew,
            lambda progress: self.watch(run, progress.finished),
            warn=self.warn,
            first=first,
        )
        card = scorecard(self.store, run, self.problem)
        self._best_scores |= {case: each.facts.best for case, each in card.items()}
        return card

    def current(self, card: Scorecard) -> Scorecard:
        """With its relative scores up to date, as the best scores improve during a search."""
        best, better = self._best_scores, self.problem.better
        return {
            case: each._replace(relative=relative_score(each.score, best[case], better))
            for case, each in card.items()
        }

    def importance(self) -> dict[str, float]:
        """By the first cases alone, which pruned candidates have played too."""
        points, standings = [], []
        for each in self.candidates:
            if each.point is not None:
                first_cases = self.current(dict(islice(each.card.items(), FIRST_LOOK)))
                points.append(each.point)
                standings.append(standing(self.problem, first_cases.values()))
        order = sorted(standings)
        places = [(bisect_left(order, each) + bisect_right(order, each)) / 2 for each in standings]
        return importance(self.ranges, points, places)

    def _next_params(self, tried: set[Point]) -> Params | None:
        """The start; then the middle for whatever that left unset; then the sampler's."""
        start = self.entrant.params
        if not self.candidates:
            return start
        if len(self.candidates) == 1 and start.keys() != self.ranges.keys():
            return {name: start.get(name, middle(values)) for name, values in self.ranges.items()}
        ranked = [each.point for each in self._remembered if each.point is not None]
        return suggest(self.ranges, ranked, tried)

    def _judge(self, run: Run) -> Candidate:
        """The looks are fixed, so that neither the crew's width nor a kill changes a decision."""
        point, card, look = point_of(self.ranges, run.params), dict[int, Any](), FIRST_LOOK
        while self.candidates and look < run.planned:
            first_cases = list(islice(self.leader.card, look))
            if not all(case in card for case in first_cases):
                card |= self.complete(run, max(look, len(card) + self.crew.width()))
            seen = {case: card[case] for case in first_cases}
            if cannot_lead(self.problem, self.current(seen), self.current(self.leader.card)):
                return Candidate(run, point, seen, is_pruned=True)
            look += look // 2
        return Candidate(run, point, self.complete(run), is_pruned=False)

    def _remember(self, candidate: Candidate) -> None:
        """The sooner a candidate was pruned, the worse it is. Of equals, the earlier leads."""

        def place(each: Candidate) -> tuple[Any, ...]:
            scores = self.current(each.card).values()
            return -len(scores), standing(self.problem, scores), each.run.id

        ranked = sorted([*self._remembered, candidate], key=place)
        oldest = self.candidates[-_NEWEST_REMEMBERED:][0].run.id
        newest = [each for each in ranked[_BEST_REMEMBERED:] if each.run.id >= oldest]
        self._remembered = ranked[:_BEST_REMEMBERED] + newest


def cannot_lead(problem: Problem[Any], card: Scorecard, leader: Scorecard) -> bool:
    """Whether a candidate's first cases put it behind the leader, for sure or beyond noise."""
    failed, leader_failed = failures(card.values()), failures(leader.values())
    if failed == len(card) and leader_failed == len(leader):
        return True
    first = criteria(problem)[0]
    if first != RELATIVE and (failed or leader_failed):  # fewer failures win, whatever the scores
        return failed > leader_failed
    if first.over == "worst":  # which can only get worse
        return standing(problem, card.values())[1] > standing(problem, leader.values())[1]
    return gap(problem, card, leader).direction < 0


def digest_of(cases: Cases, heading: str = "") -> str:
    digest = hashlib.sha256(heading.encode())
    for _, text in cases:
        digest.update(hashlib.sha256(text.encode()).digest())
    return digest.hexdigest()[:12]
