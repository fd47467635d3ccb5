"""A leaderboard, on the cases that its runs share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Any

from gridwright.arena.comparison.features import Features, Group
from gridwright.arena.comparison.standing import (
    RELATIVE,
    Scorecard,
    cached_facts,
    check_comparable,
    criteria,
    doubts_about,
    failures,
    figure,
    gap,
    points,
    scorecard,
    standing,
)
from gridwright.arena.comparison.statistics import Differences
from gridwright.arena.store import Run, Store
from gridwright.errors import GridwrightError
from gridwright.problem import Problem

_CONFIRMATION = re.compile(r"of tuning [0-9a-f]+$")  # the note on the runs that end a search


@dataclass(frozen=True)
class Place:
    rank: int  # from 1; runs that tie share one
    run: Run
    failed: int
    figures: dict[str, float | None]  # by the titles of the problem's order
    relative: float | None
    points: dict[str, int | None]
    differences: Differences  # from the leader, which has none
    is_behind: bool | None  # the leader, by more than noise
    cases_left_out: int  # that the run has finished, and that do not count
    groups: list[tuple[Group, float | None]]  # each with the run's relative score

    def to_json(self) -> dict[str, Any]:
        groups = [group.to_json() | {"relative": relative} for group, relative in self.groups]
        return {
            "rank": self.rank,
            "id": self.run.id,
            "name": self.run.name,
            **self.points,
            "failed": self.failed,
            "relative": self.relative,
            **{title.replace(" ", "_"): value for title, value in self.figures.items()},
            **self.differences.to_json(),
            "beyond_noise": self.is_behind,
            "cases_left_out": self.cases_left_out,
            "params": self.run.typed_params,
            "note": self.run.note,
        } | ({"groups": groups} if groups else {})


@dataclass(frozen=True)
class Ranking:
    places: list[Place]  # the best first
    shared_cases: int
    runs_left_out: list[Run]  # for too few of those cases
    other_versions: list[Run]  # left out as well
    measure: str  # of the differences
    where: Sequence[str]
    warnings: list[str]

    def doubts(self) -> list[str]:
        return self.warnings

    def to_json(self) -> dict[str, Any]:
        return {
            "problem": self.places[0].run.problem,
            "shared_cases": self.shared_cases,
            "measure": self.measure,
            "runs": [place.to_json() for place in self.places],
            "runs_left_out": sorted(run.id for run in self.runs_left_out + self.other_versions),
        }


def rank(
    store: Store,
    problem: Problem[Any],
    runs: Sequence[Run] | None = None,
    *,
    by: Sequence[str] = (),
    where: Sequence[str] = (),
) -> Ranking:
    """Rank these runs, or else the problem's. Raises GridwrightError if they share no case.

    Only cases that meet the conditions in `where` count. `by` groups them, as `N@4` does.
    """
    with store.snapshot():
        if runs:
            check_comparable(runs)
        listed = runs or [r for r in store.runs() if r.problem == problem.name and not r.tuning]
        if not listed:
            raise GridwrightError(f"there is no run of {problem.name}")
        facts_of, version = cached_facts(store, problem, listed[-1]), listed[-1].version
        cards = {r: scorecard(store, r, problem, facts_of) for r in listed if r.version == version}
        ranked, shared = _all_of(cards) if runs else _those_in_use(cards)
        if not ranked:
            raise GridwrightError(f"no run of {problem.name} has a finished case")
        shared = Features(store, ranked, shared, facts_of).matching(where)
        features = Features(store, ranked, shared, facts_of)
        groups = [group for grouping in by for group in features.groups(grouping)]
        warnings = doubts_about(store, ranked)
    return Ranking(
        places=_places(problem, {run: cards[run] for run in ranked}, shared, groups),
        shared_cases=len(shared),
        runs_left_out=sorted(cards.keys() - set(ranked), key=lambda run: run.id),
        other_versions=[run for run in listed if run not in cards],
        measure=criteria(problem)[0].measure,
        where=where,
        warnings=warnings,
    )


def _all_of(cards: Mapping[Run, Scorecard]) -> tuple[list[Run], set[int]]:
    ranked, shared = _sharing(cards, sorted(cards, key=lambda run: -len(cards[run])), least=1)
    for run in cards.keys() - set(ranked):
        raise GridwrightError(f"{run.title} has no finished case that the other runs have too")
    return list(cards), shared


def _those_in_use(cards: Mapping[Run, Scorecard]) -> tuple[list[Run], set[int]]:
    """The runs that share cases with the user's newest, those with the most cases first.

    Neither a smoke test nor the confirmation of a search shrinks the cases of all the others.
    """
    own = [run for run in cards if cards[run] and not _CONFIRMATION.search(run.note or "")]
    own = own or list(cards)
    usual = median_high([len(cards[run]) for run in own] or [0])
    least = 1 if usual < 2 else max(2, usual // 5)
    newest = next((cards[run] for run in reversed(own) if len(cards[run]) >= least), {})

    def priority(run: Run) -> tuple[bool, int, int]:
        return len(newest.keys() & cards[run].keys()) >= least, len(cards[run]), run.id

    ranked, shared = _sharing(cards, sorted(own, key=priority, reverse=True), least)
    return [run for run in cards if ranked and shared <= cards[run].keys()], shared


def _sharing(
    cards: Mapping[Run, Scorecard], runs: list[Run], least: int
) -> tuple[list[Run], set[int]]:
    """Take each run in turn, if that leaves so many cases which all have finished."""
    taken: list[Run] = []
    shared: set[int] = set()
    for run in runs:
        if len(common := shared & cards[run].keys() if taken else set(cards[run])) >= least:
            taken.append(run)
            shared = common
    return taken, shared


def _places(
    problem: Problem[Any], whole: Mapping[Run, Scorecard], shared: set[int], groups: list[Group]
) -> list[Place]:
    cards = {run: {c: each[c] for c in each if c in shared} for run, each in whole.items()}
    earned = {run: points(problem, card.values()) for run, card in cards.items()}
    keys = {
        run: (-(earned[run].get("points") or 0), standing(problem, card.values()))
        for run, card in cards.items()
    }
    order = sorted(cards, key=lambda run: (keys[run], run.id))
    places: list[Place] = []
    for number, run in enumerate(order, 1):
        card, scores = cards[run], cards[run].values()
        behind = gap(problem, card, cards[order[0]]) if places else None
        place = Place(
            rank=places[-1].rank if places and keys[run] == keys[places[-1].run] else number,
            run=run,
            failed=failures(scores),
            figures={each.title: figure(problem, each, scores) for each in problem.order},
            relative=figure(problem, RELATIVE, scores),
            points=earned[run],
            differences=behind.differences if behind else Differences([]),
            is_behind=behind.direction < 0 if behind else None,
            cases_left_out=len(whole[run]) - len(shared),
            groups=[(g, figure(problem, RELATIVE, (card[c] for c in g.cases))) for g in groups],
        )
        places.append(place)
    return places
