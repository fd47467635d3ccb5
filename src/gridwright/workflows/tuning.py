"""A search of parameters in one call, from the choice of cases to the confirmation."""

import functools
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from gridwright.arena.comparison.standing import RELATIVE, criteria, failures, figure
from gridwright.arena.parameters import checked_params, checked_text
from gridwright.arena.sources import seeded_cases
from gridwright.arena.store import Run, Store
from gridwright.arena.tuning.confirmation import LEAST_FRESH, Tuning, conclude, is_confirmation
from gridwright.arena.tuning.ranges import Range, middle, parse_ranges, size
from gridwright.arena.tuning.sampling import check_optuna
from gridwright.arena.tuning.search import Candidate, Cases, Search
from gridwright.arena.values import Value, shown, shown_share
from gridwright.errors import InputError, checked_integer, excerpt
from gridwright.files import FilePath, Warn
from gridwright.problem import Problem, shown_number
from gridwright.workflows.benching import chosen_cases, chosen_crew, chosen_entrant, listed_seeds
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
    start: Mapping[str, Value] | None = None,
    trials: int = DEFAULT_TRIALS,
    afresh: bool = False,
    reuse: bool = False,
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
    """Search `params`, such as `{"K": "0..40"}`. Most other arguments are those of `bench`.

    The gain is measured from the program with those variables unset, or as `start` sets them.
    The same call goes on where an earlier one stopped, unless `afresh`. With `reuse` it does so
    even if the program might have changed unnoticed.
    `say` hears a line for each trial, and `watch` how many cases a run has finished.
    Raises GridwrightError.
    """
    entrant = chosen_entrant(problem, command, params, time_limit, memory_limit, flags)
    ranges = parse_ranges(entrant.params)
    entrant = replace(entrant, params=_start(ranges, start or {}), unset=tuple(ranges))
    checked_integer("`trials`", trials, 1, MOST_TRIALS)
    checked_text("`note`", note or "")
    if afresh and reuse:
        raise InputError("expected `afresh` or `reuse`, found both")
    check_optuna()
    warn = functools.cache(warn)  # once, and not for each trial
    played, fresh = _divided_cases(
        entrant.problem, listed_seeds(seeds), cases, suite, options, warn
    )
    with chosen_crew(cluster, jobs, warn) as crew, Store(store) as stored:
        search = Search(stored, crew, entrant.pinned(), ranges, played, watch, warn)
        crew.prepare(search.entrant)
        with stored.claim_search(search.digest()):
            key, earlier = _earlier_runs(search, afresh, reuse, say)
            for candidate in search.play(key, [run for run in earlier if run.tuning], trials):
                say(_describe(search, candidate, trials))
            return conclude(search, key, earlier, fresh, name or "tuned", note)


def _start(ranges: Mapping[str, Range], given: Mapping[str, Value]) -> dict[str, str]:
    """The fixed parameters, and those that are given."""
    fixed = {name: middle(values) for name, values in ranges.items() if size(values) == 1}
    for name in checked_params(given):
        if name not in ranges or name in fixed:
            raise InputError(
                f"expected `start` for a parameter with a range, found {excerpt(name)}"
            )
    return fixed | checked_params(given)


def _earlier_runs(
    search: Search, afresh: bool, reuse: bool, say: Callable[[str], None]
) -> tuple[str, list[Run]]:
    """The key and the runs of the newest such search if it may go on, or else a new key."""
    digest, runs, snapshot = search.digest(), search.store.runs(), search.entrant.snapshot
    new_key = f"{digest}{runs[-1].id if runs else 0:x}"
    keys = [run.tuning for run in runs if run.tuning and run.tuning.startswith(digest)]
    if afresh or not keys:
        return new_key, []
    earlier = [run for run in runs if run.tuning == keys[-1] or is_confirmation(run, keys[-1])]
    count = sum(run.params.keys() == search.ranges.keys() for run in earlier if run.tuning)
    trials = f"{count:,} trial{'s' * (count != 1)} of the search that began {earlier[0].started}"
    if snapshot and not snapshot.is_complete and not reuse:
        say("Not all of this program's files are known; checking that it gives the same results.")
        is_timed = criteria(search.problem)[0].measure == "cpu_seconds"  # which never repeats
        if is_timed or not search.gives_again(earlier):
            say(f"It does not repeat the {trials}, so a new search begins.")
            return new_key, []
    say(f"Reusing {trials}.")
    return keys[-1], earlier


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


def _describe(search: Search, candidate: Candidate, trials: int) -> str:
    scores, first = search.current(candidate.card).values(), criteria(search.problem)[0]
    facts = [f"{failed:,} failed"] if (failed := failures(scores)) else []
    if candidate.is_pruned:
        facts.append(f"pruned after {len(scores):,} cases")
    elif (score := figure(search.problem, first, scores)) is not None:
        number_shown = shown_share(score) if first == RELATIVE else shown_number(score, ",")
        facts.append(f"{first.title} {number_shown}")
    if candidate is search.leader and not candidate.passes_none:
        facts.append("the best so far")
    params = shown(dict(candidate.run.params)) or "the program as it is"
    number = len(search.trials)
    heading = f"Trial {number} of {max(number, trials)}" if number else "Start"
    return f"{heading}: {params}: {', '.join(facts)}"
