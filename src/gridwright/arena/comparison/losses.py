"""Why runs score as they do: the `losses` of a problem's `explain`, over many cases."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from gridwright.arena.comparison.head_to_head import paired
from gridwright.arena.comparison.statistics import Differences
from gridwright.arena.store import Run, Store, Trial
from gridwright.errors import InputError
from gridwright.files import decode
from gridwright.problem import Problem

Counting = Callable[[int], None]  # takes the number of cases done
Losses = dict[str, int]


def case_losses(
    store: Store, run: Run, problem: Problem[Any], watch: Counting = lambda done: None
) -> dict[int, Losses]:
    """By position, for failed cases too. Raises InputError if the problem has no loss budget."""
    _check_budget(problem)
    losses = {}
    for trial in store.trials(run):
        losses[trial.position] = _losses(store, run, problem, trial)
        watch(len(losses))
    return losses


def mean_losses(
    store: Store, run: Run, problem: Problem[Any], watch: Counting = lambda done: None
) -> dict[str, float]:
    """The mean of `case_losses`."""
    return averaged(case_losses(store, run, problem, watch).values())


def averaged(cases: Collection[Losses]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for losses in cases:
        totals.update(losses)
    return {loss: total / len(cases) for loss, total in totals.items()}


def moved_losses(
    store: Store,
    baseline: Run,
    challenger: Run,
    problem: Problem[Any],
    watch: Counting = lambda done: None,
) -> list[dict[str, Any]]:
    """A row for each loss, on the cases that both runs pass; the one that moved most is first."""
    _check_budget(problem)
    before, after = [], []
    for done, pair in enumerate(paired(store, baseline, challenger), 1):
        if pair.difference is not None:
            before.append(_losses(store, baseline, problem, pair.baseline))
            after.append(_losses(store, challenger, problem, pair.challenger))
        watch(done)
    old_means, new_means = averaged(before), averaged(after)
    rows = [
        {"loss": loss, "baseline": old_means[loss], "challenger": new_means[loss]}
        | Differences([new[loss] - old[loss] for old, new in zip(before, after)]).to_json()
        for loss in new_means
    ]
    return sorted(rows, key=lambda row: -abs(row["mean_difference"]))


def _check_budget(problem: Problem[Any]) -> None:
    if not problem.explain:
        raise InputError(f"expected no `explain` for {problem.name}, which has no loss budget")


def _losses(store: Store, run: Run, problem: Problem[Any], trial: Trial) -> Losses:
    assert problem.explain
    case = problem.parse_case(store.case_text(run, trial))
    output = decode(store.printed(run, trial).output)
    return dict(problem.explain(case, output, trial.result).figures.get("losses", {}))
