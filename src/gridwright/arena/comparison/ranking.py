"""A leaderboard, on the cases that its runs share."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Any

from gridwright.arena.comparison.pairs import check_one_problem
from gridwright.arena.comparison.standing import Gap, Marks, failures, figure, gap, standing
from gridwright.arena.store import Run, Store
from gridwright.errors import GridwrightError
from gridwright.problem import Problem


@dataclass(frozen=True)
class Place:
    rank: int  # from 1; runs that tie share one
    run: Run
    failed: int
    figures: dict[str, float | None]  # by the titles of the problem's order
    gap: Gap | None  # to the leader, which has none
    cases_left_out: int  # that the run has finished, and some other has not

    def to_json(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "id": self.run.id,
            "name": self.run.name,
            "failed": self.failed,
            **{title.replace(" ", "_"): value for title, value in self.figures.items()},
            **(self.gap or Gap(None, None, 0)).to_json(),
            "beyond_noise": self.gap and self.gap.direction < 0,
            "cases_left_out": self.cases_left_out,
            "params": self.run.typed_params,
            "note": self.run.note,
        }


@dataclass(frozen=True)
class Ranking:
    places: list[Place]  # the best first
    shared_cases: int
    runs_left_out: list[Run]

    def doubts(self) -> list[str]:
        limits = {place.run.limits for place in self.places}
        return ["these runs had different limits"] if len(limits) > 1 else []

    def to_json(self) -> dict[str, Any]:
        return {
            "problem": self.places[0].run.problem,
            "shared_cases": self.shared_cases,
            "runs": [place.to_json() for place in self.places],
            "runs_left_out": [run.id for run in self.runs_left_out],
        }


def rank(store: Store, problem: Problem[Any], runs: Sequence[Run] | None = None) -> Ranking:
    """Rank these runs, or else the problem's. Raises GridwrightError if they share no case.

    Of the problem's own, those count that share cases with the newest, unless that is a smoke
    test. One is left out if it shares too few with those that cover more.
    """
    with store.snapshot():
        listed = [run for run in store.runs() if not run.tuning] if runs is None else runs
        for run in runs or ():
            check_one_problem(listed[0], run)
        marks = {run: store.marks(run) for run in listed if run.problem == problem.name}
    shared: set[int] = set()
    ranked: dict[Run, Marks] = {}
    least = 1 if runs else _least_shared([len(each) for each in marks.values()])
    newest = next((each for each in reversed(marks.values()) if len(each) >= least), {})

    def priority(run: Run) -> tuple[bool, int, int]:
        return len(newest.keys() & marks[run].keys()) >= least, len(marks[run]), run.id

    for run in sorted(marks, key=priority, reverse=True):
        if len(common := shared & marks[run].keys() if ranked else set(marks[run])) >= least:
            shared, ranked[run] = common, marks[run]
        elif runs is not None:
            raise GridwrightError(f"{run.title} has no finished case that the other runs have too")
    if not ranked:
        raise GridwrightError(f"no run of {problem.name} has a finished case")
    on_shared = {run: {case: each[case] for case in shared} for run, each in ranked.items()}
    standings = {run: standing(problem, each.values()) for run, each in on_shared.items()}
    order = sorted(ranked, key=lambda run: (standings[run], run.id))
    places: list[Place] = []
    for number, run in enumerate(order, 1):
        own = on_shared[run]
        is_tied = places and standings[run] == standings[places[-1].run]
        place = Place(
            rank=places[-1].rank if is_tied else number,
            run=run,
            failed=failures(own.values()),
            figures={each.title: figure(problem, each, own.values()) for each in problem.order},
            gap=gap(problem, own, on_shared[order[0]]) if places else None,
            cases_left_out=len(marks[run]) - len(shared),
        )
        places.append(place)
    return Ranking(places, len(shared), [run for run in marks if run not in ranked])


def _least_shared(sizes: list[int]) -> int:
    """So that a smoke test does not shrink the cases of every other run to its own."""
    usual = median_high(sizes or [0])
    return 1 if usual < 2 else max(2, usual // 5)
