"""Why runs score as they do: the `losses` of a problem's `explain`, over many cases."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from gridwright.arena.comparison.pairs import paired
from gridwright.arena.comparison.statistics import Differences
from gridwright.arena.store import Run, Store, Trial
from gridwright.errors import InputError
from gridwright.files import decode
from gridwright.problem import Problem

Counting = Callable[[int], None]  # takes the number of cases done


def mean_losses(
    store: Store, run: Run, problem: Problem[Any], watch: Counting = lambda done: None
) -> dict[str, float]:
    """The mean over the finished cases, failed ones too. Raises InputError without a budget."""
    _check_budget(problem)
    totals: Counter[str] = Counter()
    done = 0
    for done, trial in enumerate(store.trials(run), 1):
        totals.update(_losses(store, run, problem, trial))
        watch(done)
    return {loss: total / done for loss, total in totals.items()}


def moved_losses(
    store: Store,
    baseline: Run,
    challenger: Run,
    problem: Problem[Any],
    watch: Counting = lambda done: None,
) -> list[dict[str, Any]]:
    """A row for each loss, on the cases that both runs pass; the one that moved most is first."""
    _check_budget(problem)
    totals: Counter[str] = Counter()
    moves: defaultdict[str, Differences] = defaultdict(Differences)
    for done, pair in enumerate(paired(store, baseline, challenger), 1):
        if pair.difference is not None:
            before = _losses(store, baseline, problem, pair.baseline)
            totals.update(before)
            for loss, after in _losses(store, challenger, problem, pair.challenger).items():
                moves[loss].add(after - before[loss])
        watch(done)
    rows = []
    for loss, move in sorted(moves.items(), key=lambda entry: -abs(entry[1].total)):
        low, high = move.interval() or (None, None)
        rows.append(
            {
                "loss": loss,
                "baseline": totals[loss] / move.count,
                "challenger": (totals[loss] + move.total) / move.count,
                "mean_difference": move.mean(),
                "interval_low": low,
                "interval_high": high,
            }
        )
    return rows


def _check_budget(problem: Problem[Any]) -> None:
    if not problem.explain:
        raise InputError(f"expected no `explain` for {problem.name}, which has no loss budget")


def _losses(store: Store, run: Run, problem: Problem[Any], trial: Trial) -> dict[str, int]:
    assert problem.explain
    case = problem.parse_case(store.case_text(run, trial))
    output = decode(store.printed(run, trial).output)
    return dict(problem.explain(case, output, trial.result).figures.get("losses", {}))
