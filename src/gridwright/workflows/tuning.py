"""A search of parameters in one call, from the choice of cases to the confirmation."""

import functools
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from gridwright.arena.comparison.standing import failures, figure
from gridwright.arena.parameters import checked_text
from gridwright.arena.sources import seeded_cases
from gridwright.arena.store import Run, Store
from gridwright.arena.tuning.confirmation import LEAST_FRESH, Tuning, confirm
from gridwright.arena.tuning.ranges import parse_ranges
from gridwright.arena.tuning.sampling import check_optuna
from gridwright.arena.tuning.search import Candidate, Cases, Search
from gridwright.arena.values import Value, shown
from gridwright.errors import InputError, checked_integer
from gridwright.files import FilePath
from gridwright.problem import Problem
from gridwright.workflows.benching import (
    Warn,
    chosen_cases,
    chosen_crew,
    chosen_entrant,
    listed_seeds,
)
from gridwright.workflows.defaults import DEFAULT_SEEDS, DEFAULT_STORE, DEFAULT_TRIALS

__all__ = ["Tuning", "tune"]

MOST_TRIALS = MOST_CASES = 10_000
_USUAL_FRESH = 10  # generated, or as many as the search has
_SEEDS_A_FRESH_CASE = 5  # tried, as a generator may repeat itself


def tune(
    problem: Problem[Any] | str,
    command: Sequence[FilePath] | FilePath | None = None,
    *,
    params: Mapping[str, Value],
    trials: int = DEFAULT_TRIALS,
    seeds: Iterable[int] | None = None,
    cases: FilePath | None = None,
    suite: str | None = None,
    name: str | None = None,
    note: str | None = None,
    flags: Sequence[str] | str = (),
    jobs: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    store: FilePath = DEFAULT_STORE,
    say: Callable[[str], None] = lambda line: None,
    watch: Callable[[Run, int], None] = lambda run, finished: None,
    warn: Warn = warnings.warn,
    **options: Any,
) -> Tuning:
    """Search `params`, such as `{"K": "0..40"}`. The other arguments are those of `bench`.

    `say` hears a line for each trial, and `watch` how many cases a run has finished. The same call
    goes on where an earlier one stopped. Raises GridwrightError.
    """
    entrant = chosen_entrant(problem, command, params, time_limit, memory_limit, flags)
    ranges = parse_ranges(entrant.params)
    checked_integer("`trials`", trials, 1, MOST_TRIALS)
    checked_text("`note`", note or "")
    check_optuna()
    warn = functools.cache(warn)  # once, and not for each trial
    played, fresh = _divided_cases(
        entrant.problem, listed_seeds(seeds), cases, suite, options, warn
    )
    with chosen_crew(cluster, jobs, warn) as crew, Store(store) as stored:
        search = Search(stored, crew, entrant, ranges, played, warn)
        for number, candidate in enumerate(search.play(trials, watch), 1):
            say(f"Trial {number} of {max(number, trials)}: {_describe(search, candidate)}")
        return confirm(search, fresh, name or "tuned", note, watch)


def _divided_cases(
    problem: Problem[Any],
    seeds: Sequence[int] | None,
    folder: FilePath | None,
    suite: str | None,
    options: Mapping[str, Any],
    warn: Warn,
) -> tuple[Cases, Cases]:
    """Distinct cases for the search, and fresh ones: the next seeds, or else a third of them."""
    given = list(islice(chosen_cases(problem, seeds, folder, suite, options, warn), MOST_CASES + 1))
    if len(given) > MOST_CASES:
        raise InputError(f"expected at most {MOST_CASES:,} cases to tune on")
    texts: set[str] = set()

    def is_new(case: tuple[str, str]) -> bool:
        count = len(texts)
        texts.add(case[1])
        return len(texts) > count

    played = list(filter(is_new, given))
    if folder is None and suite is None:
        first, wanted = max(seeds or DEFAULT_SEEDS) + 1, max(_USUAL_FRESH, len(played))
        later = seeded_cases(problem, range(first, first + _SEEDS_A_FRESH_CASE * wanted), **options)
        return played, list(islice(filter(is_new, later), wanted))
    if len(played) < 2 * LEAST_FRESH:
        return played, []
    stride = min(3, len(played) // LEAST_FRESH)
    fresh = played[stride - 1 :: stride]
    del played[stride - 1 :: stride]
    return played, fresh


def _describe(search: Search, candidate: Candidate) -> str:
    marks, first = candidate.marks.values(), search.problem.order[0]
    facts = [f"{failed:,} failed"] if (failed := failures(marks)) else []
    if candidate.is_pruned:
        facts.append(f"pruned after {len(marks):,} cases")
    elif (score := figure(search.problem, first, marks)) is not None:
        facts.append(f"{first.title} {round(score, 3):,}")
    if candidate is search.leader:
        facts.append("the best so far")
    return f"{shown(dict(candidate.run.params))}: {', '.join(facts)}"
